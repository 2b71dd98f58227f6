"""The tables of Dreier 2009, with its figures beside ours."""

from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np
import pandas as pd

from proseprint.evaluation.published import beside, published
from proseprint.report.results import KEY, Results, Table, where

theirs = partial(published, "dreier2009")
SCORES = ["precision", "recall", "f_score"]
IMBALANCED_MODELS = ("nb", "svm")  # the thesis has Tables 9 and 13 for the first only
IMBALANCES = {"10 to 1": ("ds1", "ds2"), "100 to 1": ("ds3", "ds3"), "1000 to 1": ("ds4", "ds4")}
# Table: the fewest and most training posts, and how many authors the thesis read.
BANDS = {14: (0, 49, 10), 15: (50, 100, 5), 16: (101, np.inf, 5)}


def tables(results: Results) -> Iterator[Table]:
    for part in (_screening, _datasets, _means, _zeros, _example, _distinctive, _imbalance, _authors):
        for number, caption, frame in part(results):
            yield Table(f"table_{number:02}", f"Table {number}. {caption}", frame)


Parts = Iterator[tuple[int, str, pd.DataFrame]]


def _trigrams(results: Results, dataset: str, model: str = "nb") -> pd.DataFrame:
    """The run behind every per-author table of the thesis."""
    return results.authors(dataset, "thesis", model, "char3")


def _screening(results: Results) -> Parts:
    columns = ["author", "category", "posts", "days", "mean_posts_per_day", "max_posts_in_a_day", "passed"]
    for number, kind in ((1, "several writers"), (2, "one writer")):
        blogs = where(theirs("inspected_blogs"), table=number).drop(columns="table")
        frame = beside(results.screened_authors[columns], blogs, ["author"], "inner")
        yield number, f"Blogs in which the thesis found {kind}.", frame
    yield (
        3,
        "Blogs by signature category and post frequency.",
        results.screening.drop(columns=["blogs_passed", "posts_passed"]),
    )


def _datasets(results: Results) -> Parts:
    rows = []
    for (dataset, protocol), posts in results.splits.items():
        if protocol == "thesis":
            sizes, train = posts["author"].value_counts(), where(posts, side="train")["author"].value_counts()
            percent = 100 * train / train.sum()
            sized = len(sizes), sizes.min(), sizes.max()
            rows.append((dataset, *sized, train.min(), train.max(), train.sum(), percent.min(), percent.max()))
    figures = theirs("datasets")
    ours = pd.DataFrame(rows, columns=figures.columns)
    for number, caption, columns in (
        (4, "The authors of data sets 1-4.", figures.columns[1:4]),
        (8, "Each author's share of the training posts.", figures.columns[4:]),
    ):
        shown = ["dataset", *columns]
        yield number, caption, beside(ours[shown], figures[shown], ["dataset"])


def _means(results: Results) -> Parts:
    means = beside(results.table("summary")[[*KEY, *SCORES]], theirs("summary"), KEY)
    bayes = where(means[means["model"].isin(["baseline", "nb"])], protocol="thesis")
    svm = where(means[means["model"].isin(["baseline", "svm", "svm_oracle"])], dataset="ds3", protocol="thesis20")
    yield 5, "Naive Bayes: means over authors.", bayes
    yield 6, "Naive Bayes on data set 3.", where(bayes, dataset="ds3")
    yield 7, "SVM on data set 3. The thesis chose C by test F, as svm_oracle does: an upper bound.", svm


def _zeros(results: Results) -> Parts:
    figures, rows = theirs("zeros").assign(model="nb"), []
    for model in IMBALANCED_MODELS:
        if len(authors := _trigrams(results, "ds4", model)):
            for name, most in zip(figures["train_posts"], (20, 30, 70, 100, np.inf), strict=True):
                f_scores = authors["f_score"][authors["train_posts"] <= most]
                rows.append((model, name, len(f_scores), (f_scores == 0).sum()))
    ours = pd.DataFrame(rows, columns=["model", "train_posts", "authors", "authors_with_zero_f"])
    yield 9, "Data set 4, char3: authors with F = 0.", beside(ours, figures, ["model", "train_posts"])


def _example(results: Results) -> Parts:
    figures = theirs("example_author")
    ours = pd.concat(results.authors(*run) for run in figures[KEY].itertuples(index=False))
    yield 10, "A distinctive author.", beside(ours[figures.columns], figures, [*KEY, "author"], "inner")


def _distinctive(results: Results) -> Parts:
    figures = theirs("distinctive_authors")
    profiles = where(results.author_profiles, dataset="ds4", protocol="thesis").drop(columns=KEY[:2])
    authors = _trigrams(results, "ds4")[["author", "rank", "train_posts", *SCORES]].merge(profiles)
    authors = authors.sort_values("rank", kind="stable")
    leaders = {}
    for number, (fewest, most, count) in BANDS.items():
        band = f"{fewest} to {most}" if np.isfinite(most) else f"over {fewest - 1}"
        leaders[band] = authors[authors["train_posts"].between(fewest, most)].head(count)
        read = where(figures, table=number).drop(columns="table")
        either = authors[authors["author"].isin([*leaders[band]["author"], *read["author"]])]
        caption = f"Data set 4, {band} training posts: our best {count} authors, and those that the thesis read."
        yield number, caption, beside(either, read, ["author"])
    ranked = pd.concat(leaders, names=["band"]).reset_index("band")
    noted = ranked.drop(columns=SCORES[:2]).sort_values("rank", kind="stable")
    yield (
        11,
        "The 20 distinctive authors by our ranking. The traits are those that the thesis noted by reading.",
        beside(noted, figures[["author", "rank", "f_score", "traits"]], ["author"]),
    )
    by_band = ranked.assign(read=ranked["author"].isin(figures["author"])).groupby("band", sort=False)
    medians = by_band.agg(
        authors=("author", "size"),
        also_in_thesis=("read", "sum"),
        f_score=("f_score", "mean"),
        median_words=("median_words", "median"),
        distinct_per_1000_words=("distinct_per_1000_words", "median"),
    ).reset_index()
    means = pd.DataFrame({"band": list(leaders), "f_score": figures.groupby("table")["f_score"].mean().to_numpy()})
    yield 12, "Those authors by number of training posts.", beside(medians, means, ["band"])


def _imbalance(results: Results) -> Parts:
    figures, named = theirs("imbalance"), theirs("authors")
    members = [where(named, table=table)["author"] for table in (17, 20)]
    rows = []
    for model, (imbalance, threshold) in product(IMBALANCED_MODELS, figures[["imbalance", "f_above"]].to_numpy()):
        runs = [_trigrams(results, dataset, model) for dataset in IMBALANCES[imbalance]]
        if all(map(len, runs)):
            above = [run["author"][run["f_score"] > threshold + 1e-9] for run in runs]
            rows.append(
                (model, imbalance, threshold, *(a.isin(m).sum() for a, m in zip(above, members, strict=True)))
            )
    ours = pd.DataFrame(rows, columns=["model", *figures.columns])
    frame = beside(ours, figures.assign(model="nb"), ["model", "imbalance", "f_above"])
    yield 13, "Authors of data sets 1 and 2 above each F, with char3.", frame


def _authors(results: Results) -> Parts:
    for (number, dataset), figures in theirs("authors").groupby(["table", "dataset"]):
        figures = figures.drop(columns=["table", "dataset"])
        frame = beside(_trigrams(results, dataset)[figures.columns], figures, ["author"], "inner")
        home = 1 if number < 20 else 2
        yield number, f"Naive Bayes, char3: the authors of data set {home} in data set {dataset[-1]}.", frame
