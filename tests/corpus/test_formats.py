"""Files as users bring them."""

import bz2
import csv
import gzip
import io
import json
import lzma
import shutil
import sqlite3
import tarfile
import zipfile
from contextlib import closing

import pandas as pd
import pyarrow as pa
import pytest
import xlwt
from xlsxwriter import Workbook

import proseprint
from proseprint.corpus.compression import zstd
from proseprint.corpus.reading import Reader, Reading
from proseprint.corpus.sources import read_posts
from proseprint.errors import InputError
from saving import rows, saved, summary, texts, zipped

HEADER = ["id", "author", "text"]
ROWS = [
    ["007", "Zoë", 'one, two; "three"\nfour'],
    ["1e5", "NA", "null"],
    ["NA", "Zoë", "=1+1 déjà"],
    ["4", "NA", ""],
]


def read(path, **options):
    posts = pa.concat_tables(read_posts(path, Reader(Reading(**options))))
    return [list(row.values()) for row in posts.select(HEADER).to_pylist()]


def as_csv(table, **options):
    stream = io.StringIO()
    csv.writer(stream, **options).writerows(table)
    return stream.getvalue()


CSV_VARIANTS = {
    "clean": as_csv([HEADER, *ROWS]),
    "semicolons": as_csv([HEADER, *ROWS], delimiter=";"),
    "tabs": as_csv([HEADER, *ROWS], delimiter="\t"),
    "byte-order mark": "\ufeff" + as_csv([HEADER, *ROWS], quoting=csv.QUOTE_ALL, lineterminator="\n"),
    "padded names": as_csv([["ID", "Author", " Text "], *ROWS]),
    "title": "Export of posts, by me\n\n" + as_csv([HEADER, *ROWS], delimiter=";"),
    "empty rows": as_csv([HEADER, [], ["", "", ""], *ROWS, ["", "", ""]]),
    "two joined": as_csv([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]),
}


@pytest.mark.parametrize("variant", CSV_VARIANTS)
def test_a_csv_reads_as_the_clean_one(tmp_path, variant):
    assert read(saved(tmp_path, "mes données.csv", CSV_VARIANTS[variant])) == ROWS


def test_a_blank_post_in_the_only_column_keeps_its_place(tmp_path):
    assert read(saved(tmp_path, "a.csv", 'text\n""\n\nb\n')) == [["1", None, ""], ["2", None, "b"]]


def test_a_cell_of_a_megabyte(tmp_path):
    assert len(read(saved(tmp_path, "a.csv", as_csv([["text"], ["x" * 2**20]])))[0][2]) == 2**20


def test_json_lines_parquet_and_xlsx_read_alike(tmp_path):
    frame = pd.DataFrame(ROWS, columns=HEADER)
    frame.to_parquet(tmp_path / "a.parquet")
    records = [*frame.head(3).to_dict("records"), {"author": "NA", "id": 4}]
    saved(tmp_path, "a.jsonl", "\n\n".join(map(json.dumps, records)))
    with Workbook(tmp_path / "a.xlsx", {"strings_to_formulas": False}) as book:
        book.add_worksheet("Notes").write(0, 0, "Read me")
        sheet = book.add_worksheet()
        for number, row in enumerate([["A title"], [], HEADER, *ROWS[:3], [4, "NA"]]):
            sheet.write_row(number, 1, row)
    assert [read(tmp_path / f"a.{suffix}") for suffix in ("parquet", "jsonl", "xlsx")] == [ROWS] * 3


def test_options_name_the_columns(tmp_path):
    path = saved(tmp_path, "a.csv", as_csv([["no", "who", "Body"], *ROWS]))
    assert read(path, text="body", author="who", id="no") == ROWS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,body,comment\n1,a,b\n", "Its columns: 'id', 'body', 'comment'. Name one with --text-column"),
        ("a.csv", "Text,text \na,b\n", "2 columns that could be the text"),
        ("a.csv", "id,text\n1,one, two\n", "post 1 has 3 cells"),
        ("a.csv", 'id,text\n1,"one\n', "line 2: .* cut off"),
        ("a.csv", "id,text\n", "holds no posts"),
        ("a.jsonl", '{"text": "a"}\n{"text": "b', "line 2 is not JSON"),
        ("a.parquet", "PAR1", "not Parquet"),
        ("a.xlsx", "id,text", "not a workbook"),
        ("a.zip", "<html>", "not an archive"),
        ("a.mbox", "hello", "not an mbox"),
        ("a.pdf", "%PDF", "not a PDF"),
        ("a.docx", "PK", "not in Word format"),
        ("a.sqlite", "SQLite format 3\0" + "x" * 200, "not an SQLite database"),
        ("a.csv.gz", "text", "cut off or damaged"),
        ("a.json", '[{"text": "a"}, {"te', "cut off or is not JSON"),
        ("a.doc", "words", "no known format. Say what it is with --format"),
        ("a.csv", "id,type,body\n1,text,hello\n2,photo,look\n", "Its columns: 'id', 'type', 'body'"),
        ("a.txt", "id,type,body\n1,text,hello\n2,photo,look\n", "--format"),
        ("a.log", "[10:01] <ilse> hello\n[10:02] <tobin> hi\n[10:02] <ilse> bye\n", "--format"),
        ("a.txt", "3/3/21, 10:12 - Woke: late\n4/3/21, 9:00 - Rain: more\n5/3/21, 8:00 - Sun\n", "--format"),
        ("a.html", "<b>" * 20_000, "nested over 10,000 deep"),
        ("a.jsonl", '{"text": ["one", "two"]}', "holds a list"),
        ("a.jsonl", '{"text": "a", "author": {"name": "Ilse"}}', "--author-column: author.name"),
    ],
)
def test_a_fault_is_named(tmp_path, name, content, message):
    with pytest.raises(InputError, match=message):
        read(saved(tmp_path, name, content))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_refused_until_named_and_then_spares_utf8(tmp_path, encoding):
    saved(tmp_path, "new.txt", "déjà")
    saved(tmp_path, "old.txt", "déjà vu", encoding)
    with pytest.raises(InputError, match=r"old\.txt is not UTF-8 text.*--encoding"):
        read(tmp_path)
    assert [text for *_, text in read(tmp_path, encoding=encoding)] == ["déjà", "déjà vu"]


@pytest.mark.parametrize("kind", [None, "zip", "gztar"])
def test_a_file_is_a_post_and_its_sub_folder_the_author(tmp_path, kind):
    for name in (
        "Zoë K/a b.txt",
        "bo/2020/c.txt",
        ".DS_Store",
        "bo/Thumbs.db",
        "__MACOSX/bo/c.txt",
        "bo/photo.jpg",
    ):
        saved(tmp_path, f"known/{name}", "hi\r\n")
    path = tmp_path / (shutil.make_archive(tmp_path / "all", kind, tmp_path, "known") if kind else "known")
    assert sorted(read(path)) == [["Zoë K/a b.txt", "Zoë K", "hi"], ["bo/2020/c.txt", "bo", "hi"]]
    reader = Reader()
    list(read_posts(path, reader))
    assert "photo.jpg" in reader.check()[0]


@pytest.mark.parametrize(("name", "start"), [("a.txt", ""), ("a.csv", "text\n")])
def test_a_post_past_the_limit_is_refused(tmp_path, name, start):
    with pytest.raises(InputError, match="more than 10,000,000 characters"):
        read(saved(tmp_path, name, start + "x" * 10_000_001))


def test_an_archive_that_unpacks_too_far_is_refused_unread(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", bytes(101 * 10**6))
    huge = tarfile.TarInfo("a.txt")
    huge.size = 10**11
    (tmp_path / "a.tar").write_bytes(huge.tobuf() + bytes(1024))
    for name in ("a.zip", "a.tar"):
        with pytest.raises(InputError, match="unpacks to over 200 times"):
            read(tmp_path / name)
    with pytest.raises(InputError, match="unpacks to over 200 times"):
        read(saved(tmp_path, "a.jsonl.zst", zstd.compress((b" " * 10**6 + b"\n") * 101)))


RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
TEXT_FORMATS = {
    "csv": CSV_VARIANTS["clean"],
    "ndjson": "\n".join(map(json.dumps, RECORDS)),
    "json": json.dumps(RECORDS, indent=1),
}


def with_largest_window(content):
    """As Reddit's dumps are packed: as a stream, which asks for a window of 2 GB."""
    packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: 31})
    return packer.compress(content) + packer.flush()


@pytest.mark.parametrize("suffix", TEXT_FORMATS)
@pytest.mark.parametrize(
    ("packing", "pack"),
    [
        ("", bytes),
        (".gz", gzip.compress),
        (".bz2", bz2.compress),
        (".xz", lzma.compress),
        (".zst", with_largest_window),
    ],
)
def test_a_text_format_reads_alike_packed_and_under_a_vague_name(tmp_path, suffix, packing, pack):
    content = pack(TEXT_FORMATS[suffix].encode())
    for name in (f"a.{suffix}{packing}", f"a{packing}", "a.txt"):
        assert read(saved(tmp_path, name, content)) == ROWS
    if packing:
        with pytest.raises(InputError, match="cut off"):
            read(saved(tmp_path, f"b.{suffix}{packing}", content[:-9]))


@pytest.mark.parametrize(
    "content",
    [json.dumps({"text": "A title", "data": {"posts": RECORDS}, "tags": [{"name": "x"}]}), TEXT_FORMATS["ndjson"]],
)
def test_json_may_wrap_its_list_or_be_lines(tmp_path, content):
    assert read(saved(tmp_path, "a.json", content)) == ROWS


@pytest.mark.parametrize(("name", "form"), [("a.json", "[{}]"), ("a.jsonl", "{}")])
def test_json_may_hold_nan_and_half_an_emoji(tmp_path, name, form):
    record = json.dumps({"author": float("nan"), "text": "\\ud83d 😀 \ud83d"})
    assert rows(saved(tmp_path, name, form.format(record))) == [(None, "\\ud83d 😀 \ufffd")]


def test_old_workbooks_open_documents_and_databases_read_alike(tmp_path):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Posts")
    for number, row in enumerate([HEADER, *ROWS]):
        for column, cell in enumerate(row):
            sheet.write(number, column, cell)
    book.save(tmp_path / "a.xls")

    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    lines = ("".join(cell.format(own.replace("\n", "</text:p><text:p>")) for own in row) for row in [HEADER, *ROWS])
    body = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    content = (
        f'<office:document-content><table:table table:name="Posts">{body}</table:table></office:document-content>'
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    zipped(tmp_path, "a.ods", {"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})

    with closing(sqlite3.connect(tmp_path / "a #1.db")) as database:
        pd.DataFrame(RECORDS).to_sql('odd "name"', database, index=False)
        pd.DataFrame({"body": ["unread"]}).to_sql("notes", database)
    assert [read(tmp_path / name) for name in ("a.xls", "a.ods", "a #1.db")] == [ROWS] * 3
    assert "1 table with no text column" in summary(tmp_path / "a #1.db")


def test_partitioned_parquet_keeps_its_authors(tmp_path):
    pd.DataFrame({"author": ["Zoë K", "bo"], "text": ["a", "b"]}).to_parquet(tmp_path, partition_cols=["author"])
    saved(tmp_path, "_SUCCESS", "")
    assert rows(tmp_path) == [("Zoë K", "a"), ("bo", "b")]


def test_a_dotted_name_reaches_a_nested_field(tmp_path):
    frame = pd.DataFrame({"user": [{"name": "Ilse"}], "data": [{"body": {"plain": "Hello"}}]})
    frame.to_parquet(tmp_path / "a.parquet")
    frame.to_json(tmp_path / "a.json", orient="records")
    for source in (frame, tmp_path / "a.parquet", tmp_path / "a.json"):
        assert rows(source, columns={"author": "user.name", "text": "data.body.plain"}) == [("Ilse", "Hello")]
    with pytest.raises(InputError, match=r"No table has the column 'user\.nick'"):
        rows(frame, columns={"author": "user.nick", "text": "data.body.plain"})


def test_a_tsv_with_no_quoting_keeps_its_rows_and_its_quotes(tmp_path):
    lines = ['"Never, he said', '"Quite"', 'a 12" board']
    assert texts(saved(tmp_path, "a.tsv", "id\ttext\n" + "".join(f"1\t{line}\n" for line in lines))) == lines


@pytest.mark.parametrize(
    "prose",
    [
        "Dear Tobin,\nwell, well,\nso, then,\nyours, Ilse\n",
        "From the shed I could see the ferry.\nTo: be fair, it was late.\n",
        "ILSE: Where is it?\nTOBIN: In the shed.\nILSE: Thanks.\n",
        "\tOne indented paragraph.\n\tAnd another.\n\tAnd a third.\n",
        "Image, Music, Text\nA first paragraph.\nA second, and last.\n",
        "[A loose page] It was late.\n",
    ],
)
def test_prose_is_not_taken_for_a_table_a_chat_or_mail(tmp_path, prose):
    assert texts(saved(tmp_path, "a.txt", prose)) == [prose.strip()]


def test_format_says_what_a_vague_file_is_and_leaves_others_alone(tmp_path):
    assert texts(saved(tmp_path, "a.dat", "text\none\ntwo\n"), format="csv") == ["one", "two"]
    assert texts(saved(tmp_path, "a.txt", "text\none\ntwo\n"), format="csv") == ["one", "two"]
    assert texts(saved(tmp_path, "b.txt", "Just prose."), format="jsonl") == ["Just prose."]
    assert texts(saved(tmp_path, "c.txt", "id,text\n1,a"), format="text") == ["id,text\n1,a"]
    with pytest.raises(InputError, match="Unknown format 'cvs'"):
        texts(tmp_path / "a.dat", format="cvs")


def test_stylos_names_give_the_authors_if_asked(tmp_path):
    for name in ("Marrow_Shed.txt", "Quell_The_Mill.txt"):
        saved(tmp_path, name, name)
    assert [author for author, _ in rows(tmp_path, format="stylo")] == ["Marrow", "Quell"]
    assert "--format stylo" in summary(tmp_path)


def test_a_zip_from_a_mac_keeps_its_accents(tmp_path):
    path = zipped(tmp_path, "a.zip", {"Zo__/a.txt": "one", "bo/b.txt": "two"})
    path.write_bytes(path.read_bytes().replace(b"Zo__", "Zoë".encode()))
    assert rows(path) == [("Zoë", "one"), ("bo", "two")]


def test_spellings_of_one_name_are_merged_and_counted():
    frame = pd.DataFrame({"author": ["Alice", "alice", "Alice ", " ", "Bo"], "text": list("abcde")})
    assert [author for author, _ in rows(frame)] == ["Alice", "Alice", "Alice", None, "Bo"]
    assert "1 with no author. Merged 1 spelling of names, such as 'alice' into 'Alice'" in summary(frame)


def test_marked_quotations_go_from_users_texts_but_not_from_the_blog_corpus(tmp_path):
    post = "[quote]theirs[/quote] mine"
    assert texts([post, "> theirs\nmine"]) == ["mine", "mine"]
    saved(tmp_path, "1.male.30.Law.Leo.xml", f"<Blog><date>1,May,2004</date><post>{post}</post></Blog>")
    saved(tmp_path, "more.csv", "text\nunread")
    assert texts(tmp_path) == [post]
    assert "Skipped 1 file beside the blog corpus" in summary(tmp_path)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.csv": "user,text\nilse,one\ntobin,two"}, "--author-column 'user'"),
        ({"a.csv": "author,text\nilse,one\ntobin,> two"}, "every post of tobin is a quotation, or empty"),
        ({"ilse/a.txt": "one", "wren/a.txt": "two", "tobin/a.doc": "three"}, "the folder tobin gave no text"),
    ],
)
def test_no_known_author_is_pooled_or_lost_in_silence(tmp_path, files, message):
    for name, content in files.items():
        saved(tmp_path, name, content)
    with pytest.raises(InputError, match=message):
        proseprint.fit(tmp_path)


@pytest.mark.parametrize("content", ['{"language": "en"}', '["ilse", "tobin"]', '[{"pair": ["a", "b"]}]', "[[1]]"])
def test_json_that_only_describes_a_folder_is_counted_and_skipped(tmp_path, content):
    saved(tmp_path, "a.txt", "Words.")
    saved(tmp_path, "info.json", content)
    assert texts(tmp_path) == ["Words."]
    assert "Skipped 1 JSON file with no text column (such as info.json)" in summary(tmp_path)
