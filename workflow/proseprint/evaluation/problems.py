"""Assessing a data set of separate problems: each apart, and then their means, as PAN does."""

import posixpath
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

import pandas as pd

from proseprint.evaluation.assessment import assess
from proseprint.evaluation.metrics import mean_interval
from proseprint.evaluation.outcome import Outcome

WITH_INTERVALS = ("macro_f1", "accuracy", "precision", "recall", "f_score", "average_precision")


def assess_problems(outcome: Outcome, subsets: Mapping[str, str]) -> Iterator[tuple[str, dict[str, pd.DataFrame]]]:
    """The tables of each folder of problems, and a summary of each subset. The intervals are over problems."""
    each = {name: assess(part, "attribute") for name, part in outcome.problems()}
    for folder in dict.fromkeys(map(posixpath.dirname, each)):
        own = {name: tables for name, tables in each.items() if posixpath.dirname(name) == folder}
        yield folder, {"answers": _joined(own, "answers")} | _summaries(own)
    for subset, pattern in subsets.items():
        own = {name: tables for name, tables in each.items() if PurePosixPath(name).match(pattern)}
        yield subset, {name: table for name, table in _summaries(own).items() if name == "summary"}


def _joined(problems: Mapping[str, Mapping[str, pd.DataFrame]], table: str) -> pd.DataFrame:
    return pd.concat([tables[table].assign(problem=name) for name, tables in problems.items()], ignore_index=True)


def _summaries(problems: Mapping[str, Mapping[str, pd.DataFrame]]) -> dict[str, pd.DataFrame]:
    """Nothing where the ground truth is kept back."""
    if not (problems := {name: tables for name, tables in problems.items() if "summary" in tables}):
        return {}
    rows = _joined(problems, "summary")
    rows = rows[["problem", *(name for name in rows if not name.endswith(("_low", "_high")) and name != "problem")]]
    summary = rows.drop(columns="problem").mean().to_dict() | {"problems": len(rows)}
    summary |= {name: rows[name].sum() for name in ("authors", "authors_with_zero_f")}
    for name in WITH_INTERVALS:
        summary[f"{name}_low"], summary[f"{name}_high"] = mean_interval(rows[name].to_numpy())
    return {
        "summary": pd.DataFrame([summary]),
        "problems": rows,
        "author_scores": _joined(problems, "author_scores").drop(columns="problem"),
    }
