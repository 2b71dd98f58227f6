"""Linking a pile in parts. Every two shards are scored together, so no job holds more than two."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd
import pyarrow as pa

from proseprint.corpus.keys import keys
from proseprint.corpus.piles import Pile
from proseprint.datasets.account_sampling import assign_accounts, sample_accounts
from proseprint.datasets.accounts import gather_accounts
from proseprint.tasks.link.answer import ScoredPairs, mark_nearest, score_accounts

MIN_SHARD_ACCOUNTS = 1000  # in the mean. A smaller shard would be a poor cohort, and saves nothing
MAX_PAIRS = 20_000_000  # that are held while shards are merged, before the hopeless ones are dropped


def score_shards(pile: Pile, numbers: set[int], shard_count: int, style_only: bool) -> ScoredPairs | None:
    """Score two shards as one pile. Return None if the pile has fewer, or for a lone shard if it has more."""
    names = {
        name for batch in assign_accounts(pile.batches(), None) for name in batch["account"].unique().to_pylist()
    }
    shard_count = int(np.clip(len(names) // MIN_SHARD_ACCOUNTS, 1, shard_count))

    def select_shards() -> Iterator[pa.Table]:
        for batch in assign_accounts(pile.stream("Reading"), None):
            indices, own = pd.factorize(batch["account"].to_pandas())
            yield batch.filter(np.isin(keys(own) % shard_count, list(numbers))[indices])

    if max(numbers) >= shard_count or len(numbers) < min(shard_count, 2):
        return None
    return score_accounts(gather_accounts([sample_accounts(select_shards())], style_only, [select_shards()]))


def merge_shards(parts: Iterable[ScoredPairs]) -> ScoredPairs:
    """As one pile. An account counts as scored if any part could score it.

    A pair within one shard is scored in several parts, and gets the mean. The check is that of the first part.
    """
    numbers, accounts, pairs, checks = dict[str, int](), pd.DataFrame(), [], list[tuple[int, int]]()
    for part in parts:
        rows = np.array([numbers.setdefault(name, len(numbers)) for name in part.accounts["name"]], int)
        accounts = pd.concat([accounts, part.accounts.set_axis(rows)]).sort_values("note", kind="stable")
        accounts = accounts[~accounts.index.duplicated()]
        ends = np.sort(rows[part.pairs[["first", "second"]].to_numpy(int)], axis=1)
        pairs.append(part.pairs.assign(first=ends[:, 0], second=ends[:, 1]))
        checks.append((part.halved_count, part.relinked_count))
        if sum(map(len, pairs)) > MAX_PAIRS:
            best = _average_pairs(pairs).sort_values("score", ascending=False)
            pairs = [best[mark_nearest(best) | (best["score"] > 2)]]
    return ScoredPairs(accounts.sort_index(), _average_pairs(pairs), *checks[0])


def _average_pairs(parts: list[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(parts).groupby(["first", "second"], as_index=False, sort=False).mean()
