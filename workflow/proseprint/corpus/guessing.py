"""What a file's first bytes show it to be, by the names that --format takes."""

import csv
import io
import re
from itertools import islice

from proseprint.corpus.decoding import list_encodings
from proseprint.corpus.reading import Reader
from proseprint.corpus.tables.delimited import split_header
from proseprint.corpus.tables.records import holds_posts
from proseprint.corpus.talk_pages import has_signatures
from proseprint.corpus.whatsapp import message_start

START, FIRST_LINES = 2**16, 50  # the bytes and lines that are looked at
SEVERAL_POSTS = "several posts"  # a table or a chat, in a layout that cannot be read as it is
BINARY = {
    rb"PAR1": "parquet",
    rb"SQLite format 3\0": "sqlite",
    rb"%PDF-": "pdf",
    rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis\.opendocument\.text": "odt",
    rb"PK\x03\x04.{26}mimetypeapplication/vnd\.oasis\.opendocument\.spreadsheet": "ods",
    rb"PK\x03\x04.{26}mimetypeapplication/epub": "epub",
    rb"PK\x03\x04.*word/document\d*\.xml": "docx",
    rb"PK\x03\x04.*xl/(?:workbook|worksheets)": "xlsx",
}
_MAIL_HEADER = re.compile(
    r"^(from|to|date|sent|subject|message-id|received|return-path|mime-version|content-type):", re.I | re.M
)
_HEADER_BLOCK = re.compile(r"(?:[!-9;-~]+:.*\n(?:[ \t]+\S.*\n)*)+")
# By the root element, after any prolog.
XML = {
    "tei": r"(?:\w+:)?(?:TEI|TEI\.2|teiCorpus)\b",
    "mediawiki": r"mediawiki\b",
    "stackexchange": r"(?:posts|comments)>\s*<row ",
}
_PROLOG = re.compile(r"(?:<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>|\s)*+<", re.S)
_PAGE = re.compile(r"<(?:!doctype html|html)\b", re.I)
# A time or a name in brackets, as chat programs start each message.
_CHAT_LINE = re.compile(
    r"\W{0,2}(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\D{1,3})?\d\d?:\d\d\b|<[@+ ]?[^\s<>/]+> "
    r"|.{1,40}, \[[\d./-]{8,10} \d\d?:\d\d"
)
LEAST_ROWS, LONGEST_NAME = 3, 30  # of a table or chat, and characters of a column's name
_JSON = re.compile(r'window\.YTD\.|\[?\s*\{\s*"(?:[^"\\\n]|\\.)*+"\s*:')


def guess(start: bytes, name: str, reader: Reader, may_be_anything: bool) -> str | None:
    """None for prose, and for what is unknown."""
    text = _as_text(start, reader)
    prolog = (may_be_anything or name.endswith(".xml")) and _PROLOG.match(text)
    if xml := next((kind for kind, root in XML.items() if prolog and re.match(root, text[prolog.end() :])), None):
        return xml
    if (mail := _mail(text)) or not may_be_anything:
        return mail
    if binary := next((kind for mark, kind in BINARY.items() if re.match(mark, start, re.S)), None):
        return binary
    if _JSON.match(text):
        return "json"
    if _PAGE.match(text):
        return "html"
    if has_signatures(text):
        return "wiki"
    lines = [line for line in text.split("\n", FIRST_LINES)[:FIRST_LINES] if line.strip()]
    return (_chat(lines, name) or _table(text, lines[0], reader)) if lines else None


def _as_text(start: bytes, reader: Reader) -> str:
    """Whole lines, to look at. Whether they are really text is for the file's reader to say."""
    encodings = list_encodings(None, reader.options.encoding)
    text = start.decode(encodings[-1 if b"\0" in start else 0], "replace").lstrip("\ufeff").lstrip()
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text + "\n" if len(start) < START else text[: text.rfind("\n") + 1] or text


def _mail(text: str) -> str | None:
    is_box = text.startswith("From ")
    block = _HEADER_BLOCK.match(text.partition("\n")[2] if is_box else text)
    headers = {name.lower() for name in _MAIL_HEADER.findall(block[0])} if block else set()
    if not block or not headers & {"from", "received", "message-id"}:
        return None
    if is_box:
        return "mbox" if len(headers) > 1 or "@" in block[0] else None
    return "eml" if (len(headers) > 1 and "@" in block[0]) or {"sent", "subject"} <= headers else None


def _chat(lines: list[str], name: str) -> str | None:
    """A diary may have times and colons too, but the words before its colons do not recur as names do."""
    if message_start(lines[0]):
        rests = [start.string[start.end() :] for start in map(message_start, lines) if start]
        people = [rest.partition(": ")[0] for rest in rests if ": " in rest]
        is_named_so = "chat" in name or "whatsapp" in name
        if is_named_so or len(set(people)) < len(people) or 0 < len(people) == len(rests) < LEAST_ROWS:
            return "whatsapp"
    is_chat = sum(bool(_CHAT_LINE.match(line)) for line in lines) >= max(LEAST_ROWS, len(lines) / 3)
    return SEVERAL_POSTS if is_chat or "".join(lines[1:2]).startswith("Guild: ") else None


def _table(text: str, first: str, reader: Reader) -> str | None:
    """Prose has commas too, but no first line of short names, and not as many in each line."""
    header, separator = split_header(first)
    if separator not in first.strip():
        return None
    rows = list(filter(None, islice(csv.reader(io.StringIO(text), delimiter=separator), FIRST_LINES)))
    if len(rows) < 2 or sum(len(row) == len(header) for row in rows[1:]) < 0.6 * (len(rows) - 1):
        return None
    are_names = all(len(name) <= LONGEST_NAME and len(name.split()) <= 2 for name in header)
    is_tight = f"{separator} " not in first
    if are_names and holds_posts(header, reader):
        return "csv" if is_tight else SEVERAL_POSTS
    is_table = (are_names and is_tight and all(header[1:])) or separator == "\t"
    return SEVERAL_POSTS if is_table and len(rows) >= LEAST_ROWS else None
