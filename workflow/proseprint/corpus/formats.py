"""What a file is: its name says so, or else `--format`, or else its first bytes."""

from collections.abc import Callable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from proseprint.corpus import fortunes, talk_pages, whatsapp
from proseprint.corpus.compression import OPENERS
from proseprint.corpus.documents import posts as documents
from proseprint.corpus.files import File, is_model_header
from proseprint.corpus.guessing import SEVERAL_POSTS, START, XML, guess
from proseprint.corpus.mail import boxes
from proseprint.corpus.posts import Post
from proseprint.corpus.reading import Reader
from proseprint.corpus.tables import delimited, json_files, stores, workbooks, xml_files
from proseprint.errors import InputError


class Format(NamedTuple):
    name: str  # for the summary
    read: Callable[[File, Reader], Iterator[Post]]
    suffixes: str = ""
    other_names: str = ""  # that --format takes, beside the suffixes
    is_ambiguous: bool = False  # whether the file may be a table or a chat instead


TEXT = Format("text", documents.read_text, "md", "text txt stylo")
FORMATS = (
    Format("CSV", delimited.read_csv, "csv tsv"),
    Format("JSON Lines", json_files.read_json_lines, "jsonl ndjson", "reddit"),
    Format(
        "JSON",
        json_files.read_json,
        "json",
        "discord slack telegram twitter x discourse mastodon facebook instagram",
    ),
    Format("Parquet", stores.read_parquet, "parquet"),
    Format("workbook", workbooks.read_workbook, "xlsx xlsm xls ods"),
    Format("SQLite", stores.read_sqlite, "sqlite sqlite3"),
    Format("mbox", boxes.read_mbox, "mbox"),
    Format("e-mail", boxes.read_eml, "eml", "maildir"),
    Format("e-mail", boxes.read_emlx, "emlx"),
    Format("WhatsApp", whatsapp.read_whatsapp, "", "whatsapp"),
    Format("Word", documents.read_docx, "docx"),
    Format("OpenDocument", documents.read_odt, "odt"),
    Format("PDF", documents.read_pdf, "pdf"),
    Format("EPUB", documents.read_epub, "epub"),
    Format("TEI", documents.read_tei, "tei"),
    Format("XML", xml_files.read_xml_rows, "", "stackexchange"),
    Format("MediaWiki", talk_pages.read_talk_page, "wiki wikitext"),
    Format("MediaWiki", talk_pages.read_wiki_export, "", "mediawiki"),
    Format("HTML", documents.read_html, "html htm xhtml"),
    Format("fortunes", fortunes.read_fortunes, "u8"),
    TEXT,
)
BY_SUFFIX = {f".{suffix}": one for one in FORMATS for suffix in one.suffixes.split()}
BY_NAME = {name: one for one in FORMATS for name in f"{one.suffixes} {one.other_names}".split()}
MAY_BE_TEXT = ("", ".txt")

PACKED = {b"\x1f\x8b": ".gz", b"BZh91AY": ".bz2", b"\xfd7zXZ\0": ".xz", b"\x28\xb5\x2f\xfd": ".zst"}


def check_format(name: str | None) -> None:
    if name is not None and name not in BY_NAME:
        raise InputError(f"Unknown format {name!r}. Choose from {', '.join(BY_NAME)}.")


def identify(file: File, reader: Reader) -> tuple[File, Format | None]:
    """The file, unpacked if need be, and its format if that is known."""
    name = PurePosixPath(file.base_name.lower())
    if name.suffix in OPENERS:
        file, name = file.unpacked(name.suffix), PurePosixPath(name.stem)
    start = file.start(START)
    if packing := next((suffix for mark, suffix in PACKED.items() if start.startswith(mark)), None):
        start = (file := file.unpacked(packing)).start(START)
    named, given = BY_SUFFIX.get(name.suffix), BY_NAME.get(reader.options.format or "")
    if named:
        is_misnamed = given and file.alone and not _fits(file, named, reader) and _fits(file, given, reader)
        return file, given if is_misnamed else named
    if start.startswith(b"{\\rtf"):
        return file, None
    if file.alone and is_model_header(start):
        raise InputError(f"{file.place} is a saved model, which can only stand for KNOWN. Give the texts instead.")
    # Programs keep all sorts of JSON and zip files, so in a folder an unknown suffix is taken for mail at most.
    may_be_anything = file.alone or name.suffix in (*MAY_BE_TEXT, ".db", ".js", ".log")
    found = guess(start, name.name, reader, may_be_anything)
    # The option may be meant for another of the command's sources, so it leaves prose alone.
    if (
        given
        and found not in XML
        and may_be_anything
        and (found or (file.alone and name.suffix != ".txt") or _fits(file, given, reader))
    ):
        return file, given
    if found:
        return file, TEXT._replace(is_ambiguous=True) if found == SEVERAL_POSTS else BY_NAME[found]
    return file, TEXT if name.suffix in MAY_BE_TEXT else None


def _fits(file: File, given: Format, reader: Reader) -> bool:
    try:
        return next(given.read(file, Reader(reader.options)), None) is not None
    except InputError:
        return False
