"""The functions behind `rules/find.smk`."""

from pathlib import Path

import pandas as pd

from proseprint.atomic import write_text
from proseprint.calibration.scores import Cohort
from proseprint.corpus.piles import Pile
from proseprint.corpus.reading import Reader, Reading
from proseprint.report.summaries.find import tabulate_detection
from proseprint.store import read_batches, read_frame, read_records, write_frame, write_records
from proseprint.tabular import write_table
from proseprint.tasks import saved
from proseprint.tasks.find.ranking import rank_posts, resolve_author, scan_posts
from proseprint.tasks.sources import open_known, prepare_detection


def fit_finder(
    posts: Path,
    known: Path,
    background: Path | None,
    author: str | None,
    style_only: bool,
    reading: Reading,
    model: Path,
    cohort: Path,
) -> None:
    reader, pile = Reader(reading), Pile("The corpus", lambda: read_batches(posts))
    source = open_known(
        known, Pile.of(background, reader, "background") if background else None, reader, style_only
    )
    finder, sample = prepare_detection(source, pile, resolve_author(source.known.authors, author))
    for note in reader.notes():
        print(note)
    saved.save(finder, model)
    write_records([sample], cohort)


def scan_pile(posts: Path, model: Path, shard: int, shards: int, scanned: Path) -> None:
    pile = Pile("The corpus", lambda: read_batches(posts, shard=(shard, shards)))
    frames = list(scan_posts(saved.load(model), pile.stream("Scoring")))
    write_frame(pd.concat(frames) if frames else pd.DataFrame(), scanned)


def rank_pile(
    model: Path,
    cohort: Path,
    shards: list[Path],
    reading: Path,
    prior: float | None,
    top: int | None,
    ranking: Path,
    summary: Path,
) -> None:
    scanned = (frame for frame in map(read_frame, shards) if len(frame))
    table = tabulate_detection(
        rank_posts(saved.load(model), read_records(Cohort, cohort)[0], scanned, prior), prior, top
    )
    write_table(table, ranking)
    write_text("\n".join([*table.attrs["summary"], reading.read_text("utf-8")]).strip() + "\n", summary)
