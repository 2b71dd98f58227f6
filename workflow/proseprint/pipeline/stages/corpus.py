"""The functions behind `rules/corpus.smk`."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa

from proseprint.atomic import write_text
from proseprint.errors import InputError
from proseprint.store import read_batches, write_batches, write_frame
lazy from proseprint.corpus.checksums import corpus_checksum
lazy from proseprint.corpus.demo import example_files, read_addresses
lazy from proseprint.corpus.download import Download, download
lazy from proseprint.corpus.posts import SCHEMA, batched
lazy from proseprint.corpus.reading import Reader, Reading
lazy from proseprint.corpus.screening import Screening, screen
lazy from proseprint.corpus.sources import read_posts
lazy from proseprint.tabular import write_table


def download_corpus(source: Download, archive: Path) -> None:
    download(source, archive)


def read_corpus(
    corpus: Path | None, checksum: str, reading: Reading, memos: Path, posts: Path, summary: Path
) -> None:
    """Without a path, read the demo corpus. A download has no `checksum`, since it was checked as it came."""

    def batches() -> Iterator[pa.Table]:
        reader = Reader(reading)
        yield from read_posts(corpus, reader) if corpus else batched(read_addresses())
        write_text("".join(reader.check()).replace(f"from {corpus}", "from the corpus"), summary)
        if corpus and checksum and corpus_checksum(corpus, memos) != checksum:
            raise InputError(f"{corpus} changed after the run began. Run again.")

    write_batches(batches(), SCHEMA, posts)


def screen_authors(posts: Path, rules: Screening | None, screened: Path) -> None:
    write_frame(screen(read_batches(posts, ["author", "day", "text"]), rules), screened)


def write_example(folder: Path) -> None:
    for name, posts in example_files().items():
        write_table(posts, folder / name)
