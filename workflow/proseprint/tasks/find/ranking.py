"""Ranking a pile by how likely one known author wrote each post."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from proseprint.calibration.bounds import LN_10
from proseprint.calibration.calibrator import resolve_weights
from proseprint.calibration.detection import Detection, detect_target
from proseprint.calibration.scores import VIEWS, Cohort, PostScores
from proseprint.corpus.names import fold
from proseprint.errors import InputError
from proseprint.tasks.model import Model

COLUMNS = [
    "id",
    "score",
    "log10_lr",
    "flagged",
    "probability",
    "author",
    "note",
    "excerpt",
    "probability_if_present",
]
IN_BACKGROUND = "also in the background, so taken for someone else's"


@dataclass(frozen=True)
class DetectionResult:
    """`posts` is best first, and indexed by row in the pile."""

    model: Model
    posts: pd.DataFrame
    detection: Detection
    negative_count: int  # of the posts that the scores were normalized against


def resolve_author(authors: list[str], author: str | None) -> int:
    if author is None and len(authors) == 1:
        return 0
    author = next((name for name in authors if author not in authors and fold(name) == fold(author or "")), author)
    if author not in authors:
        names = ", ".join(authors[:10]) + ", ..." * (len(authors) > 10)
        wrong = "" if author is None else f"No known author is named {author!r}. "
        raise InputError(f"{wrong}The known posts are by {names}. Say whom to find with --author.")
    return authors.index(author)


def scan_posts(model: Model, batches: Iterable[pa.Table]) -> Iterator[pd.DataFrame]:
    """A row a post, with the scores of a model of one target. Any part of a pile can be scanned apart."""
    for batch in batches:
        posts, scores = model.score_batch(batch)
        yield posts.assign(**dict(zip(VIEWS, scores.values[:, 0].T, strict=True)))


def rank_posts(model: Model, cohort: Cohort, scans: Iterable[pd.DataFrame], prior: float | None) -> DetectionResult:
    """A post is flagged if it is more probably the target's than not."""
    posts = pd.concat(scans, ignore_index=True)
    scored = posts[posts["scored"]]
    values, lengths, post_keys = (
        scored[list(VIEWS)].to_numpy()[:, None],
        scored["length"].to_numpy(),
        scored["key"].to_numpy(),
    )
    count = model.count_non_targets(scored["author"])
    scores = PostScores(values, lengths, post_keys, np.zeros((len(scored), 2)))
    detection = detect_target(cohort, scores, resolve_weights(model.weights), count, prior)
    columns = {
        "score": detection.llrs / LN_10,
        "log10_lr": detection.bounded_llrs / LN_10,
        "probability": detection.probabilities,
        "probability_if_present": detection.probabilities_if_present,
    }
    posts = posts.join(pd.DataFrame(columns, scored.index, dtype=float))
    posts["flagged"] = posts["probability"] > 0.5
    posts.loc[posts["scored"] & posts["key"].isin(model.background_keys), "note"] = IN_BACKGROUND
    other_known = model.known.posts.sum() - model.known.posts[model.targets[0]]
    other_count = 0 if cohort.is_mismatched else len(model.background_keys) + other_known
    negative_count = int(len(cohort.posts.keys) + other_count)
    return DetectionResult(
        model, posts.sort_values("score", ascending=False, kind="stable"), detection, negative_count
    )
