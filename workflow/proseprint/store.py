"""The files that pass between stages. Each Parquet page has a checksum, so damage cannot pass for data."""

import json
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import is_dataclass
from pathlib import Path
from typing import Any, get_type_hints

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from proseprint.atomic import atomic, write_text
from proseprint.errors import DamagedFile

POSTS_PER_ROW_GROUP = 4096


def write_batches(batches: Iterable[pa.Table], schema: pa.Schema, path: Path) -> None:
    options = {"use_dictionary": False, "write_statistics": False, "write_page_checksum": True}
    with atomic(path) as scratch, pq.ParquetWriter(scratch, schema, compression="lz4", **options) as writer:
        for batch in batches:
            writer.write_table(batch)


def write_table(table: pa.Table, path: Path) -> None:
    write_batches([table], table.schema, path)


def write_posts(table: pa.Table, path: Path) -> None:
    """In row groups small enough for `read_batches` to stream."""
    starts = range(0, len(table), POSTS_PER_ROW_GROUP)
    write_batches((table.slice(start, POSTS_PER_ROW_GROUP) for start in starts), table.schema, path)


def write_frame(frame: pd.DataFrame, path: Path) -> None:
    write_table(pa.Table.from_pandas(frame, preserve_index=False), path)


@contextmanager
def _open(path: Path) -> Iterator[pq.ParquetFile]:
    with path.open("rb") as stream:
        try:
            yield pq.ParquetFile(stream, page_checksum_verification=True)
        except (pa.ArrowInvalid, OSError) as error:
            raise DamagedFile(path) from error


def read_batches(
    path: Path, columns: list[str] | None = None, shard: tuple[int, int] = (0, 1)
) -> Iterator[pa.Table]:
    """The row groups, or the `shard[0]`th of `shard[1]` equal runs of them."""
    with _open(path) as file:
        for group in range(*(file.num_row_groups * k // shard[1] for k in (shard[0], shard[0] + 1))):
            yield file.read_row_group(group, columns)


def read_table(path: Path, columns: list[str] | None = None) -> pa.Table:
    with _open(path) as file:
        return file.read(columns)


def read_frame(path: Path) -> pd.DataFrame:
    return read_table(path).to_pandas()


def write_tables(tables: Iterable[tuple[str, Mapping[str, object], pd.DataFrame]], path: Path) -> None:
    """Small named tables as JSON, each with columns that hold one value."""
    write_text(json.dumps([(name, {**fixed, **rows.to_dict("list")}) for name, fixed, rows in tables]), path)


def read_tables(path: Path) -> list[tuple[str, pd.DataFrame]]:
    try:
        return [(name, pd.DataFrame(columns)) for name, columns in json.loads(path.read_bytes())]
    except ValueError as error:
        raise DamagedFile(path) from error


def read_joined(paths: Iterable[Path]) -> pd.DataFrame:
    """The rows of all tables in these files from `write_tables`."""
    return pd.concat((rows for path in paths for _, rows in read_tables(path)), ignore_index=True)


def write_records(records: Iterable[Any], path: Path) -> None:
    """Write dataclasses whose fields are arrays, scalars or other such dataclasses."""

    def flatten_fields(name: str, value: Any) -> Iterator[tuple[str, Any]]:
        if is_dataclass(value):
            for field, own in vars(value).items():
                yield from flatten_fields(f"{name}/{field}", own)
        else:
            yield name, value

    arrays = dict(pair for index, record in enumerate(records) for pair in flatten_fields(str(index), record))
    with atomic(path) as scratch, scratch.open("wb") as stream:
        np.savez(stream, allow_pickle=False, **arrays)


def read_records[Record](kind: type[Record], path: Path) -> list[Record]:
    """Read what `write_records` wrote, as instances of `kind`."""

    def build_value(kind: Any, name: str) -> Any:
        if is_dataclass(kind):
            return kind(
                **{field: build_value(own, f"{name}/{field}") for field, own in get_type_hints(kind).items()}
            )  # type: ignore[operator]
        return arrays[name] if kind is np.ndarray else arrays[name].item()

    try:
        with np.load(path) as arrays:
            return [build_value(kind, index) for index in dict.fromkeys(name.partition("/")[0] for name in arrays)]
    except (zipfile.BadZipFile, EOFError, KeyError, ValueError) as error:
        raise DamagedFile(path) from error
