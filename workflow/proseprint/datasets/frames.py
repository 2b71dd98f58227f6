"""Small questions about a frame of posts, or about a manifest."""

import numpy as np
import pandas as pd

from proseprint.corpus.dates import is_ambiguous
from proseprint.corpus.keys import EMPTY, keys
from proseprint.errors import InputError


def codes(column: pd.Series) -> np.ndarray:
    """Integer codes in order of appearance, with -1 for a missing value."""
    return pd.factorize(column)[0]


def in_time_order(posts: pd.DataFrame) -> pd.DataFrame:
    """A post with no date follows its author's post before it. With no dates at all, the order stays."""
    authors = codes(posts["author"])
    dates = pd.to_datetime(posts["date"]).groupby(authors).ffill().groupby(authors).bfill()
    return posts.iloc[np.argsort(dates.to_numpy(), kind="stable")]


def unreadable_date(posts: pd.DataFrame) -> str | None:
    """An example, if any of the dates given is ambiguous, or if most could not be read."""
    if "day" not in posts:
        return None
    unread = posts["day"][posts["date"].isna()].dropna()
    ambiguous = next(filter(is_ambiguous, unread.unique()), None)
    return ambiguous or (unread.iloc[0] if len(unread) > posts["date"].count() else None)


def reasons_to_drop(posts: pd.DataFrame) -> np.ndarray:
    """Nothing for a post to keep. A shared text stands under two authors, and a repeat is a later copy.

    Copies may differ in case and white space, as everywhere.
    """
    texts = pd.Series(keys(posts["text"]), posts.index)
    shared = posts["author"].groupby(texts).transform("nunique") > 1
    return np.select([texts == EMPTY, shared, texts.duplicated()], ["empty", "shared", "repeat"], "")


def is_trained_on(manifest: pd.DataFrame) -> pd.Series:
    """The posts from which some round learns their author."""
    return (manifest["side"] == "train") | ((manifest["side"] == "test") & (manifest["round"].max() > 0))


def require_one_round(manifest: pd.DataFrame, subject: str) -> None:
    if manifest["round"].max() > 0:
        raise InputError(f"{subject} needs a protocol with one set of training posts, which folds do not have.")
