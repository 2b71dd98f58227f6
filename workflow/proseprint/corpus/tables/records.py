"""Posts from records, whatever file they came in, and records from rows under a header."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice
from urllib.parse import unquote

from proseprint.corpus.dates import usual_date
from proseprint.corpus.documents.forum_markup import extract_forum_text, is_html_column
from proseprint.corpus.exports.layout import Export
from proseprint.corpus.exports.registry import detect_export
from proseprint.corpus.files import File
from proseprint.corpus.names import fold
from proseprint.corpus.posts import Post, numbered
from proseprint.corpus.quotations import protect_unspaced_marks
from proseprint.corpus.reading import ROLES, Reader
from proseprint.corpus.tables.columns import Columns, Record, as_text, names_text, no_text_column
from proseprint.errors import InputError

TITLE_ROWS = 30  # how far down the header may stand
FIRST_RECORDS = 100  # of which one must have a text. Many programs leave out a field that is empty
READ_COLUMNS = ("id", "author", "date", "group", "text")  # of the table that `read` writes
MARKUP_COLUMN, NO_MARKUP = "markup", "none"  # added to that table if its texts would be taken for HTML
NO_PARTITION = "__HIVE_DEFAULT_PARTITION__"


def holds_posts(names: Iterable[object], reader: Reader) -> bool:
    """Whether these are the columns of a table of posts."""
    names = [name for name in names if isinstance(name, str)]
    return names_text(names, reader) or bool(detect_export(names) or detect_export(list(map(fold, names))))


def record_posts(records: Iterable[Record], file: File, source: str, reader: Reader) -> Iterator[Post]:
    """A post with no ID gets its number."""
    records = iter(records)
    if partition := _partition(file):
        records = ({**partition, **record} for record in records)
    first = list(islice(records, FIRST_RECORDS))
    names = list(dict.fromkeys(chain(*first)))
    if export := detect_export(names):
        return _exported(chain(first, records), export, names, file, source, reader)
    if export := detect_export(folded := [fold(str(name)) for name in names]):  # a spreadsheet's user retyped them
        records = ({fold(str(name)): cell for name, cell in record.items()} for record in chain(first, records))
        return _exported(records, export, folded, file, source, reader)
    if first and not names_text(names, reader):
        raise no_text_column(file.place, names, reader)
    return _read_plain_records(first, records, file, source, reader)


def _partition(file: File) -> dict[str, str]:
    """The columns that Spark and Arrow move into folders' names, such as `author=ilse`."""
    pairs = (folder.partition("=") for folder in file.name.split("/")[:-1])
    return {name: unquote(value).replace(NO_PARTITION, "") for name, equals, value in pairs if equals}


def _read_plain_records(
    first: list[Record], rest: Iterator[Record], file: File, source: str, reader: Reader
) -> Iterator[Post]:
    """A sub-folder names the author, unless a column does or seems to name several people."""
    directory = None if _partition(file) else file.folder
    get_columns = lru_cache(1000)(lambda names: Columns(names, file.place, reader))
    is_html = is_html_column([get_columns(tuple(record)).cells(record)[0] for record in first])
    # The table of `read` is already clean: its names are distinct, and a tag or a `>` that is left is the writer's.
    is_own_table = all(
        _has_no_markup(record) or (not is_html and tuple(record) == READ_COLUMNS) for record in first
    )
    author_index = ROLES.index("author")
    for number, record in enumerate(chain(first, rest), 1):
        columns = get_columns(tuple(record))
        text, name, author, group, day, account = cells = columns.cells(record)
        if is_own_table:
            text = protect_unspaced_marks(text)
            reader.spellings.exact.add(author)
        elif is_html or text[:1] == "<" or "[" in text:
            marked, text = text, extract_forum_text(text, is_html)
            reader.tally.stripped.add("text(s) of HTML or BBCode markup", count=text != marked)
        for index in columns.id_indices:
            reader.spellings.exact.add(cells[index])
        if directory and not columns.paths[author_index] and not columns.names_several:
            author = directory
        yield _make_post(name or numbered(source, number), text, author, group, day, source, account)


def _has_no_markup(record: Record) -> bool:
    return any(fold(str(name)) == MARKUP_COLUMN and as_text(cell) == NO_MARKUP for name, cell in record.items())


def _make_post(post_id: str, text: str, author: str, group: str, day: str, source: str, account: str) -> Post:
    """An empty cell becomes None."""
    return Post(post_id, text, author or None, group or None, usual_date(day), day or None, source, account or None)


def _exported(
    records: Iterator[Record], export: Export, names: list[str], file: File, source: str, reader: Reader
) -> Iterator[Post]:
    fields, outer = export.fields, [name.partition(".")[0] for name in export.fields.values()]
    computed = [fields[role] for role in ("text", *export.derive)]
    columns = Columns(list(dict.fromkeys([*names, *computed, *outer])), file.place, reader, fields)
    # A role for which the user has named another column is read as it stands.
    usual = {
        role for role, path in zip(ROLES, columns.paths, strict=False) if ".".join(path) == fields.get(role, "")
    }
    derived = [(fields[role], derive) for role, derive in export.derive.items() if role in usual]
    owner, reader.tally.format = reader.accounts.owners.get(file.name, ""), export.name
    for number, record in enumerate(records, 1):
        try:
            if reason := export.explain_skip(record):
                reader.tally.skipped.add(reason)
                continue
            account_id = export.get_account(record) if export.get_account and "author" in usual else ""
            if "text" in usual:
                record[fields["text"]] = export.extract_text(record, reader)
            for field, derive in derived:
                record[field] = derive(record)
            text, name, author, group, day, account = columns.cells(record)
        except (AttributeError, TypeError, LookupError, RecursionError) as error:
            raise InputError(
                f"{file.place}: record {number} is not as {export.name} writes them ({error})."
            ) from error
        if not text or text.isspace():
            reader.tally.skipped.add("message(s) with no text")
            continue
        author = "" if author in export.nobody else reader.accounts.add_name(account_id, author) or owner
        if account_id or columns.id_indices:
            reader.spellings.exact.update((author, account))
        yield _make_post(name or numbered(source, number), text, author, group, day, source, account)


def row_records(rows: Iterable[Sequence[object]], place: str, reader: Reader) -> Iterator[Record]:
    """Skips a title above the header, empty rows and repeats of the header."""
    rows = iter(rows)
    if (header := find_header(rows, place, reader)) is None:
        return
    names = list(map(as_text, header))
    Columns(names, place, reader)  # refuses two columns of one name
    # Where the text is the only column, a blank cell is an empty post and not an empty row.
    body = filter(None, rows) if len(header) == 1 else (row for row in rows if _is_filled(row) and row != header)
    blank = dict.fromkeys(names, "")
    for number, row in enumerate(body, 1):
        if len(row) > len(header) and _is_filled(row[len(header) :]):
            raise InputError(
                f"{place}: post {number} has {len(row)} cells, and the header {len(header)}. "
                "A text that holds the separator needs quotes around it."
            )
        record = dict(zip(names, row, strict=False))
        yield record if len(row) >= len(header) else blank | record


def find_header(rows: Iterator[Sequence[object]], place: str, reader: Reader) -> Sequence[object] | None:
    """What stands above it must be narrower, or else that is the header, and `text` is only a cell below it."""
    above: list[Sequence[object]] = []
    for row in islice(filter(_is_filled, rows), TITLE_ROWS):
        is_title = all(_width(other) < _width(row) for other in above) or (
            len(above) == 1 and _is_heading(above[0])
        )
        if is_title and holds_posts(row, reader):
            return row
        above.append(row)
    if above:
        raise no_text_column(place, max(above, key=_width), reader)
    return None


def _is_filled(row: Sequence[object]) -> bool:
    return any(as_text(cell).strip() for cell in row)


def _width(row: Sequence[object]) -> int:
    return sum(bool(as_text(cell).strip()) for cell in row)


def _is_heading(row: Sequence[object]) -> bool:
    """A phrase, which no column would be named by, over a table as narrow as itself."""
    return any(len(as_text(cell).split()) > 2 or as_text(cell).strip().endswith(":") for cell in row)
