"""An experiment's results, gathered from the files that its jobs wrote."""

import posixpath
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, get_args

import numpy as np
import pandas as pd

from proseprint.corpus.screening import Category
from proseprint.datasets.folds import one_group_authors
from proseprint.datasets.frames import codes, is_trained_on
from proseprint.evaluation.published import beside, published
from proseprint.store import read_frame, read_tables

KEY = ["dataset", "protocol", "model", "feature"]
SPLIT = KEY[:2]
SWEEP = ["sweep", "variant"]


@dataclass(frozen=True)
class Table:
    """A table to show. `name` is its file's name and its anchor in the report."""

    name: str
    caption: str
    frame: pd.DataFrame


def where(frame: pd.DataFrame, **values: Any) -> pd.DataFrame:
    """The rows that have these values in these columns."""
    return frame[(frame[list(values)] == pd.Series(values)).all(axis=1)]


def judged(rows: pd.DataFrame) -> pd.DataFrame:
    """Add each row's `measure`, `value`, `low` and `high`.

    The measure is macro F1 for a mean over problems, accuracy for any other choice among authors, and else F.
    """
    given = rows.reindex(columns=["problems", "accuracy"]).notna()
    attributes = given["accuracy"] & (rows["authors"] > 1)
    measure = np.select([given["problems"], attributes], ["macro_f1", "accuracy"], "f_score")
    ends = {"value": "", "low": "_low", "high": "_high"}
    values = {
        name: np.array([rows[f"{own}{end}"].iat[row] for row, own in enumerate(measure)], float)
        for name, end in ends.items()
    }
    return rows.assign(measure=measure, **values)


@dataclass
class Results:
    """A job gets only the files that it needs. `manifests` and `profiles` are named DATASET.PROTOCOL.parquet."""

    paper: str | None = None
    screened: Path | None = None
    manifests: Sequence[Path] = ()
    profiles: Sequence[Path] = ()
    assessments: Sequence[Path] = ()

    @cached_property
    def _tables(self) -> dict[str, pd.DataFrame]:
        found: dict[str, list[pd.DataFrame]] = {}
        for path in self.assessments:
            for name, table in read_tables(path):
                found.setdefault(name, []).append(table)
        return {name: pd.concat(parts, ignore_index=True) for name, parts in found.items()}

    def _rows(self, name: str) -> pd.DataFrame:
        return self._tables.get(name, pd.DataFrame(columns=[*KEY, *SWEEP]))

    def table(self, name: str) -> pd.DataFrame:
        """One of the assessments' tables, over all runs but those of sweeps."""
        return where(self._rows(name), sweep="").drop(columns=SWEEP).reset_index(drop=True)

    def swept(self, name: str) -> pd.DataFrame:
        """The same table over the runs of sweeps."""
        return self._rows(name).query("sweep != ''")

    @cached_property
    def summary(self) -> pd.DataFrame:
        summary = self.table("summary")
        if self.paper:
            summary = beside(summary, published(self.paper, "summary"), KEY)
        first = [*KEY, "authors", "precision", "recall", "f_score", "published_f_score"]
        return summary.reindex(columns=list(dict.fromkeys([*first, *summary.columns])))

    @cached_property
    def comparisons(self) -> pd.DataFrame:
        return self.table("comparisons")

    @cached_property
    def measures(self) -> pd.Series:
        return judged(self.summary)["measure"]

    @cached_property
    def confusion(self) -> pd.DataFrame:
        """How many posts of each author got each answer. An empty name is an outsider, or "none of them"."""
        answers = self.table("answers").merge(self.summary[KEY]).reindex(columns=[*KEY, "author", "answer"])
        return answers.groupby(list(answers), sort=False).size().reset_index(name="posts")

    @cached_property
    def best(self) -> pd.DataFrame:
        """For each data set, protocol and model but the baseline, the summary's row with the highest `value`."""
        rows = judged(self.summary).query("model != 'baseline'")
        return rows.loc[rows.groupby(KEY[:3], sort=False)["value"].idxmax()]

    def authors(self, dataset: str, protocol: str, model: str, feature: str) -> pd.DataFrame:
        """One run's authors, with their rank by F and the baseline's F."""
        rows = where(self.table("author_scores"), dataset=dataset, protocol=protocol, model=model, feature=feature)
        return rows.assign(
            rank=rows["f_score"].rank(method="min", ascending=False),
            baseline_f_score=2 * rows["test_posts"] / (rows["test_posts"] + rows["test_posts"].sum()),
        )

    @cached_property
    def screened_authors(self) -> pd.DataFrame:
        assert self.screened
        return read_frame(self.screened)

    @cached_property
    def screening(self) -> pd.DataFrame:
        authors = self.screened_authors
        under = ~authors["over_threshold"]
        counts = pd.DataFrame(
            {
                "blogs": 1,
                "posts": authors["posts"],
                "blogs_over_threshold": ~under,
                "words": authors["words"],
                "remaining_blogs": under,
                "remaining_posts": authors["posts"] * under,
                "blogs_passed": authors["passed"],
                "posts_passed": authors["posts"] * authors["passed"],
            }
        )
        table = counts.groupby(authors["category"]).sum().reindex(get_args(Category), fill_value=0)
        table.loc["total"] = table.sum()
        table = table.rename_axis("category").reset_index()
        if self.paper == "dreier2009":
            theirs = published(self.paper, "screening")
            return beside(table, theirs, ["category"])[[*table.columns, *("published_" + theirs.columns[1:])]]
        return table

    @cached_property
    def splits(self) -> dict[tuple[str, str], pd.DataFrame]:
        return {split: read_frame(path) for split, path in _by_split(self.manifests).items()}

    @cached_property
    def datasets(self) -> pd.DataFrame:
        """Each split's size, and what it dropped and why."""
        rows = [dict(zip(SPLIT, split, strict=True)) | _describe(posts) for split, posts in self.splits.items()]
        return pd.DataFrame(rows)

    @cached_property
    def author_profiles(self) -> pd.DataFrame:
        frames = {
            (name or dataset, protocol): read_frame(path)
            for (dataset, protocol), path in _by_split(self.profiles).items()
            for name in _set_names(self.splits[dataset, protocol])
        }
        return pd.concat(frames, names=SPLIT).reset_index(SPLIT).reset_index(drop=True)


def _by_split(paths: Iterable[Path]) -> dict[tuple[str, str], Path]:
    return {path.stem.partition(".")[::2]: path for path in paths}


def _set_names(manifest: pd.DataFrame) -> Iterable[str]:
    """What the tables call a split's test sets. A folder of problems is one."""
    tested = where(manifest, side="test")
    return (tested["problem"].map(posixpath.dirname) if "problem" in tested else tested["set"]).unique()


def _describe(posts: pd.DataFrame) -> dict[str, int]:
    posts = posts[posts["reason"] != "unused"]
    tested = posts["author"][posts["side"] == "test"]
    return {
        "authors": posts["author"].nunique(),
        "posts": len(posts),
        "train_posts": is_trained_on(posts).sum(),
        "background_posts": (posts["side"] == "background").sum(),
        "test_posts": len(tested),
        **{f"dropped_{reason}": (posts["reason"] == reason).sum() for reason in ("empty", "repeat", "shared")},
        "authors_untested": len(set(posts["author"][is_trained_on(posts)]) - set(tested)),
        "authors_in_one_group": len(one_group_authors(codes(posts["author"]), codes(posts["group"]))),
    }
