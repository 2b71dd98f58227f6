"""The plots, each from a table to a Matplotlib figure."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator, NullFormatter

from proseprint.report.canvas import COLOURS, WIDTH, legend, palette, panels

MEASURES = {
    "accuracy": "Accuracy",
    "macro_f1": "Macro F1",
    "f_score": "Mean F-score",
    "average_precision": "Mean average precision",
}


def _dots(axes: Axes, rows: pd.DataFrame, by: str, columns: list[str], colours: dict[str, str]) -> pd.Series:
    """A line for each value of `by`, with a dot and an interval for each model. Returns the dots' heights."""
    place, names = pd.factorize(rows[by])
    groups = rows.groupby(by)
    y = place + 0.16 * (groups.cumcount() - (groups["model"].transform("size") - 1) / 2)
    value, low, high = (rows[column] for column in columns)
    shades = rows["model"].map(colours).tolist()
    axes.hlines(y, low, high, shades)
    axes.scatter(value, y, 22, shades, zorder=3, clip_on=False)
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.4, -0.6)
    return y


def _lines(axes: Axes, rows: pd.DataFrame, by: str, columns: list[str], colours: dict[str, str]) -> None:
    """Equal steps for the values of `by`, numbers first, and for each model a line within its intervals."""
    rows = rows.sort_values(by, key=lambda names: pd.to_numeric(names, errors="coerce"), kind="stable")
    names = pd.Index(rows[by].unique())
    for model, line in rows.groupby("model", sort=False):
        x, (value, low, high) = names.get_indexer(line[by]), (line[column] for column in columns)
        axes.plot(x, value, marker="o", markersize=4, color=colours[model], clip_on=False)
        axes.fill_between(x, low, high, color=colours[model], alpha=0.15, linewidth=0)
    axes.set_xticks(range(len(names)), names)
    axes.set_ylim(0, 1)


def _ends(measure: str) -> list[str]:
    return [measure, f"{measure}_low", f"{measure}_high"]


def sweep(rows: pd.DataFrame, axis: str | None) -> Figure:
    """For each split, the score that it is judged by beside average precision, which needs no threshold."""
    several = rows.groupby("model")["feature"].transform("nunique") > 1
    rows = rows.assign(model=rows["model"].where(~several, rows["model"] + ", " + rows["feature"]))
    colours, splits = palette(rows["model"]), rows.groupby(["dataset", "protocol"], sort=False)
    height = 2.8 if axis else 1.2 + 0.3 * max(rows["variant"].nunique(), 3)
    figure = Figure((WIDTH, height * len(splits) + 0.5), layout="constrained")
    grid = figure.subplots(len(splits), 2, sharex="col" if not axis else False, sharey="row", squeeze=False)
    for (split, part), pair in zip(splits, grid, strict=True):
        pair[0].set_title(", ".join(split))
        for axes, measure in zip(pair, (part["measure"].iloc[0], "average_precision"), strict=True):
            (_lines if axis else _dots)(axes, part, "variant", _ends(measure), colours)
            axes.tick_params(labelbottom=True)
            axes.set(xlabel=axis or MEASURES[measure], ylabel=MEASURES[measure] if axis else None)
    legend(figure, colours)
    return figure


def _plot_intervals(rows: pd.DataFrame, by: str, measure: str, **style: Any) -> Figure:
    """A panel for each split, with `measure` and its interval against `by`."""
    colours = palette(rows["model"])
    figure, filled = panels(rows, 2.8)
    for axes, part in filled:
        _lines(axes, part, by, _ends(measure), colours)
        axes.set(**style)
    legend(figure, colours)
    return figure


def plot_lengths(bands: pd.DataFrame) -> Figure:
    xlabel = "Characters in the post, at least"
    return _plot_intervals(bands, "from_characters", "f_score", xlabel=xlabel, ylabel=MEASURES["f_score"])


def comparisons(rows: pd.DataFrame) -> Figure:
    rows = rows.assign(model=rows["method"], protocol="cut in two")
    return _plot_intervals(rows, "posts_a_side", "auc", xlabel="Posts a side", ylabel="AUC", ylim=(0.4, 1))


def degradation(titled: Mapping[str, pd.DataFrame]) -> Figure:
    """A panel of unmasking's curves for each title."""
    figure = Figure((WIDTH, 3.3), layout="constrained")
    for place, (title, bands) in enumerate(titled.items(), 1):
        axes = figure.add_subplot(1, len(titled), place, title=title, xlabel="Round", ylabel="Accuracy")
        colours = palette(bands["kind"])
        rows = bands.reindex(columns=["kind", "round", *_ends("accuracy")]).rename(columns={"kind": "model"})
        _lines(axes, rows, "round", _ends("accuracy"), colours)
    legend(figure, colours)
    return figure


def means(summary: pd.DataFrame, measure: str) -> Figure:
    """Each run's mean with its interval, the published figure as a cross and the baseline as a line."""
    summary = summary.reindex(columns=summary.columns.union([f"published_{measure}"]))
    models = summary[summary["model"] != "baseline"]
    colours = palette(models["model"])
    figure, filled = panels(summary, 1.2 + (0.2 + 0.05 * len(colours)) * max(models["feature"].nunique(), 2))
    for axes, part in filled:
        for level in part[part["model"] == "baseline"][measure]:
            axes.axvline(level, color="#777777", ls=":")
        part = part[part["model"] != "baseline"]
        y = _dots(axes, part, "feature", _ends(measure), colours)
        axes.scatter(
            part[f"published_{measure}"], y, 26, "black", marker="x", linewidths=0.9, zorder=4, clip_on=False
        )
        axes.set(xlim=(0, 1), xlabel=MEASURES[measure])
    extra = []
    if len(models) < len(summary):
        extra.append(Line2D([], [], color="#777777", ls=":", label="baseline"))
    if summary[f"published_{measure}"].notna().any():
        extra.append(Line2D([], [], color="black", marker="x", ls="", label="published"))
    legend(figure, colours, *extra)
    return figure


def author_scores(authors: pd.DataFrame, title: str) -> Figure:
    """The thesis's Figures 3-8: F over authors, and F against each author's share of the training posts."""
    figure = Figure((WIDTH, 3.2), layout="constrained")
    figure.suptitle(title, x=0.01, ha="left", size=11)
    left, right = figure.subplots(1, 2)
    left.hist(authors["f_score"], np.linspace(0, 1, 21), color=COLOURS[0], edgecolor="white")
    mean = authors["f_score"].mean()
    left.axvline(mean, color=COLOURS[1], label=f"mean {mean:.3f}")
    left.set(xlim=(0, 1), xlabel="F-score", ylabel="Authors")
    left.yaxis.set_major_locator(MaxNLocator(integer=True))
    left.legend()
    share = 100 * authors["train_posts"] / authors["train_posts"].sum()
    size = 22 if len(authors) <= 100 else 8
    right.scatter(share, authors["f_score"], size, COLOURS[0], alpha=0.7, linewidths=0)
    right.set(ylim=(-0.03, 1.03), xlabel="Share of the training posts (%)", ylabel="F-score")
    if share.max() > 30 * share.min():
        right.set_xscale("log")
        right.xaxis.set(major_formatter="{x:g}", minor_formatter=NullFormatter())
    return figure


def _curves(rows: pd.DataFrame, x: str, y: str, **style: Any) -> Figure:
    colours = palette(rows["model"])
    figure, filled = panels(rows, 2.8)
    for axes, part in filled:
        for model, curve in part.groupby("model", sort=False):
            axes.plot(curve[x], curve[y], color=colours[model], clip_on=False, marker="o" * (len(curve) == 1))
        axes.set(**style)
    legend(figure, colours)
    return figure


def precision_recall(curves: pd.DataFrame) -> Figure:
    return _curves(
        curves, "recall", "precision", xlim=(0, 1), ylim=(0, 1), xlabel="Recall", ylabel="Mean precision"
    )


def reliability(bands: pd.DataFrame) -> Figure:
    figure = _curves(
        bands, "stated_log10_lr", "observed_log10_lr", xlabel="Stated log10 LR", ylabel="Observed log10 LR"
    )
    for axes in figure.axes:
        axes.axline((0, 0), slope=1, color="#777777", ls=":")
    return figure


def confusion(counts: pd.DataFrame, title: str) -> Figure:
    sizes = counts.groupby("author")["posts"].sum().sort_values(ascending=False, kind="stable")
    names = sorted(dict.fromkeys([*sizes.index, *counts["answer"]]), key=lambda name: name == "")
    matrix = counts.pivot(index="author", columns="answer", values="posts").div(sizes, axis=0)
    figure = Figure((WIDTH, 5), layout="constrained")
    axes = figure.add_subplot(title=title, xlabel="Answer", ylabel="Author")
    image = axes.imshow(matrix.reindex(index=names, columns=names).fillna(0), cmap="Blues", vmin=0, vmax=1)
    figure.colorbar(image, label="Share of the author's posts")
    labelled = [k for k, name in enumerate(names) if len(names) <= 30 or not name]
    labels = [names[k][:16] or "none of them" for k in labelled]
    axes.set_xticks(labelled, labels, rotation=90, size=7)
    axes.set_yticks(labelled, labels, size=7)
    axes.grid(False)
    return figure
