"""The Blog Authorship Corpus (Schler, Koppel, Argamon and Pennebaker 2006)."""

import datetime
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import groupby
from operator import itemgetter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from proseprint.corpus.files import File
from proseprint.corpus.legacy_text import read_legacy_text
from proseprint.corpus.posts import BATCH_CHARACTERS, Post, table_of
from proseprint.errors import InputError

FILE_NAME = re.compile(r"(\d+)\.\w+\.\d+\.[^/]+\.xml")
_TAG = re.compile("<(/?)post>")
CSV_HEADER = ["id", "gender", "age", "topic", "sign", "date", "text"]

# Every spelling that stands in the corpus.
_SPELLINGS = (
    "january januar janvier janeiro jaanuar ianuarie enero",
    "february februar februarie fevereiro febrero",
    "march mars marzo maart",
    "april avril abril aprill",
    "may mai maio mayo mei maj toukokuu",
    "june juni juin junio junho giugno juuni lipanj czerwiec",
    "july juli juillet julio julho luglio iulie juuli lipiec",
    "august agosto augusti augustus avgust kolovoz elokuu",
    "september septembre septembrie septiembre setembro",
    "october octobre octubre outubro ottobre",
    "november novembre novembro noviembre noiembrie",
    "december dezember desember dezembro diciembre",
)
MONTHS = {name: month for month, names in enumerate(_SPELLINGS, 1) for name in names.split()}


@cache
def parse_day(day: str) -> datetime.date | None:
    """The date of a string like `31,May,2004`, or None if it holds none."""
    try:
        number, month, year = day.split(",")
        return datetime.date(int(year), MONTHS[month.lower()], int(number))
    except KeyError, ValueError:
        return None


def read_blogs(files: list[File]) -> Iterator[pa.Table]:
    """Read one file a blog, by columns: an object for each of 681,288 posts would double the time."""
    seen: dict[str, File] = {}
    bytes_before = np.cumsum([file.size for file in files])
    for _, batch in groupby(zip(files, bytes_before // BATCH_CHARACTERS, strict=True), itemgetter(1)):
        authors, sizes, days, texts = [], [], [], []
        for file, _ in batch:
            authors.append(file.base_name.partition(".")[0])
            if (first := seen.setdefault(authors[-1], file)) is not file:
                raise InputError(f"Blog {authors[-1]} stands twice: as {first.place} and as {file.place}.")
            heads, bodies = _entries(file)
            sizes.append(len(heads))
            days += [head[head.rfind("<date>") + len("<date>") : head.rfind("</date>")] for head in heads]
            texts += bodies
        if texts:
            author = pa.array(authors).take(np.repeat(np.arange(len(sizes)), sizes))
            numbers = pa.array(np.concatenate([np.arange(1, size + 1) for size in sizes])).cast(pa.string())
            day = pa.array(days).dictionary_encode()
            date = pa.array(map(parse_day, day.dictionary.to_pylist()), pa.date32()).take(day.indices)
            names = pc.binary_join_element_wise(author, numbers, "/")
            yield table_of(texts, id=names, author=author, date=date, day=day.dictionary_decode(), source=author)


def _entries(file: File) -> tuple[list[str], list[str]]:
    """What stands before each post, and its text. Bare `&` and `<` rule out an XML parser."""
    *pieces, end = _TAG.split(read_legacy_text(file))
    if "</Blog>" not in end:
        raise InputError(f"{file.place} is cut off after post {len(pieces) // 4}.")
    if pieces[1::2] != ["", "/"] * (len(pieces) // 4):
        raise InputError(f"{file.place} is damaged: its <post> and </post> tags do not pair up.")
    return pieces[::4], pieces[2::4]


def read_blogtext(rows: Iterable[list[str]], place: str) -> Iterator[Post]:
    """Read the rows of the corpus as one CSV file, in which `id` is the blogger."""
    numbers: Counter[str] = Counter()
    for row in rows:
        if len(row) == len(CSV_HEADER) and row != CSV_HEADER:
            author, *_, day, text = row
            numbers[author] += 1
            yield Post(f"{author}/{numbers[author]}", text, author, None, parse_day(day), day, author)
        elif any(row) and row != CSV_HEADER:
            raise InputError(f"{place}: post {numbers.total() + 1} has {len(row)} cells, not {len(CSV_HEADER)}.")
