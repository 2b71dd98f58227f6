"""The pair scorer: raw scores for the pairs of accounts that are worth scoring, and for a sample of the others."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from proseprint.scorers.candidates import find_candidates
from proseprint.scorers.profiles import Profiles

RANDOM_PAIRS = 2000


@dataclass(frozen=True)
class PairScores:
    """`pairs` holds each pair of accounts once, in order and with the lower index first."""

    pairs: np.ndarray
    cosines: np.ndarray  # (pairs, PAIR_VIEWS)
    candidates: np.ndarray  # (accounts, k): each account's nearest others
    random_rows: np.ndarray  # of the pairs that were drawn at random
    half_cosines: np.ndarray  # (accounts, PAIR_VIEWS), between each account's earlier and later half
    lengths: np.ndarray  # of each account, in characters
    peer_counts: np.ndarray  # how many other accounts use each account's common words
    deficits: np.ndarray  # the share of the cohort's common words that each account lacks

    @property
    def candidate_rows(self) -> np.ndarray:
        return self.locate_pairs(np.arange(len(self.lengths))[:, None], self.candidates)

    def locate_pairs(self, first: np.ndarray, second: np.ndarray) -> np.ndarray:
        """Return the row of each pair of accounts, or -1."""
        codes = _encode_pairs(first, second, len(self.lengths))
        index = pd.Index(self.pairs @ [len(self.lengths), 1])
        return index.get_indexer(codes.ravel()).reshape(codes.shape)


def score_pairs(
    texts: Sequence[list[str]],
    function_words: list[str],
    required: np.ndarray | None = None,
    split: int = 0,
    cohort_size: int | None = None,
) -> PairScores:
    """Score each account against its nearest, and the `required` pairs. `texts` has each account's, in time order.

    With a `split`, the accounts before that index also get their nearest after it, and the reverse. With a
    `cohort_size`, only so many of the first accounts are candidates, so that the others hardly affect each other.
    """
    profiles, count = Profiles.from_texts(texts, function_words), len(texts)
    rare, accounts = profiles.select_rare_words(), np.arange(count)
    sides = [accounts[:split], accounts[split:]]
    searches = [(accounts, accounts[:cohort_size]), *([sides, sides[::-1]] if 0 < split < count else [])]
    nearest = [(rows[:, None], find_candidates(profiles, rare, rows, among)) for rows, among in searches]
    rng = np.random.default_rng(0)
    first = rng.integers(count, size=min(RANDOM_PAIRS, 4 * count**2))
    drawn = _encode_pairs(first, (first + rng.integers(1, count, len(first))) % count, count)
    ends = nearest if required is None else [*nearest, (required[:, 0], required[:, 1])]
    codes = np.unique(
        np.concatenate([drawn, *(_encode_pairs(rows, others, count).ravel() for rows, others in ends)])
    )
    pairs = np.column_stack(np.divmod(codes, count))
    cosines, half_cosines = profiles.compute_cosines(pairs)
    lengths = np.array([sum(map(len, own)) for own in texts])
    by_account = half_cosines, lengths, profiles.peer_counts, profiles.deficits
    return PairScores(pairs, cosines, nearest[0][1], np.searchsorted(codes, drawn), *by_account)


def _encode_pairs(first: np.ndarray, second: np.ndarray, count: int) -> np.ndarray:
    return np.minimum(first, second) * count + np.maximum(first, second)
