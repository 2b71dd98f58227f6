"""Workbooks: Excel's two formats, and OpenDocument's."""

import io
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import Any

lazy from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
)

from proseprint.corpus.documents.markup import get_attribute, parse_xml
from proseprint.corpus.documents.packages import open_package
from proseprint.corpus.files import File, checked_zip
from proseprint.corpus.posts import Post
from proseprint.corpus.reading import Reader
from proseprint.corpus.tables.columns import names_text
from proseprint.corpus.tables.records import TITLE_ROWS
from proseprint.corpus.tables.stores import read_tables
from proseprint.errors import InputError

type RowSpan = tuple[int, int, int]  # the first row, the last row and the column of a merged cell
ENCRYPTED_PART = "EncryptedPackage".encode("utf-16-le")


def read_workbook(file: File, reader: Reader) -> Iterator[Post]:
    try:
        with file.on_disk() as path, path.open("rb") as stream:
            if file.start(2) == b"PK":
                checked_zip(path, file.place).close()
            book = CalamineWorkbook.from_filelike(stream)
            sheets = {
                name: partial(_list_rows, *_load_sheet(book, name, file), reader) for name in book.sheet_names
            }
            yield from read_tables(sheets, "sheet", file, reader)
    except (CalamineError, zipfile.BadZipFile) as error:
        if isinstance(error, PasswordError) or any(ENCRYPTED_PART in chunk for chunk in file.read_chunks()):
            raise InputError(f"{file.place} has a password. Save it without one.") from error
        raise InputError(f"{file.place} is cut off, damaged or not a workbook: {error}") from error


def _load_sheet(book: CalamineWorkbook, name: str, file: File) -> tuple[CalamineSheet, list[RowSpan]]:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        return sheet, [(top, bottom, column) for (top, column), (bottom, _) in sheet.merged_cell_ranges or ()]
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False), list(_find_open_document_spans(file, name))


def _list_rows(sheet: CalamineSheet, ranges: list[RowSpan], reader: Reader) -> list[list[Any]]:
    """A cell that is merged over several rows holds for them all, unless it is a text, which is one post."""
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    text_columns = {
        index for row in rows[:TITLE_ROWS] for index, cell in enumerate(row) if names_text([cell], reader)
    }
    for top, bottom, column in ranges:
        for row in rows[top + 1 : bottom + 1] if column not in text_columns else ():
            if column < len(row) and any(row):
                row[column] = rows[top][column]
    return rows


def _find_open_document_spans(file: File, sheet_name: str) -> Iterator[RowSpan]:
    """Yield the merged cells, which calamine lacks for ODS."""
    with open_package(file, "OpenDocument") as archive:
        content = archive.read("content.xml") if "content.xml" in archive.namelist() else b""
        tables = parse_xml(io.BytesIO(content)).iter("{*}table") if b"rows-spanned" in content else ()
        top = 0
        for row in (
            row for own in tables if get_attribute(own, "name") == sheet_name for row in own.iter("{*}table-row")
        ):
            column = 0
            for cell in row:
                if span := get_attribute(cell, "number-rows-spanned"):
                    yield top, top + int(span) - 1, column
                column += int(get_attribute(cell, "number-columns-repeated") or 1)
            top += int(get_attribute(row, "number-rows-repeated") or 1)
