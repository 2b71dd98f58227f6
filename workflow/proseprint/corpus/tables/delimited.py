"""CSV and TSV."""

import csv
import re
from collections.abc import Iterator
from itertools import dropwhile, islice

from proseprint.corpus import blogs
from proseprint.corpus.files import File
from proseprint.corpus.posts import MAX_POST_CHARACTERS, Post
from proseprint.corpus.reading import Reader, too_long
from proseprint.corpus.tables.records import TITLE_ROWS, holds_posts, record_posts, row_records
from proseprint.errors import InputError
from proseprint.tabular import unescape_formula

SEPARATORS, MAX_HEADER = ",;\t|", 10_000
_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*+"')


def split_header(line: str) -> tuple[list[str], str]:
    """Return the names in a header, and its separator. Prose is full of commas, so only the header can say."""
    line = line[:MAX_HEADER].rstrip("\n")
    separator = max(SEPARATORS, key=line.count)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), []), separator


def _find_header_line(file: File, reader: Reader) -> str:
    top = list(islice(reader.lines(file), TITLE_ROWS))
    return next((line for line in top if holds_posts(split_header(line)[0], reader)), "".join(top[:1]))


def is_blog_corpus(file: File, reader: Reader) -> bool:
    return _is_blog_header(_find_header_line(file, reader), reader)


def _is_blog_header(line: str, reader: Reader) -> bool:
    return split_header(line)[0] == blogs.CSV_HEADER and not reader.options.author


def read_csv(file: File, reader: Reader) -> Iterator[Post]:
    csv.field_size_limit(MAX_POST_CHARACTERS)
    header = _find_header_line(file, reader)
    separator, is_tsv = split_header(header)[1], ".tsv" in file.name.lower() or reader.options.format == "tsv"
    separator = "\t" if is_tsv and separator not in header else separator
    rows = csv.reader(
        reader.lines(file),
        delimiter=separator,
        skipinitialspace=f"{separator} " in header,
        quoting=csv.QUOTE_NONE if _is_unquoted(file, reader, header, separator) else csv.QUOTE_MINIMAL,
        strict=True,
    )
    try:
        if _is_blog_header(header, reader):
            yield from blogs.read_blogtext(rows, file.place)
        else:
            yield from record_posts(
                row_records(map(_unescape_row, rows), file.place, reader), file, file.source, reader
            )
    except csv.Error as error:
        if "field limit" in str(error):
            raise too_long(file.place) from error
        raise InputError(
            f"{file.place}, line {rows.line_num}: {error}. It is cut off, or a quotation mark is out of place: "
            "a text that starts with one needs quotes around it, with its own doubled."
        ) from error


def _unescape_row(row: list[str]) -> list[str]:
    """This runs for every row, so a loop that finds no `'` is the whole cost."""
    for cell in row:
        if cell[:1] == "'":
            return list(map(unescape_formula, row))
    return row


def _is_unquoted(file: File, reader: Reader, header: str, separator: str) -> bool:
    """Many programs write TSV with no quoting. Each line is then a whole row, and some cell has a stray quote."""
    if separator not in "\t|" or separator not in header or '"' in header:
        return False
    lines, is_stray = reader.lines(file), False
    for line in filter(str.strip, dropwhile(header.__ne__, lines)):
        if line.count(separator) != header.count(separator):
            return False
        if '"' in line and not is_stray:
            is_stray = any(
                '"' in cell and not _QUOTED_CELL.fullmatch(cell) for cell in line.rstrip("\n").split(separator)
            )
    return is_stray
