"""Posts that are streamed, perhaps more than once. Only known ones are held whole."""

import io
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from tqdm import tqdm

from proseprint.corpus.documents.forum_markup import is_html_column
from proseprint.corpus.files import File
from proseprint.corpus.keys import EMPTY, add_keys
from proseprint.corpus.names import fold
from proseprint.corpus.posts import batched
from proseprint.corpus.reading import Reader
from proseprint.corpus.sources import finished, read_posts, source_name, users_posts
from proseprint.corpus.tables.records import FIRST_RECORDS, MARKUP_COLUMN, NO_MARKUP, READ_COLUMNS, record_posts
from proseprint.corpus.tables.stores import needed_columns
from proseprint.corpus.tally import Tally
from proseprint.errors import EmptySource, InputError

type Source = str | os.PathLike[str] | pd.DataFrame | Iterable[str]
SHOWN = list(READ_COLUMNS)
MAX_WHOLE_CHARACTERS, KEPT_BYTES = 500_000_000, 2**30
tqdm.set_lock(threading.RLock())  # its default lock starts a process to track a semaphore


class Pile:
    def __init__(self, name: str, batches: Callable[[], Iterator[pa.Table]], reader: Reader | None = None) -> None:
        self.name, self.batches, self._reader = name, batches, reader or Reader()
        self._size: int | None = None  # in posts, once it has been read

    @classmethod
    def of(cls, source: Source, reader: Reader, name: str) -> Pile:
        """From a path, a DataFrame or a list of texts. `name` is what messages call the last two."""
        if isinstance(source, str | os.PathLike):
            return cls(source_name(Path(source)), lambda: read_posts(Path(source), reader), reader)
        frame = (source if isinstance(source, pd.DataFrame) else _texts(source, name)).rename(columns=str)
        if frame.empty:
            raise EmptySource(f"{name} holds no posts.")
        frame = frame.loc[:, frame.columns.isin(needed_columns(list(frame.columns), name, reader))]

        def batches() -> Iterator[pa.Table]:
            own, names = reader.of_source(name), list(frame.columns)
            rows = frame.astype(object).where(frame.notna(), None).itertuples(index=False)
            records = (dict(zip(names, row, strict=True)) for row in rows)
            posts = record_posts(records, File("", name, 0, io.BytesIO, alone=True), "", own)
            return finished(batched(users_posts(posts, name, own)), own)

        return cls(name, batches, reader)

    def stream(self, doing: str) -> Iterator[pa.Table]:
        """The batches, each with the `key` of every text."""
        for batch in self._with_progress(doing):
            yield add_keys(batch)

    def keeping(self) -> Pile:
        """For a pile that is read more than once: the same, but held in memory after the first time if it fits."""
        kept: list[pa.Table] = []

        def batches() -> Iterator[pa.Table]:
            if kept:
                yield from kept
                return
            held, size = list[pa.Table](), 0
            for batch in map(add_keys, self.batches()):
                size += batch.nbytes
                held = [*held, batch] if size <= KEPT_BYTES else []
                yield batch
            kept.extend(held)

        return Pile(self.name, batches, self._reader)

    def frames(self) -> Iterator[pd.DataFrame]:
        """The posts as `read` shows them. Texts about HTML get a column that keeps their tags on reading back."""
        marker = None
        for batch in self._with_progress("Reading"):
            if marker is None:
                is_ambiguous = is_html_column(batch["text"][:FIRST_RECORDS].to_pylist())
                marker = {MARKUP_COLUMN: NO_MARKUP} if is_ambiguous else {}
            shown = batch.select(SHOWN)
            shown = shown.cast(pa.schema((name, pa.large_string()) for name in SHOWN))
            yield shown.to_pandas(types_mapper={pa.large_string(): pd.StringDtype("pyarrow")}.get).assign(**marker)
        self._reader.check()

    def _with_progress(self, doing: str) -> Iterator[pa.Table]:
        """A terminal shows a progress bar."""
        count = 0
        with tqdm(desc=doing, total=self._size, unit=" posts", disable=None, leave=False, delay=0.5) as bar:
            for batch in self.batches():
                yield batch
                count += len(batch)
                bar.update(len(batch))
        self._size = count

    def whole(self) -> pa.Table:
        """All posts that are not empty, where it matters who wrote each."""
        batches, characters = [], 0
        for batch in self.stream("Reading"):
            batches.append(batch.filter(batch["key"].to_numpy() != EMPTY))
            if (characters := characters + pc.sum(pc.utf8_length(batch["text"])).as_py()) > MAX_WHOLE_CHARACTERS:
                raise InputError(
                    f"{self.name} holds over {MAX_WHOLE_CHARACTERS:,} characters, the limit for known posts."
                )
        posts = pa.concat_tables(batches).sort_by("source")
        if not len(posts):
            raise InputError(f"Every post of {self.name} is empty, or nothing but quotation.")
        self._check_authors(set(posts["author"].unique().to_pylist()))
        return posts

    @property
    def _tally(self) -> Tally:
        return self._reader.tallies.get(self.name, Tally())

    def check_author_column(self) -> None:
        """After reading posts with no author: refuse them if some other column seems to name one."""
        if column := self._tally.author_column:
            raise InputError(
                f"{self.name} has no column 'author', but {column!r} seems to name several people. "
                f"Pass --author-column {column!r}. If it does not name the writers, remove that column."
            )

    def _check_authors(self, authors: set[str | None]) -> None:
        """Nobody may vanish, or be pooled with others, in silence."""
        tally = self._tally
        if None in authors:
            self.check_author_column()
        if lost := tally.authors - authors:
            raise InputError(f"{self.name}: every post of {min(lost)} is a quotation, or empty.")
        named = {fold(author) for author in authors if author}
        if any(fold(folder) in named for folder in tally.folders):
            for folder, place in tally.folders.items():
                if place:
                    raise InputError(
                        f"{self.name}: the folder {folder} gave no text, not even from {place}. "
                        "Convert its files, or move it away."
                    )

    def texts(self, rows: Iterable[int]) -> list[str]:
        """The texts at these places in the pile."""
        found: dict[int, str] = dict.fromkeys(rows, "")
        start = 0
        for batch in self.batches():
            found |= {row: batch["text"][row - start].as_py() for row in found if 0 <= row - start < len(batch)}
            start += len(batch)
        return list(found.values())


def _texts(source: Iterable[str], name: str) -> pd.DataFrame:
    texts = list(source) if isinstance(source, Iterable) else None
    if texts is None or any(isinstance(text, os.PathLike) for text in texts):
        raise InputError(f"{name} must be one path, a DataFrame or a list of texts.")
    return pd.DataFrame({"text": texts})
