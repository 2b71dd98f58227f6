"""The unsampled posts that another account copies. Without them, a quotation passes for the quoter's words."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from proseprint.datasets.account_sampling import split_long_posts
from proseprint.features.word_runs import word_runs

# Of a large sample, only one word run in so many is indexed (Broder 1997). A quotation of 30 words has 23.
INDEXED_CHARACTERS, MAX_MODULUS = 5_000_000, 8


def find_copied_posts(samples: pd.DataFrame, piles: Sequence[Iterable[pa.Table]]) -> list[pd.DataFrame]:
    """Return, in parts, the earliest unsampled post of `piles` for each passage of another account's sample.

    `samples` has the results of `sample_accounts`, each with its index in `piles` as `pile`. Some later posts may
    come too, and an undated post counts as the earliest.
    """
    if not (piles and samples["is_partial"].any()):
        return []
    modulus = min(samples["text"].str.len().sum() // INDEXED_CHARACTERS + 1, MAX_MODULUS)
    hashes, rows = _hash_passages(samples, modulus)
    codes, accounts = pd.MultiIndex.from_frame(samples[["pile", "author"]]).factorize()
    by_hash = pd.Series(codes[rows]).groupby(hashes, sort=False).agg(["min", "max"])
    owners, earliest = by_hash.to_numpy(), np.full(len(by_hash), np.iinfo(np.int64).max)
    parts = []
    for pile, batches in enumerate(piles):
        for posts in _list_unsampled_posts(samples[(samples["pile"] == pile) & samples["is_partial"]], batches):
            posts["pile"] = pile
            hashes, rows = _hash_passages(posts, modulus)
            indices = by_hash.index.get_indexer(hashes)
            rows, indices = rows[indices >= 0], indices[indices >= 0]
            codes = accounts.get_indexer(pd.MultiIndex.from_frame(posts[["pile", "author"]]))[rows]
            dates = pd.to_datetime(posts["date"]).to_numpy("datetime64[s]").view(np.int64)[rows]
            matches = np.flatnonzero((owners[indices] != codes[:, None]).any(axis=1) & (dates < earliest[indices]))
            matches = matches[np.argsort(dates[matches], kind="stable")]
            matches = matches[np.unique(indices[matches], return_index=True)[1]]
            earliest[indices[matches]] = dates[matches]
            parts.append(posts.iloc[np.unique(rows[matches])])
    return [part for part in parts if len(part)]


def _hash_passages(posts: pd.DataFrame, modulus: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the hashes of word runs and of whole posts, which may be shorter than a run, and the row of each."""
    runs = word_runs(posts["text"].tolist(), modulus)
    return np.append(runs.hashes, posts["key"].to_numpy()), np.append(runs.rows, np.arange(len(posts)))


def _list_unsampled_posts(sample: pd.DataFrame, batches: Iterable[pa.Table]) -> Iterator[pd.DataFrame]:
    """Those of the accounts in `sample`, with long posts in passages. With no account, `batches` is not read."""
    if sample.empty:
        return
    names = pa.array(sample["author"].unique(), pa.string())
    sampled = pd.MultiIndex.from_frame(sample[["author", "key"]])
    for batch in batches:
        batch = batch.select(["account", "date", "text", "key"]).filter(pc.is_in(batch["account"], names))
        posts = split_long_posts(batch).to_pandas().rename(columns={"account": "author"})
        yield posts[sampled.get_indexer(pd.MultiIndex.from_frame(posts[["author", "key"]])) < 0]
