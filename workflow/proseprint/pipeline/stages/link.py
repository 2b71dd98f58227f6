"""The functions behind `rules/link.smk`."""

from pathlib import Path

import pandas as pd

from proseprint.atomic import write_text
from proseprint.corpus.piles import Pile
from proseprint.report.summaries.link import describe_links, tabulate_pairs, tabulate_people
from proseprint.store import read_batches, read_frame, write_frame
from proseprint.tabular import write_table
from proseprint.tasks.link.answer import ScoredPairs, decide_links
from proseprint.tasks.link.shards import merge_shards, score_shards


def link_shards(
    posts: Path, first: int, second: int, shards: int, style_only: bool, accounts: Path, pairs: Path
) -> None:
    scored = score_shards(Pile("The corpus", lambda: read_batches(posts)), {first, second}, shards, style_only)
    scored = scored or ScoredPairs(pd.DataFrame(), pd.DataFrame())
    write_frame(scored.accounts.assign(halved=scored.halved_count, relinked=scored.relinked_count), accounts)
    write_frame(scored.pairs, pairs)


def link_pile(
    accounts: list[Path],
    scored: list[Path],
    reading: Path,
    prior: float | None,
    pairs: Path,
    people: Path,
    summary: Path,
) -> None:
    links = decide_links(
        merge_shards(
            ScoredPairs(table, read_frame(path), table["halved"][0], table["relinked"][0])
            for table, path in zip(map(read_frame, accounts), scored, strict=True)
            if len(table)
        ),
        prior,
    )
    write_table(tabulate_pairs(links, []), pairs)
    write_table(tabulate_people(links), people)
    write_text("\n".join([*describe_links(links, prior), reading.read_text("utf-8")]).strip() + "\n", summary)
