"""The protocols: each says which posts of a data set are dropped, trained on and tested."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pkgutil import resolve_name

import numpy as np
import pandas as pd

from proseprint.datasets import folds, java_random
from proseprint.datasets.frames import codes, in_time_order, is_trained_on, reasons_to_drop, unreadable_date
from proseprint.errors import InputError

TRAIN = -1
TEST_SHARE = 0.2
TOPICS = "proseprint.datasets.topics"  # loaded by name, so that a change to counting reruns no other split


@dataclass(frozen=True)
class Protocol:
    """`assign(posts, seed)` gives the round in which each post is tested, or TRAIN if there is none."""

    assign: Callable[[pd.DataFrame, int], np.ndarray]
    drops_repeats: bool = True
    seeded: bool = False
    code: tuple[str, ...] = ()  # the modules that it loads by name


def _java_stream(test_digits: tuple[int, ...], posts: pd.DataFrame, seed: int) -> np.ndarray:
    draws = np.fromiter(java_random.digits(1), np.int64, len(posts))
    return np.where(np.isin(draws, test_digits), 0, TRAIN)


def _random(posts: pd.DataFrame, seed: int) -> np.ndarray:
    fold = folds.deal(codes(posts["author"]), codes(posts["group"]), (TEST_SHARE, 1 - TEST_SHARE), seed)
    return np.where(fold == 0, 0, TRAIN)


def _chronological(posts: pd.DataFrame, seed: int) -> np.ndarray:
    authors = codes(posts["author"])
    if odd := unreadable_date(posts):
        raise InputError(
            f"dates such as {odd!r} are ambiguous or cannot be read. "
            "Pass --date-order dmy or mdy, or write them like 2004-05-31."
        )
    order = pd.DataFrame({"author": authors, "date": posts["date"].to_numpy()})
    order["unit"] = folds.units(authors, codes(posts["group"]))
    order = in_time_order(order)
    by_author = order.groupby("author")
    test_posts = (by_author["unit"].transform("size") * TEST_SHARE).round().clip(lower=1)
    late = order["unit"][by_author.cumcount(ascending=False) < test_posts]
    # A group that spans the cut is tested whole, unless an author's writing starts in it.
    tested = order["unit"].isin(late) & ~order["unit"].isin(by_author["unit"].first())
    return np.where(tested.sort_index(), 0, TRAIN)


def _topical(posts: pd.DataFrame, seed: int) -> np.ndarray:
    """An author's posts on one topic stay together, and so does a group."""
    authors = codes(posts["author"])
    units = pd.factorize(folds.units(authors, codes(posts["group"])))[0]
    texts = posts["text"].groupby(units).agg("\n".join)
    owners = authors[np.unique(units, return_index=True)[1]]
    topics = resolve_name(f"{TOPICS}:find_topics")(texts, owners, seed)
    pairs = pd.MultiIndex.from_arrays([owners, topics]).factorize()[0][units]
    tested = folds.deal(authors, pairs, (TEST_SHARE, 1 - TEST_SHARE), seed) == 0
    # An author with one topic has no other to be tested on.
    return np.where(tested & ~np.isin(authors, folds.one_group_authors(authors, pairs)), 0, TRAIN)


def _ten_folds(posts: pd.DataFrame, seed: int) -> np.ndarray:
    return folds.deal(codes(posts["author"]), codes(posts["group"]), [0.1] * 10, seed)


def _fifty_known(posts: pd.DataFrame, seed: int) -> np.ndarray:
    """Each author is known by fifty posts, rounded up to whole groups. The rest of their posts are tested."""
    authors = codes(posts["author"])
    units = folds.units(authors, codes(posts["group"]))
    order = pd.DataFrame(
        {"author": authors, "unit": np.random.default_rng(seed).permutation(units.max() + 1)[units]}
    )
    early = order.sort_values("unit", kind="stable").groupby("author").cumcount() < 50
    return np.where(order["unit"].isin(order["unit"][early.sort_index()]), TRAIN, 0)


def _official(posts: pd.DataFrame, seed: int) -> np.ndarray:
    if "role" not in posts:
        raise InputError("this protocol needs a data set with `sets`.")
    return np.where(posts["role"] == "test", 0, TRAIN)


PROTOCOLS = {
    "random": Protocol(_random, seeded=True),
    "chronological": Protocol(_chronological),
    "topical": Protocol(_topical, seeded=True, code=(TOPICS,)),
    "cv10": Protocol(_ten_folds, seeded=True),
    "known50": Protocol(_fifty_known, seeded=True),
    "official": Protocol(_official, drops_repeats=False),
    "thesis": Protocol(partial(_java_stream, (1,)), drops_repeats=False),
    "thesis20": Protocol(partial(_java_stream, (0, 1)), drops_repeats=False),
}


def split(posts: pd.DataFrame, protocol: Protocol, seed: int) -> pd.DataFrame:
    """The manifest: for each post, its `side`, the `round` that tests it and the `reason` if it is dropped.

    Where the corpus gives the sets, only `official` uses its test sets. Other protocols split its training set.
    """
    role = posts.get("role", pd.Series("train", posts.index))
    official = protocol.assign is _official
    reason = np.where((role == "test") & (not official), "unused", "").astype(object)
    if protocol.drops_repeats:
        reason[reason == ""] = reasons_to_drop(posts[reason == ""])
    dealt = (reason == "") & (role != "background")
    rounds = np.full(len(posts), TRAIN)
    rounds[dealt] = protocol.assign(posts[dealt], seed)
    side = np.select([reason != "", ~dealt, rounds == TRAIN], ["dropped", "background", "train"], "test")
    manifest = posts[["id", "author", "group"]].assign(side=side, round=rounds, reason=reason)
    manifest["characters"] = posts["text"].str.len()
    manifest["set"] = posts["source"] if "role" in posts else ""
    if "problem" in posts:
        if not official:
            raise InputError("a data set of `problems` takes only the protocol `official`.")
        manifest["problem"] = posts["problem"]
    manifest["open_set"] = (side == "test") & manifest["set"].str.endswith("+")
    tested = manifest["author"][side == "test"]
    if official and tested.empty:
        raise InputError("the corpus holds none of its test sets.")
    if not official and not tested.isin(manifest["author"][is_trained_on(manifest)]).any():
        raise InputError(
            f"too few posts. No author has both training and test posts among the {dealt.sum()} that are left "
            f"after dropping {(reason != '').sum()} as empty or repeated."
        )
    return manifest
