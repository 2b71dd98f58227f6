"""The functions behind `rules/scorecard.smk`."""

import json
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, Literal

import numpy as np

from proseprint.atomic import write_text
from proseprint.datasets.simulated_accounts import (
    AccountCase,
    draw_comparison,
    draw_grouped_accounts,
    draw_mismatched_comparison,
    draw_natural_accounts,
    draw_random_accounts,
    list_standard_accounts,
)
from proseprint.datasets.simulated_cases import (
    LARGE_QUERY_POSTS,
    draw_large_case,
    draw_random_case,
    draw_standard_case,
)
from proseprint.datasets.simulated_documents import draw_documents
from proseprint.datasets.sources import Source, prepare_posts
from proseprint.errors import about
from proseprint.evaluation.account_scores import AccountScores, score_accounts
from proseprint.evaluation.case_scores import CaseScores, score_case, score_large_case
from proseprint.evaluation.cross_fitting import QUESTIONS, fit_weights
from proseprint.evaluation.pair_scorecard import PAIR_QUESTIONS, measure_pair_scorecard
from proseprint.evaluation.scorecard import measure_scorecard
from proseprint.report.scorecard import write_scorecard
from proseprint.store import read_frame, read_records, write_records
from proseprint.tabular import write_table

# The number of cases of each kind, as a share of `random_count`.
ACCOUNT_DRAWS: dict[Callable[..., AccountCase], float] = {
    draw_random_accounts: 1,
    draw_comparison: 2,
    draw_grouped_accounts: 1 / 2,
    draw_documents: 1 / 4,
    draw_natural_accounts: 3 / 16,
}
MISMATCHED_SHARE = 1 / 4


def score_cases(
    posts: Path,
    name: str,
    kind: Literal["standard", "random", "large"],
    source: Source,
    count: int,
    targets: int,
    seed: int,
    scores: Path,
) -> None:
    prepared, records = prepare_posts(read_frame(posts), source), list[CaseScores]()
    with about(f"Corpus {name}"):
        for index in range(count):
            rng = np.random.default_rng([seed, index, *(name.encode() if kind != "standard" else [])])
            if kind == "standard":
                records += score_case(draw_standard_case(prepared, source.known_posts, targets, rng))
            elif kind == "random":
                records += score_case(draw_random_case(prepared, source.known_posts, rng))
            elif prepared["population"].value_counts().max() > LARGE_QUERY_POSTS[0]:
                records += score_large_case(draw_large_case(prepared, source.known_posts, rng))
    write_records([replace(record, kind=kind) for record in records], scores)


def score_account_cases(
    posts: Path,
    name: str,
    source: Source,
    other_posts: Path,
    other_source: Source,
    random_count: int,
    standard_count: int,
    targets: int,
    seed: int,
    scores: Path,
) -> None:
    prepared, size = prepare_posts(read_frame(posts), source), source.known_posts
    draw_mismatched = partial(draw_mismatched_comparison, prepare_posts(read_frame(other_posts), other_source))

    def generate_cases() -> Iterator[AccountCase]:
        for draw, share in (ACCOUNT_DRAWS | {draw_mismatched: MISMATCHED_SHARE}).items():
            for index in range(math.ceil(share * random_count)):
                yield draw(prepared, size, np.random.default_rng([seed, index, *name.encode()]))
        for index in range(standard_count):
            yield from list_standard_accounts(
                draw_standard_case(prepared, size, targets, np.random.default_rng([seed, index]))
            )

    with about(f"Corpus {name}"):
        write_records(chain.from_iterable(map(score_accounts, generate_cases())), scores)


def fit_calibrator(
    scores: list[Path],
    account_scores: list[Path],
    config: dict[str, Any],
    checksum: str,
    versions: dict[str, str],
    weights: Path,
    table: Path,
    page: Path,
) -> None:
    cases, accounts = _read_by_corpus(CaseScores, scores), _read_by_corpus(AccountScores, account_scores)
    fitted, held_out = fit_weights(cases, QUESTIONS)
    pair_fitted, pair_held_out = fit_weights(accounts, PAIR_QUESTIONS)
    rows = measure_scorecard(cases, held_out).merge(measure_pair_scorecard(accounts, pair_held_out))
    fitted |= pair_fitted
    write_text(json.dumps(fitted, indent=2) + "\n", weights)
    write_table(rows, table)
    write_scorecard(page, rows, fitted, config, checksum, versions)


def _read_by_corpus[Record](kind: type[Record], paths: list[Path]) -> dict[str, list[Record]]:
    records = defaultdict[str, list[Record]](list)
    for path in paths:
        records[path.name.partition(".")[0]] += read_records(kind, path)
    return records
