from proseprint.corpus.sources import read_posts


def test_credited_entries_become_posts_without_their_credit_or_title(tmp_path):
    (tmp_path / "xx").mkdir()
    (tmp_path / "xx/sayings.u8").write_bytes(
        b'One line\r\nand -- another.\r\n\t\t-- A. Writer (1900-1950), "A\r\n\t\t   Book"\r\n%\r\n'
        b"No credit.\r\n%\r\nSaid:\r\n-- Who?\r\n\t-- B. Writer\r\n"
    )
    (tmp_path / "verse.u8").write_text(
        "\x1b[32m《题》\x1b[m\n\x1b[33m作者：某甲\x1b[m\n一二三。\n%\n"
        "四五六。\n\x1b[33m -- 某乙\x1b[32m《题》\x1b[m\n"
    )
    [posts] = read_posts(tmp_path)
    assert [(post["author"], post["text"]) for post in posts.to_pylist()] == [
        ("某甲", "一二三。"),
        ("某乙", "四五六。"),
        ("xx/A. Writer", "One line and -- another."),
    ]
