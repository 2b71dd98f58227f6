"""Piles in which it is known who is who, made by giving each author's posts several accounts."""

import numpy as np
import pandas as pd

from proseprint.datasets.frames import in_time_order

LONGEST = 3000  # characters of a post


def dated_posts(posts: pd.DataFrame) -> pd.DataFrame:
    """Those with an author and a date whose text stands only once, in order of time."""
    posts = posts[["author", "date", "text"]].query("text != ''").drop_duplicates("text", keep=False).dropna()
    return in_time_order(posts.assign(text=posts["text"].str[:LONGEST]))


def first_and_last(posts: pd.DataFrame, size: int) -> pd.DataFrame:
    """Each author's first and last `size` posts are two accounts. `posts` are in order of time."""
    posts = posts[posts.groupby("author")["text"].transform("size") >= 2 * size]
    own = posts.groupby("author")
    return pd.concat([name_accounts(own.head(size), 1), name_accounts(own.tail(size), 2)])


def with_twins(posts: pd.DataFrame, authors: int | None, share: float, seed: int) -> pd.DataFrame:
    """So many authors, of whom this `share` keep all their accounts. The others keep one."""
    rng = np.random.default_rng(seed)
    names = rng.permutation(np.sort(posts["author"].unique()))[:authors]
    accounts = posts.drop_duplicates("account").sort_values("account").sample(frac=1, random_state=rng)
    one_each = accounts.drop_duplicates("author")["account"]
    is_twinned = posts["author"].isin(names[: round(share * len(names))])
    return posts[posts["author"].isin(names) & (is_twinned | posts["account"].isin(one_each))]


def name_accounts(posts: pd.DataFrame, number: pd.Series | int) -> pd.DataFrame:
    """Add the column `account`, as AUTHOR/NUMBER."""
    return posts.assign(account=posts["author"] + "/" + pd.Series(number, posts.index).astype(str))
