"""Fitting a scorer on a manifest's training posts, and scoring its test posts."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa

from proseprint.datasets.frames import codes
from proseprint.errors import InputError
from proseprint.parallel import thread_map
from proseprint.scorers.base import BACKGROUND, Scores


@dataclass(frozen=True)
class Round:
    """One fit. `training` and `test` are rows of the manifest, and `authors` and `groups` code all rows."""

    authors: np.ndarray
    groups: np.ndarray
    training: np.ndarray
    test: np.ndarray
    targets: np.ndarray
    sets: np.ndarray  # a code for each test post's set
    open_set: np.ndarray  # for each test post, whether its set holds outsiders

    def require_others(self) -> None:
        if np.ptp(self.authors[self.training]) == 0:
            raise InputError("This model needs posts by other authors, and the training posts are all by one.")


def score_shard(
    score: Callable[[Round], Scores], manifest: pd.DataFrame, shard: int = 0, shards: int = 1
) -> pa.Table:
    """One row for each target of the shard and each view, with its `scores` for the manifest's test posts.

    If the scorer has its own test for outsiders, the first shard holds it as a row with no author.
    """
    authors, names = pd.factorize(manifest["author"])
    authors[manifest["side"] == "background"] = BACKGROUND
    tested, rounds = np.flatnonzero(manifest["side"] == "test"), list(_rounds(manifest, authors))
    sizes = np.array([np.bincount(authors[one.training] + 1, minlength=len(names) + 1)[1:] for one in rounds])
    targets = np.array_split(np.flatnonzero(sizes.any(axis=0)), shards)[shard]
    if not len(targets):
        return pa.table({"author": pa.array([], pa.string())})

    # By view. A score stays at minus infinity where a round has no training posts of the target.
    values: dict[str, np.ndarray] = defaultdict(lambda: np.full((len(targets), len(tested)), -np.inf, np.float32))
    chosen: dict[str, dict[str, np.ndarray]] = defaultdict(lambda: defaultdict(lambda: np.zeros(len(targets))))
    insider = None
    for one, size in zip(rounds, sizes, strict=True):
        rows, columns = np.flatnonzero(size[targets]), np.searchsorted(tested, one.test)
        if not len(rows):
            continue
        one = replace(one, targets=targets[rows], open_set=one.open_set & (shard == 0))
        scores = _score_apart(score, one, manifest["sampled"].to_numpy()) if "sampled" in manifest else score(one)
        for view, seen in {"": scores, **scores.views}.items():
            values[view][np.ix_(rows, columns)] = seen.values.T
            for name, choice in seen.chosen.items():
                chosen[view][name][rows] = choice
        if scores.insider is not None:
            insider = np.ones(len(tested)) if insider is None else insider
            insider[columns] = scores.insider
    fits = np.count_nonzero(sizes, axis=0)[targets]
    has_folds = manifest["round"].max() > 0
    tables = [
        {
            "author": pa.array(list(names[targets]), pa.string()),
            "view": [view] * len(targets),
            "train_posts": (sizes.sum(axis=0)[targets] / (len(rounds) if has_folds else fits)).round().astype(int),
            **({} if has_folds else chosen[view]),
            "scores": _lists(scores_of_view),
        }
        for view, scores_of_view in values.items()
    ]
    if insider is not None:
        tables.append({"view": [""], "scores": _lists(insider[None])})
    return pa.concat_tables(map(pa.table, tables), promote_options="default")


def _rounds(manifest: pd.DataFrame, authors: np.ndarray) -> Iterator[Round]:
    """Each fold of each problem. Most data sets are one problem."""
    side, folds, groups = manifest["side"].to_numpy(), manifest["round"].to_numpy(), codes(manifest["group"])
    problems = codes(manifest["problem"]) if "problem" in manifest else np.zeros(len(manifest), int)
    sets, open_set = codes(manifest["set"]), manifest["open_set"].to_numpy()
    for problem, fold in np.unique(np.column_stack([problems, folds])[side == "test"], axis=0):
        training = np.flatnonzero((problems == problem) & (side != "dropped") & (folds != fold))
        test = np.flatnonzero((problems == problem) & (side == "test") & (folds == fold))
        yield Round(authors, groups, training, test, np.zeros(0, int), sets[test], open_set[test])


def _score_apart(score: Callable[[Round], Scores], one: Round, sampled: np.ndarray) -> Scores:
    """Fit each target on their own posts and the `sampled` rows, as if there were no others."""

    def score_target(target: int) -> Scores:
        training = one.training[sampled[one.training] | (one.authors[one.training] == target)]
        return score(replace(one, training=training, targets=np.array([target])))

    return Scores.side_by_side(thread_map(score_target, one.targets))


def _lists(rows: np.ndarray) -> pa.Array:
    offsets = np.arange(len(rows) + 1) * rows.shape[1]
    return pa.LargeListArray.from_arrays(offsets, rows.astype(np.float32, copy=False).ravel())
