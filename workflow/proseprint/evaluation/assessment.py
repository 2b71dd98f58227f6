"""From the scores of one run to its tables."""

from typing import Literal

import numpy as np
import pandas as pd

from proseprint.evaluation.attribution import attribution_measures
from proseprint.evaluation.likelihood import calibration
from proseprint.evaluation.metrics import RECALLS, Ranking, mean_interval, precision_recall_f
from proseprint.evaluation.outcome import Outcome

# To find is to flag posts for each target apart. To attribute is to give each post one author, or none.
TaskName = Literal["find", "attribute"]
LENGTHS = (0, 50, 100, 200, 500, 1000, 2000)  # characters, at which each band of posts starts
MEANS = ("precision", "recall", "f_score", "average_precision")


def assess(outcome: Outcome, task: TaskName) -> dict[str, pd.DataFrame]:
    """The run's rows of each table, by the table's name. Only targets with test posts can be assessed."""
    tables = {}
    rows = np.arange(len(outcome.targets))[:, None]
    if task == "attribute":
        names = np.append(outcome.targets["author"].to_numpy(object), "")
        tables["answers"] = outcome.posts[["id"]].assign(author=names[outcome.truth], answer=names[outcome.answers])
    if (outcome.truth < 0).all():
        return tables
    own = outcome.truth == rows
    flagged = outcome.answers == rows if task == "attribute" else outcome.scores > 0
    tested = np.flatnonzero(own.any(axis=1))
    rankings = [Ranking.of(outcome.scores[target], own[target]) for target in tested]
    hits, relevant = (flagged & own).sum(axis=1), own.sum(axis=1)
    authors = outcome.targets[["author", "train_posts"]].assign(
        test_posts=relevant, **precision_recall_f(hits, flagged.sum(axis=1), relevant)
    )
    authors = authors.join(outcome.targets.drop(columns=["author", "train_posts"])).iloc[tested]
    authors["average_precision"] = [ranking.average_precision for ranking in rankings]
    authors["posts_read_per_find"] = [ranking.posts_read_per_find for ranking in rankings]
    curve = np.mean([ranking.precision_at(RECALLS) for ranking in rankings], axis=0)
    summary = _summarise(authors)
    if "log10_lr_offset" in outcome.targets:
        measures, tables["reliability"] = calibration(
            outcome.scores + outcome.targets[["log10_lr_offset"]].to_numpy(np.float32), own
        )
        summary |= measures
    if task == "attribute":
        summary |= attribution_measures(outcome.truth, outcome.answers)
        summary["accuracy_low"], summary["accuracy_high"] = mean_interval(outcome.truth == outcome.answers)
        if outcome.posts["round"].nunique() > 1:
            tables["folds"] = pd.DataFrame(
                {"fold": number} | attribution_measures(outcome.truth[posts], outcome.answers[posts])
                for number, posts in outcome.posts.groupby("round").indices.items()
            )
    return tables | {
        "summary": pd.DataFrame([summary]),
        "author_scores": authors,
        "lengths": _by_length(outcome.posts["characters"].to_numpy(), flagged, own),
        "precision_recall": pd.DataFrame({"recall": RECALLS, "precision": curve}),
    }


def _by_length(characters: np.ndarray, flagged: np.ndarray, own: np.ndarray) -> pd.DataFrame:
    """Mean F among the test posts of each band, over the authors who have some there."""
    bands, rows = np.digitize(characters, LENGTHS[1:]), []
    for band in np.unique(bands[own.any(axis=0)]):
        said, true = flagged[:, bands == band], own[:, bands == band]
        scores = precision_recall_f((said & true).sum(axis=1), said.sum(axis=1), true.sum(axis=1))
        f_scores = scores["f_score"][true.any(axis=1)]
        rows.append((LENGTHS[band], true.shape[1], len(f_scores), f_scores.mean(), *mean_interval(f_scores)))
    columns = ["from_characters", "posts", "authors", "f_score", "f_score_low", "f_score_high"]
    return pd.DataFrame(rows, columns=columns)


def _summarise(authors: pd.DataFrame) -> dict[str, float]:
    row: dict[str, float] = {"authors": len(authors), **{name: authors[name].mean() for name in MEANS}}
    row["posts_read_per_find"] = authors["posts_read_per_find"].median()
    row["authors_with_zero_f"] = (authors["f_score"] == 0).sum()
    for name in MEANS:
        row[f"{name}_low"], row[f"{name}_high"] = mean_interval(authors[name].to_numpy())
    return row
