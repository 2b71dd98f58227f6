"""The page for `explore`: the consensus tree, the principal components and Zeta."""

from collections.abc import Sequence
from itertools import cycle, product
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from proseprint.report.canvas import COLOURS, MORE_COLOURS, WIDTH, data_uri
from proseprint.report.cases.page import write_case
from proseprint.report.listing import Listing
from proseprint.report.provenance import Provenance
from proseprint.tasks.explore.exploration import Exploration
from proseprint.tasks.explore.geometry import REPLICATES, Clade

GREY = "#666666"
LABEL_SIZE, MAX_LABEL_LINES = 5.5, 10  # in points, and from its marker
MAX_LABEL, MAX_LEGEND, SHOWN_WORDS = 45, 60, 20


def write_exploration(
    path: Path, result: Exploration, contrast: Sequence[str] | None, provenance: Provenance
) -> None:
    texts = _assign_styles(result.texts)
    distances = result.distances_to_others
    nearest = {"Text": texts.index, "Author": texts["author"].fillna(""), "Words": texts["words"]}
    nearest |= {"Nearest text": distances.idxmin(axis=1), "Distance": distances.min(axis=1)}
    has_plane = len(result.variance) > 1
    write_case(
        path,
        "explore.html",
        result.summary,
        len(result.summary),
        provenance,
        title="How do these texts group by style?",
        replicates=REPLICATES,
        tree=data_uri(lambda: _draw_tree(result.consensus, texts)),
        components=has_plane and data_uri(lambda: _draw_components(result, texts)),
        loadings=has_plane and data_uri(lambda: _draw_loadings(result)),
        zeta=contrast and data_uri(lambda: _draw_zeta(result.zeta, contrast or ())),
        texts=Listing("texts", pd.DataFrame(nearest).reset_index(drop=True)),
    )


def _assign_styles(texts: pd.DataFrame) -> pd.DataFrame:
    """Colours repeat after 14 authors, and then the markers differ."""
    styles = cycle(product("os^Dv", [*COLOURS[:6], *MORE_COLOURS]))
    by_author = dict(zip(texts["author"].dropna().unique(), styles, strict=False))
    markers, colours = zip(
        *(by_author.get(author, ("o", GREY)) for author in texts["author"].fillna("")), strict=True
    )
    labels = texts.index.map(
        lambda name: name if len(name) <= MAX_LABEL else f"{name[: MAX_LABEL - 13]}…{name[-12:]}"
    )
    return texts.assign(marker=markers, colour=colours, label=labels.where(~labels.duplicated(False), texts.index))


def _draw_markers(axes: Axes, points: np.ndarray, texts: pd.DataFrame) -> None:
    for marker, rows in texts.groupby("marker").indices.items():
        colours = texts["colour"].iloc[rows].tolist()
        axes.scatter(points[rows, 0], points[rows, 1], 18, colours, marker=marker, zorder=3, clip_on=False)


def _draw_tree(root: Clade, texts: pd.DataFrame) -> Figure:
    figure = Figure((WIDTH, 0.4 + 0.16 * len(texts)))
    axes, points, lines = figure.add_axes((0.02, 0, 0.53, 1)), np.zeros((len(texts), 2)), []
    positions = iter(range(len(texts)))

    def place_node(node: Clade | int) -> tuple[float, float]:
        """Leaves stand at x = 0, and a clade one step left of its deepest child."""
        if isinstance(node, int):
            points[node, 1] = next(positions)
            return 0, points[node, 1]
        children = [place_node(child) for child in node.children]
        x, y = min(x for x, _ in children) - 1, (children[0][1] + children[-1][1]) / 2
        lines.extend([[(x, children[0][1]), (x, children[-1][1])], *([(x, own[1]), own] for own in children)])
        if node is not root:
            axes.annotate(
                str(node.support), (x, y), (-2, 2), textcoords="offset points", size=7, ha="right", color=GREY
            )
        return x, y

    left, _ = place_node(root)
    axes.add_collection(LineCollection(lines, color=GREY, lw=0.8))
    _draw_markers(axes, points, texts)
    for point, own in zip(points, texts.fillna({"author": ""}).itertuples(), strict=True):
        label = own.label if own.author.lower() in own.label.lower() else f"{own.label} ({own.author[:MAX_LABEL]})"
        axes.annotate(
            label, (point[0], point[1]), (7, 0), textcoords="offset points", size=8, va="center", color=own.colour
        )
    axes.set(xlim=(left - 0.1, 0), ylim=(len(texts), -1))
    axes.set_axis_off()
    return figure


def _make_plane(result: Exploration, height: float) -> tuple[Figure, Axes]:
    figure = Figure((WIDTH, height), layout="constrained")
    first, second = (
        f"{name} ({share:.1%} of the variance)" for name, share in result.variance["share"][:2].items()
    )
    return figure, figure.add_subplot(xlabel=first, ylabel=second, xmargin=0.12)


def _draw_components(result: Exploration, texts: pd.DataFrame) -> Figure:
    authors = texts.dropna(subset="author").drop_duplicates("author")[:MAX_LEGEND]
    figure, axes = _make_plane(result, 7.5 + len(authors) / 20)
    _draw_markers(axes, points := result.components.to_numpy()[:, :2], texts)
    labels = [label.rpartition("/")[2].removesuffix(".txt") for label in texts["label"]]  # colour shows the author
    centres = _position_labels(points, labels, *figure.get_size_inches() * 72 * 0.8)
    axes.add_collection(
        LineCollection(list(np.stack([points, centres], axis=1)), colors="#cccccc", lw=0.3, zorder=0)
    )
    for label, centre, colour in zip(labels, centres, texts["colour"], strict=True):
        axes.annotate(label, centre, size=LABEL_SIZE, ha="center", va="center", color=colour, in_layout=False)
    if len(authors):
        handles = [Line2D([], [], marker=own.marker, ls="", color=own.colour) for own in authors.itertuples()]
        names = authors["author"].str[:25].tolist()
        figure.legend(handles, names, loc="outside upper center", ncols=4, fontsize=8, handlelength=1)
    return figure


def _position_labels(points: np.ndarray, labels: list[str], width: float, height: float) -> np.ndarray:
    """Move each label up or down to the nearest free line. `width` and `height` are the axes', in points."""
    font = np.ptp(points, axis=0) / [width, height] * LABEL_SIZE
    half_widths, centres = 0.3 * font[0] * np.array(list(map(len, labels))), points.copy()
    offsets = 1.2 * font[1] * np.outer(np.arange(1, MAX_LABEL_LINES), [1, -1]).ravel()
    for row, (x, y) in enumerate(points):
        gaps = np.abs(points[:, 0] - x) - half_widths[row]
        taken = np.append(centres[:row][gaps[:row] < half_widths[:row], 1], points[gaps < 0, 1])
        overlaps = (np.abs(taken - (y + offsets[:, None])) < 1.1 * font[1]).sum(axis=1)
        centres[row, 1] += offsets[overlaps.argmin()]
    return centres


def _draw_loadings(result: Exploration) -> Figure:
    figure, axes = _make_plane(result, 6)
    loadings = result.loadings.iloc[:, :2]
    axes.scatter(loadings["PC1"], loadings["PC2"], 4, "#bbbbbb")
    labelled, label_size = np.zeros((0, 2)), np.ptp(loadings.to_numpy(), axis=0) * [0.06, 0.025]
    for word in np.square(loadings).sum(axis=1).nlargest(5 * SHOWN_WORDS).index:
        point = loadings.loc[word].to_numpy()
        if not (np.abs(labelled - point) < label_size).all(axis=1).any():  # it would cover a weightier word
            axes.text(point[0], point[1], word, size=8, ha="center", va="center")
            labelled = np.vstack([labelled, point])
    return figure


def _draw_zeta(zeta: pd.DataFrame, names: Sequence[str]) -> Figure:
    figure = Figure((WIDTH, 4.5), layout="constrained")
    for axes, sign, name, colour in zip(figure.subplots(1, 2, sharex=True), (1, -1), names, COLOURS, strict=False):
        top = zeta[::sign][:SHOWN_WORDS]
        axes.barh(
            range(len(top)), (sign * top["zeta"]).clip(lower=0), color=colour, tick_label=top["word"].tolist()
        )
        axes.set(title=f"Preferred by {str(name)[:MAX_LABEL]}", xlabel="Difference in the share of segments")
        axes.invert_yaxis()
        axes.grid(False, axis="y")
    return figure
