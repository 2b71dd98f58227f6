"""Debian's fortune collections: quotations and poems in many languages, most of them credited."""

import re
from collections.abc import Iterator

from proseprint.corpus.files import File
from proseprint.corpus.posts import Post
from proseprint.corpus.reading import Reader

_SEPARATOR = re.compile(r"^%\s*$", re.MULTILINE)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_DASH = r"\n[ \t]*--+"
_NO_DASH = rf"(?:(?!{_DASH}).)*"  # a second such line is dialogue or another quotation, so the credit is in doubt
# A credit follows the text. The Chinese anthologies put it first instead, under the title.
_CREDITED = (
    re.compile(rf"(?P<text>{_NO_DASH}){_DASH}(?P<credit>[^\n]*){_NO_DASH}", re.DOTALL),
    re.compile(r"[^\n]*\n作者[:：](?P<credit>[^\n]*)(?P<text>.*)", re.DOTALL),
)
_AFTER_NAME = re.compile(r'[,("（《].*')  # dates, a work or a profession


def read_fortunes(file: File, reader: Reader) -> Iterator[Post]:
    """A credited entry is a post, without its credit, title and line breaks.

    The author's name starts with the file's folder, which is its language: `de/Jean Paul`.
    """
    folder = "".join(file.name.rpartition("/")[:2])
    for number, entry in enumerate(_SEPARATOR.split(_COLOUR.sub("", "".join(reader.lines(file)))), 1):
        matches = (pattern.fullmatch(entry.strip()) for pattern in _CREDITED)
        if (match := next(filter(None, matches), None)) and (
            name := _AFTER_NAME.sub("", match["credit"]).strip(" .")
        ):
            text = " ".join(match["text"].split())
            yield Post(f"{file.name}/{number}", text, folder + name, source=file.source)
