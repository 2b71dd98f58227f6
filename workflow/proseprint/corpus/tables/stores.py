"""Tables in binary files: Parquet and SQLite."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path

import pyarrow as pa
lazy import pyarrow.parquet as pq

from proseprint.corpus.compression import check_expansion
from proseprint.corpus.exports.registry import detect_export
from proseprint.corpus.files import File
from proseprint.corpus.names import fold
from proseprint.corpus.posts import Post
from proseprint.corpus.reading import Reader
from proseprint.corpus.tables.columns import Columns, NoTexts
from proseprint.corpus.tables.records import MARKUP_COLUMN, find_header, record_posts, row_records
from proseprint.errors import InputError

TABLES = "SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT LIKE 'sqlite_%' ORDER BY name"
Rows = Callable[[], Iterable[Sequence[object]]]


def read_parquet(file: File, reader: Reader) -> Iterator[Post]:
    try:
        with file.on_disk() as path, path.open("rb") as stream:
            table = pq.ParquetFile(stream, buffer_size=2**20, pre_buffer=False)
            groups = map(table.metadata.row_group, range(table.num_row_groups))
            check_expansion(file.place, file.size, sum(group.total_byte_size for group in groups))
            batches = table.iter_batches(256, columns=needed_columns(table.schema_arrow.names, file.place, reader))
            yield from record_posts(
                chain.from_iterable(batch.to_pylist() for batch in batches), file, file.source, reader
            )
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise InputError(f"{file.place} is cut off, damaged or not Parquet: {error}") from error


def needed_columns(names: list[str], place: str, reader: Reader) -> list[str]:
    """So that a wide table's other columns need not be converted."""
    columns = Columns(names, place, reader)
    if detect_export(names) or not columns.paths[0]:
        return names
    return [name for name in names if name in columns.used or fold(name) == MARKUP_COLUMN]


def read_sqlite(file: File, reader: Reader) -> Iterator[Post]:
    """Its tables, but not its views, which may run any query."""

    def rows(name: str) -> Iterator[Sequence[object]]:
        cursor = database.execute('SELECT * FROM "{}"'.format(name.replace('"', '""')))
        return chain([[column[0] for column in cursor.description]], cursor)

    try:
        with file.on_disk() as path:
            # With no log of recent changes beside it, the file can be read without creating one.
            mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
            with closing(sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True)) as database:
                database.text_factory = partial(reader.decode, place=file.place)
                yield from read_tables(
                    {name: partial(rows, name) for (name,) in database.execute(TABLES)}, "table", file, reader
                )
    except sqlite3.Error as error:
        raise InputError(f"{file.place} is damaged, locked or not an SQLite database: {error}") from error


def read_tables(tables: Mapping[str, Rows], kind: str, file: File, reader: Reader) -> Iterator[Post]:
    """Every one that has a text column. The others are counted, or named in an error if that leaves none."""
    taken, faults = [], []
    for name, rows in tables.items():
        try:
            taken += [name] * bool(find_header(iter(rows()), f"The {kind} {name!r} of {file.place}", reader))
        except NoTexts as fault:
            faults.append(str(fault))
            reader.tally.skipped.add(f"{kind}(s) with no text column", f"{name} in {file.name}")
    if faults and not taken:
        raise NoTexts(" ".join(faults[:10]))
    for name in taken:
        source = f"{file.source}[{name}]" if len(taken) > 1 else file.source
        yield from record_posts(row_records(tables[name](), file.place, reader), file, source, reader)
