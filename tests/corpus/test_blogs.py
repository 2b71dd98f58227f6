import csv
import datetime
import shutil

import pyarrow as pa
import pytest

from invented import blog_name, blog_xml, write_blogs
from proseprint.corpus.sources import read_posts
from proseprint.errors import InputError


def read(path):
    return pa.concat_tables(read_posts(path)).to_pandas().sort_values("id", ignore_index=True)


@pytest.mark.parametrize("kind", ["zip", "tar", "gztar", "xztar"])
def test_an_archive_gives_the_posts_of_its_folder(tmp_path, kind):
    folder = write_blogs(tmp_path / "é x" / "blogs")
    (folder / "._100.female.30.indUnk.Leo.xml").write_bytes(b"\0\5")
    archive = shutil.make_archive(tmp_path / "blogs", kind, folder.parent)
    assert read(tmp_path / archive).equals(read(folder))
    assert len(read(folder)) == 30 + 31 + 32 + 33


def test_blogtext_csv_gives_the_same_posts(tmp_path):
    posts = read(write_blogs(tmp_path / "blogs"))
    in_order = posts.iloc[posts["id"].map(lambda name: int(name.partition("/")[2])).argsort(kind="stable")]
    with (tmp_path / "blogtext.csv").open("w", newline="") as file:
        rows = [(p.author, "female", 30, "indUnk", "Leo", p.day, f"   {p.text}  ") for p in in_order.itertuples()]
        csv.writer(file).writerows([("id", "gender", "age", "topic", "sign", "date", "text"), *rows])
    assert read(tmp_path / "blogtext.csv").equals(posts)


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8", "\r\n"), ("cp1252", "\r\n")])
def test_no_post_is_lost_to_encoding_or_stray_markup(tmp_path, encoding, line_end):
    texts = ["café & “tea” <3\nand more", "", "a\0b &nbsp; <b>"]
    xml = blog_xml(texts, ["01,juillet,2004", ",,", "31,May,2004"]).replace("\n", line_end)
    (tmp_path / blog_name(7)).write_bytes(xml.encode(encoding))
    posts = read(tmp_path)
    assert list(posts["text"]) == [texts[0], "", "ab &nbsp; <b>"]
    assert list(posts["date"]) == [datetime.date(2004, 7, 1), None, datetime.date(2004, 5, 31)]


def test_a_cut_off_blog_is_named(tmp_path):
    (tmp_path / blog_name(7)).write_text(blog_xml(["one", "two"])[:-20])
    with pytest.raises(InputError, match=r"7\.female.* is cut off after post 1"):
        read(tmp_path)


@pytest.mark.parametrize("kind", ["zip", "tar", "gztar", "xztar"])
def test_a_cut_off_archive_is_an_error(tmp_path, kind):
    archive = tmp_path / shutil.make_archive(tmp_path / "blogs", kind, write_blogs(tmp_path / "blogs"))
    whole = archive.read_bytes()
    second_member = whole.find(b"./101") // 512 * 512 if kind == "tar" else len(whole) // 2
    archive.write_bytes(whole[:second_member])
    with pytest.raises(InputError, match="cut off"):
        read(archive)


def test_an_empty_folder_is_not_an_empty_corpus(tmp_path):
    with pytest.raises(InputError, match="holds no posts"):
        read(tmp_path)
