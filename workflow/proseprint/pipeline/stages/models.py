"""The functions behind `rules/models.smk`."""

from functools import partial
from itertools import groupby
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import numpy as np
import pyarrow as pa
from pydantic import TypeAdapter

from proseprint.errors import about
from proseprint.store import read_frame, read_table, write_table, write_tables
lazy from proseprint.evaluation.assessment import TaskName, assess
lazy from proseprint.evaluation.comparisons import assess_comparisons
lazy from proseprint.evaluation.decisions import decide
lazy from proseprint.evaluation.outcome import Outcome
lazy from proseprint.evaluation.problems import assess_problems
lazy from proseprint.evaluation.scoring import Round, score_shard
lazy from proseprint.features.counts import Counts, load_counts
lazy from proseprint.scorers.base import Sample, Scores, Task


def score_posts(
    manifest: Path,
    matrices: list[Path],
    vocabularies: list[Path],
    model: str,
    settings: dict[str, Any],
    seed: int,
    shard: int,
    shards: int,
    scores: Path,
) -> None:
    """For a scorer of the papers, on cached counts."""
    scorer = TypeAdapter(resolve_name(model)).validate_python(settings)
    blocks = [load_counts(matrix) for matrix in matrices]
    lists = (read_table(path, ["tokens"])["tokens"].combine_chunks() for path in vocabularies)
    tokens = [terms.flatten().to_numpy().reshape(-1, terms.type.list_size) for terms in lists]

    def score(one: Round) -> Scores:
        if scorer.needs_background:
            one.require_others()
        posts = Sample(Counts(blocks, np.arange(len(one.authors))), one.authors, one.groups)
        training, test = posts.take(one.training), posts.take(one.test)
        task = Task(
            training, one.targets, seed, bool(one.open_set.any()), test if scorer.is_oracle else None, tokens
        )
        return scorer.fit(task)(test.counts)

    write_table(score_shard(score, read_frame(manifest), shard, shards), scores)


def score_texts(manifest: Path, texts: Path, model: str, settings: dict[str, Any], seed: int, scores: Path) -> None:
    """For a scorer that is calibrated, which cuts and counts the texts as the commands do."""
    scorer = TypeAdapter(resolve_name(model)).validate_python(settings)
    score = partial(decide, scorer, read_table(texts, ["text"])["text"].to_pylist(), seed)
    write_table(score_shard(score, read_frame(manifest)), scores)


def assess_scores(
    manifest: Path,
    shards: list[Path],
    runs: list[dict[str, str]],
    task: TaskName,
    view: str,
    subsets: dict[str, str],
    assessment: Path,
) -> None:
    """`shards` has one directory for each of `runs`, in their order."""
    posts, content = read_frame(manifest), []
    for run, (_, paths) in zip(runs, groupby(shards, lambda path: path.parent), strict=True):
        outcome = Outcome.of(posts, pa.concat_tables(map(read_table, paths), promote_options="default"), view)
        if "problem" in outcome.posts:
            parts = assess_problems(outcome, subsets)
        else:
            parts = ((name, assess(part, task)) for name, part in outcome.parts())
        content += [
            (name, {**run, "dataset": part or run["dataset"]}, table)
            for part, tables in parts
            for name, table in tables.items()
        ]
    write_tables(content, assessment)


def compare_halves(dataset: Path, name: str, method: str, posts: int, seed: int, assessment: Path) -> None:
    with about(f"Data set {name}"):
        tables = assess_comparisons(read_table(dataset), method, posts, seed)
    run = {"dataset": name, "method": method, "posts_a_side": posts, "sweep": "", "variant": ""}
    write_tables(((kind, run, table) for kind, table in tables.items()), assessment)
