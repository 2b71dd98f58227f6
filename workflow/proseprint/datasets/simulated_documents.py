"""Cases for fitting in which each text is one document on one subject, as an essay, an article or a letter is."""

import numpy as np
import pandas as pd

from proseprint.datasets.simulated_accounts import DOCUMENTS, MAX_CHARACTERS, MAX_TRIALS, AccountCase
from proseprint.datasets.simulated_cases import draw_log_uniform, draw_population

LENGTH_RANGE, COUNT_RANGE = (500, 10_000), (20, 500)  # of a document in characters, and of the background
MAX_DOCUMENTS, MAX_PARTS = 16, 4  # of an author, and of those in one group


def draw_documents(posts: pd.DataFrame, _: int, rng: np.random.Generator) -> AccountCase:
    """A suspect is known by a few documents, and one on another subject is questioned.

    Every other document is an account, so the background may hold more by the suspects.
    """
    documents = _cut_documents(draw_population(posts, rng), draw_log_uniform(*LENGTH_RANGE, rng))
    documents = documents[documents["part"] < rng.choice([1, MAX_PARTS])].sample(frac=1, random_state=rng)
    documents = documents.groupby("author").head(draw_log_uniform(2, MAX_DOCUMENTS, rng))
    is_other_group = documents["group"] != documents.groupby("author")["group"].transform("first")
    suspects = documents["author"][is_other_group].unique()[: draw_log_uniform(4, 2 * MAX_TRIALS, rng)]
    is_suspect, ranks = documents["author"].isin(suspects), is_other_group.groupby(documents["author"]).cumsum()
    is_known = is_suspect & is_other_group & (ranks <= draw_log_uniform(1, 5, rng))
    is_questioned = is_suspect & ~documents["author"].duplicated()
    documents = documents.assign(account=documents["id"].mask(is_known, "known " + documents["author"]))
    if rng.random() < 0.5:  # the suspects' other documents come first in the background
        documents = documents.iloc[np.argsort(~is_suspect, kind="stable")]
    max_count = min(draw_log_uniform(*COUNT_RANGE, rng), MAX_CHARACTERS / 2 / documents["text"].str.len().mean())
    known, questioned = documents.loc[is_known], documents.loc[is_questioned]
    background = documents.loc[~is_known & ~is_questioned][: int(max_count)]
    # A suspect is set against their own questioned document, and a stranger's, on a known subject if possible.
    pairs = known.merge(questioned, "cross").sample(frac=1, random_state=rng)
    pairs = pairs.iloc[np.argsort(pairs["group_x"] != pairs["group_y"], kind="stable")]
    pairs = pairs.groupby(["author_x", pairs["author_x"] == pairs["author_y"]]).head(1)
    trials = list(zip(pairs["account_x"], pairs["account_y"], strict=True))
    return AccountCase(DOCUMENTS, pd.concat([known, questioned, background]), trials)


def _cut_documents(posts: pd.DataFrame, length: int) -> pd.DataFrame:
    """A document is one post, or an author's posts in one group up to about `length`. Short ones are left out."""
    posts = posts.assign(group=posts["group"].fillna(posts["id"]), size=posts["text"].str.len())
    posts["part"] = (posts.groupby(["author", "group"])["size"].cumsum() - posts["size"]) // length
    sizes = posts.groupby(keys := ["author", "group", "part"])["size"].transform("sum")
    posts = posts[(sizes >= min(length / 2, sizes.quantile(0.7))) & (posts["part"] < MAX_PARTS)]
    return posts.groupby(keys, as_index=False).agg({"id": "first", "text": " ".join})
