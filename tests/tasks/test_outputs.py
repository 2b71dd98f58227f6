"""No output destroys an input, is more readable than one, or leaves post text behind."""

import os
import signal
import stat
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from proseprint import InputError, attribute, compare, find, fit, link, read, validate
from proseprint.tabular import XLSX_CELL, write_table
from saving import rows, saved

COMMAND = [sys.executable, "-m", "proseprint"]
TABLE = "author,text\nilse,The gate sticks.\n"


def get_mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize(
    "call",
    [
        lambda path: read(path, output=path),
        lambda path: find(["a"], path, report=path),
        lambda path: find(["a"], ["b"], path, output=str(path)),
        lambda path: attribute(path, ["b"], report=path),
        lambda path: fit(path, output=path),
        lambda path: compare(["a"], ["b"], path, report=path),
        lambda path: link(path, people=path),
        lambda path: link(["a"], exclude=path, output=path),
        lambda path: validate(["a"], like=path, report=path),
    ],
)
def test_no_function_overwrites_its_input(tmp_path, call):
    with pytest.raises(InputError, match="would change"):
        call(saved(tmp_path, "posts.csv", TABLE))
    assert (tmp_path / "posts.csv").read_text() == TABLE


def test_links_do_not_hide_an_input(tmp_path):
    original = saved(tmp_path, "store/posts.csv", TABLE)
    (tmp_path / "alias.csv").symlink_to(original)
    for directory, target in (("by_file", original), ("by_directory", original.parent)):
        (tmp_path / directory).mkdir()
        (tmp_path / directory / target.name).symlink_to(target)
    for source, output in [
        ("alias.csv", "store/posts.csv"),
        ("store/posts.csv", "alias.csv"),
        ("by_file", "store/posts.csv"),
        ("by_directory", "store/new.csv"),
    ]:
        with pytest.raises(InputError, match="would change"):
            read(tmp_path / source, output=tmp_path / output)
    assert original.read_text() == TABLE


def test_a_page_or_a_model_replaces_only_its_own_kind(tmp_path, several):
    other = saved(tmp_path, "other.csv", TABLE)
    with pytest.raises(InputError, match="is not a page"):
        attribute(several, ["a"], report=other)
    with pytest.raises(InputError, match="is not a model"):
        fit(several, output=other)
    with pytest.raises(InputError, match="would change"):
        link(several, output=other, people=other)
    assert other.read_text() == TABLE


def test_a_named_pipe_is_written_to(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ThreadPoolExecutor() as pool:
        received = pool.submit(pipe.read_text)
        read(["The gate sticks."], output=pipe)
    assert received.result().endswith("The gate sticks.\n")
    assert pipe.is_fifo()


@pytest.mark.parametrize(
    ("file_mode", "directory_mode", "expected"),
    [(0o644, 0o755, 0o644), (0o640, 0o755, 0o640), (0o600, 0o755, 0o600), (0o644, 0o700, 0o600)],
)
def test_an_output_is_no_more_readable_than_its_input(tmp_path, file_mode, directory_mode, expected):
    (source := saved(tmp_path, "case/posts.csv", TABLE)).chmod(file_mode)
    source.parent.chmod(directory_mode)
    saved(tmp_path, "old.csv", "").chmod(0o644)
    umask = os.umask(0o022)
    try:
        read(source, output=tmp_path / "old.csv")
        read(source.parent, output=tmp_path / "new.parquet")
    finally:
        os.umask(umask)
    assert get_mode(tmp_path / "old.csv") == get_mode(tmp_path / "new.parquet") == expected


def test_models_and_pages_of_private_posts_are_private(tmp_path, several):
    several.to_csv(source := tmp_path / "posts.csv")
    source.chmod(0o600)
    fit(source, output=tmp_path / "five.model")
    attribute(tmp_path / "five.model", several[:2], report=tmp_path / "page.html")
    assert get_mode(tmp_path / "five.model") == get_mode(tmp_path / "page.html") == 0o600


def test_a_model_in_memory_protects_the_posts_that_it_was_fitted_from(tmp_path, several):
    several.to_csv(source := tmp_path / "posts.csv")
    source.chmod(0o600)
    attribute(model := fit(source), several[:2], output=tmp_path / "answers.csv")
    assert get_mode(tmp_path / "answers.csv") == 0o600
    with pytest.raises(InputError, match="would change"):
        attribute(model, several[:2], output=source)


def test_a_hangup_leaves_no_copy_of_standard_input(tmp_path):
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([*COMMAND, "read", "-", "-o", tmp_path / "a.xlsx"], stdin=-1, env=environment) as process:
        deadline = time.monotonic() + 60
        while not list(tmp_path.glob("*/-")) and time.monotonic() < deadline:
            time.sleep(0.02)
        process.send_signal(signal.SIGHUP)
        assert process.wait() == 128 + signal.SIGHUP
    assert list(tmp_path.iterdir()) == []


def test_a_failed_workbook_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(InputError, match="too long"):
        write_table(pd.DataFrame({"text": ["private", "a" * (XLSX_CELL + 1)]}), tmp_path / "a.xlsx")
    assert list(tmp_path.iterdir()) == []


def test_closed_standard_output_gets_a_message(tmp_path):
    command = ["sh", "-c", '"$@" >&-', "sh", *COMMAND, "read", saved(tmp_path, "a.csv", TABLE)]
    assert subprocess.run(command, capture_output=True).stderr.startswith(b"Error: Standard output is closed")


def test_our_own_table_keeps_literal_markup_and_ids_that_differ_in_case(tmp_path):
    texts = [
        "<p>Write &lt;div&gt;x&lt;/div&gt;</p>",
        "<p>&lt;p&gt;one element&lt;/p&gt;</p>",
        *["<p>plain</p>"] * 6,
    ]
    source = pd.DataFrame({"user_id": ["abc", "ABC"] * 4, "text": texts})
    first = read(source, columns={"author": "user_id"}, output=tmp_path / "a.csv")
    assert first["text"][1] == "<p>one element</p>"
    assert rows(tmp_path / "a.csv", "author text") == list(zip(["abc", "ABC"] * 4, first["text"], strict=True))


@given(st.text("'@=-+ a", min_size=1, max_size=5).map(lambda start: start.strip() + "x"))
def test_our_own_tables_read_back_unchanged(tmp_path_factory, value):
    directory, posts = (
        tmp_path_factory.mktemp("tables"),
        pd.DataFrame({"id": [value], "author": value, "text": value}),
    )
    for name in ("a.csv", "a.tsv", "a.jsonl", "a.xlsx", "a.parquet"):
        read(posts, output=directory / name)
        assert rows(directory / name, "id author text") == [(value,) * 3]


@pytest.mark.parametrize("suffix", ["csv", "tsv", "jsonl", "xlsx", "parquet"])
def test_our_own_table_of_texts_about_html_keeps_its_tags(tmp_path, suffix):
    texts = [f"Use <br> or <p>step {number}</p> &amp; <b>bold</b>" for number in range(3)]
    (source := tmp_path / "source").mkdir()
    for number, text in enumerate(texts):
        (source / f"{number}.txt").write_text(text)
    table = read(source, output=tmp_path / f"table.{suffix}")
    assert read(tmp_path / f"table.{suffix}")["text"].tolist() == read(table)["text"].tolist() == texts
    assert "<" not in read(table.drop(columns="markup"))["text"].sum()
