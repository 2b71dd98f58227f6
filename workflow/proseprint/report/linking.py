"""The page of the experiment `link`: the methods side by side, by the size of the accounts and of the pile."""

from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from proseprint.report.canvas import WIDTH, data_uri, legend, palette
from proseprint.report.html import write_page
from proseprint.report.provenance import ExperimentProvenance

TEMPLATE = Path(__file__).with_suffix("") / "page.html"
AXES = {"posts_an_account": "Posts an account", "pile": "Accounts, where all have a twin"}
PANELS = {
    "twin_is_nearest": ("all", "The twin is nearest"),
    "recall_at_precision_90": ("a tenth", "Recall at precision 0.9"),
}


def write_linking(path: Path, rows: pd.DataFrame, provenance: ExperimentProvenance) -> None:
    largest = rows[rows["twins"] == "all"].sort_values(["pile", "posts_an_account"], kind="stable")
    largest = largest.tail(rows["method"].nunique())
    figures = {axis: data_uri(lambda axis=axis: _figure(rows, axis)) for axis in AXES}  # type: ignore[misc]
    write_page(path, TEMPLATE, title=provenance.title, largest=largest, rows=rows, figures=figures, made=provenance)


def _figure(rows: pd.DataFrame, axis: str) -> Figure:
    """The other size is held where most piles have it."""
    [other] = set(AXES) - {axis}
    held = rows.groupby(other)[axis].nunique().idxmax()
    figure, colours = Figure((WIDTH, 3.2), layout="constrained"), palette(rows["method"])
    for axes, (measure, (twins, label)) in zip(figure.subplots(1, 2), PANELS.items(), strict=True):
        own = rows[(rows[other] == held) & (rows["twins"] == twins)].reindex(columns=["method", axis, measure])
        for method, line in own.sort_values(axis).groupby("method"):
            axes.plot(line[axis].astype(str), line[measure], marker="o", color=colours[method], clip_on=False)
        title = f"{twins.capitalize()} have a twin. {AXES[other].partition(',')[0]}: {held:,}"
        axes.set(title=title, xlabel=AXES[axis], ylabel=label, ylim=(0, 1))
    legend(figure, colours)
    return figure
