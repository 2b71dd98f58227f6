"""Which figures an experiment gets, and their files."""

import json
from collections.abc import Iterator, Mapping
from itertools import chain
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from proseprint.atomic import atomic, write_text
from proseprint.report import plots
from proseprint.report.canvas import STYLE
from proseprint.report.results import KEY, Results, judged
from proseprint.report.sweeps import sweeps

THESIS_FIGURES = {
    ("ds1", "thesis", "nb", "char2"): 3,
    ("ds2", "thesis", "nb", "char3"): 4,
    ("ds3", "thesis", "nb", "char3"): 5,
    ("ds4", "thesis", "nb", "char3"): 6,
    ("ds3", "thesis20", "svm_oracle", "char3"): 7,
    ("ds3", "thesis20", "svm_oracle", "char4"): 8,
}
Drawn = Iterator[tuple[str, str, Figure]]  # name, caption, figure


def save_figures(results: Results, axes: Mapping[str, str | None], folder: Path) -> None:
    """Write each figure as PNG and SVG, and their captions in order to `captions.json`. `axes` is by sweep."""
    captions = {}
    with matplotlib.rc_context(STYLE):
        parts = (
            _comparisons(results),
            _overview(results),
            _sweeps(results, axes),
            _by_author(results),
            _confusions(results),
        )
        for name, caption, figure in chain(*parts):
            captions[name] = caption
            for suffix, metadata in (("png", {}), ("svg", {"Date": None})):
                with atomic(folder / f"{name}.{suffix}") as scratch:
                    figure.savefig(scratch, dpi=150, metadata=metadata)
    write_text(json.dumps(captions, indent=1), folder / "captions.json")


def _comparisons(results: Results) -> Drawn:
    if len(results.comparisons):
        caption = "How often a pair by one person outscores a pair by two, with a 95% interval over authors."
        yield "overview_comparisons", caption, plots.comparisons(results.comparisons)
    if len(bands := results.table("degradation")):
        largest = bands[bands["posts_a_side"] == bands.groupby("dataset")["posts_a_side"].transform("max")]
        titled = {
            "{}, {} posts a side".format(*key): rows for key, rows in largest.groupby(["dataset", "posts_a_side"])
        }
        caption = "Unmasking's mean curves. Each band holds eight pairs in ten."
        yield "overview_degradation", caption, plots.degradation(titled)


def _overview(results: Results) -> Drawn:
    for measure, units in (("accuracy", "posts"), ("macro_f1", "problems"), ("f_score", "authors")):
        if len(rows := results.summary[results.measures == measure]):
            caption = f"{plots.MEASURES[measure]}. Bars are 95% bootstrap intervals over {units}."
            yield f"overview_{measure}", caption, plots.means(rows, measure)
    curves = results.best.query("authors > 1")[KEY].merge(results.table("precision_recall"))
    if len(curves):
        caption = "Precision against recall, averaged over authors, for each model's highest-scoring feature."
        yield "precision_recall", caption, plots.precision_recall(curves)
    reliability = results.table("reliability").merge(results.best.query("authors > 1")[KEY])
    if len(reliability):
        caption = (
            "Stated against observed likelihood ratios on test posts. On the diagonal, they mean what they say."
        )
        yield "reliability", caption, plots.reliability(reliability)
    if len(bands := results.best.query("authors > 1")[KEY].merge(results.table("lengths"))):
        caption = "Mean F among test posts of like length, with its 95% interval, for the same features."
        yield "lengths", caption, plots.plot_lengths(bands)


def _sweeps(results: Results, axes: Mapping[str, str | None]) -> Drawn:
    for name, rows in sweeps(results).items():
        yield (
            f"sweep.{name}",
            "Each variant, with its 95% bootstrap interval.",
            plots.sweep(judged(rows), axes[name]),
        )


def _by_author(results: Results) -> Drawn:
    runs = set(results.summary[KEY].itertuples(index=False, name=None))
    numbered = {run: n for run, n in THESIS_FIGURES.items() if run in runs and results.paper == "dreier2009"}
    covered = {run[:3] for run in numbered}
    finders = results.best.query("measure == 'f_score' and authors > 1")
    others = [run for run in finders[KEY].itertuples(index=False, name=None) if run[:3] not in covered]
    for run in (*numbered, *others):
        title = "{}, {}: {} on {}".format(*run)
        name, caption = ".".join(run), f"{title}. F-score by author."
        if run in numbered:
            name, caption = f"figure_{numbered[run]}", f"Figure {numbered[run]}. {caption}"
        yield name, caption, plots.author_scores(results.authors(*run), title)


def _confusions(results: Results) -> Drawn:
    for run, counts in (
        results.best.query("measure == 'accuracy'")[KEY].merge(results.confusion).groupby(KEY, sort=False)
    ):
        title = "{}, {}: {} on {}".format(*run)
        caption = f"{title}. The share of each author's posts that got each answer, with the most prolific first."
        yield f"confusion.{'.'.join(run)}", caption, plots.confusion(counts, title)
