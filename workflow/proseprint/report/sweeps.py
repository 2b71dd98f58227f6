"""Sweeps: each variant's scores, and how far they are from the first variant's."""

import pandas as pd

from proseprint.evaluation.metrics import mean_interval
from proseprint.report.results import KEY, SWEEP, Results

CHANGE = ["f_change", "f_change_low", "f_change_high"]


def sweeps(results: Results) -> dict[str, pd.DataFrame]:
    """The summary of each sweep, by its name. The change in F is paired by author, so its interval is narrow."""
    rows, authors = (results.swept(name) for name in ("summary", "author_scores"))
    if rows.empty:
        return {}
    runs = [*KEY, "sweep"]
    first = authors[authors["variant"] == authors.groupby(runs)["variant"].transform("first")]
    paired = authors.merge(first[[*runs, "author", "f_score"]], on=[*runs, "author"], suffixes=("", "_first"))
    change = paired["f_score"] - paired["f_score_first"]
    changes = [
        (*run, values.mean(), *mean_interval(values.to_numpy()))
        for run, values in change.groupby([paired[key] for key in (*KEY, *SWEEP)])
    ]
    rows = rows.merge(pd.DataFrame(changes, columns=[*KEY, *SWEEP, *CHANGE]), how="left")
    groups = rows.groupby("sweep", sort=False)
    return {str(name): part.drop(columns="sweep").dropna(axis=1, how="all") for name, part in groups}
