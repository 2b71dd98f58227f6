"""Likelihood ratios for pairs of accounts: what `compare`, `link`, `find --by` and `validate` share."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

import numpy as np
import pandas as pd

from proseprint.calibration.bounds import LN_10, bound_llrs
from proseprint.calibration.calibrator import compute_llrs, load_default_weights
from proseprint.calibration.pair_quality import PairQuality
from proseprint.calibration.verification import (
    compute_pair_llrs,
    extract_unmasking_features,
)
from proseprint.datasets.accounts import MIN_CHARACTERS, Accounts
from proseprint.datasets.passages import spaced
from proseprint.scorers.pairs import PairScores, score_pairs
from proseprint.scorers.unmasking import Curve, unmask

METHODS = ("fingerprint", "unmasking")
MAX_COHORT_ACCOUNTS = 500  # where only some pairs are in question
MIN_HALVED, MAX_HALVED, OTHER_PAIRS = 5, 100, 4  # accounts, and pairs by two people for each pair by one


def tabulate_ratios(scores: PairScores, rows: np.ndarray | slice = slice(None)) -> pd.DataFrame:
    """For each of `rows`: its `first` and `second` account, and its log10 LR before and after the bound."""
    quality = PairQuality.from_scores(scores)
    llrs, bounded = compute_pair_llrs(scores, quality, load_default_weights())
    table = _make_table(scores.pairs, llrs, bounded).assign(
        atypicality=np.maximum(quality.atypicality, quality.mismatch)
    )
    return table.iloc[rows].reset_index(drop=True)


def compare_accounts(accounts: Accounts, pairs: np.ndarray) -> pd.DataFrame:
    """Return the rows that `link` would give these `pairs`."""
    scores = score_pairs(accounts.texts, accounts.function_words, pairs)
    return tabulate_ratios(scores, scores.locate_pairs(*pairs.T))


class Comparisons(NamedTuple):
    """Several comparisons with one `cohort`. `pairs` holds indices in `sides`."""

    sides: list[list[str]]
    pairs: np.ndarray
    cohort: list[list[str]]
    function_words: list[str]

    def compute_ratios(self, method: str = METHODS[0]) -> pd.DataFrame:
        if method == "unmasking":
            accuracies = np.array([curve.accuracy.mean() for curve in self.compute_curves()])
            lengths = np.array([sum(map(len, side)) for side in self.sides])[self.pairs]
            llrs = compute_llrs(extract_unmasking_features(accuracies, lengths), load_default_weights()[method])
            pair_count = comb(len(self.cohort), 2)
            return _make_table(self.pairs, llrs, bound_llrs(llrs, pair_count, pair_count))
        pairs = self.pairs + len(self.cohort)
        scores = score_pairs([*self.cohort, *self.sides], self.function_words, pairs, cohort_size=len(self.cohort))
        return tabulate_ratios(scores, scores.locate_pairs(*pairs.T))

    def compute_curves(self) -> list[Curve]:
        return [unmask(self.sides[first], self.sides[second]) for first, second in self.pairs]

    @property
    def is_same(self) -> np.ndarray:
        """For the pairs of `cut_in_two`: whether one person wrote both sides."""
        return self.pairs[:, 0] // 2 == self.pairs[:, 1] // 2


def cut_in_two(
    accounts: Sequence[list[str]], sizes: Sequence[int], other_count: int
) -> tuple[list[list[str]], np.ndarray]:
    """Return sides of up to `sizes` evenly spaced texts from each account's two halves, and their pairs.

    Each earlier half is paired with its own later half, and with those of up to `other_count` accounts after it.
    """
    halves = ((texts[: len(texts) // 2], texts[len(texts) // 2 :]) for texts in accounts)
    sides = [spaced(half, size) for both in halves for half, size in zip(both, sizes, strict=True)]
    first, step = np.indices((len(accounts), min(other_count + 1, len(accounts)))).reshape(2, -1)
    return sides, np.column_stack([2 * first, 2 * ((first + step) % len(accounts)) + 1])


def make_check(accounts: Accounts, rows: np.ndarray, lengths: Sequence[float]) -> Comparisons | None:
    """Cut some accounts of `rows` in two, as pairs of known truth whose sides have at most about `lengths`."""
    texts = [accounts.texts[row] for row in rows[:MAX_COHORT_ACCOUNTS]]
    is_divisible = accounts.table["posts"].to_numpy()[rows[: len(texts)]] > 1
    is_divisible &= [
        min(sum(map(len, own[: len(own) // 2])), sum(map(len, own[len(own) // 2 :]))) >= MIN_CHARACTERS
        for own in texts
    ]
    halved = np.flatnonzero(is_divisible)[: min(len(texts) // 2, MAX_HALVED)]
    if len(halved) < MIN_HALVED:
        return None
    mean_length = np.mean([len(text) for row in halved for text in texts[row]])
    sizes = [int(np.ceil(length / mean_length)) for length in lengths]
    cohort = [texts[row] for row in np.setdiff1d(np.arange(len(texts)), halved)]
    return Comparisons(
        *cut_in_two([texts[row] for row in halved], sizes, OTHER_PAIRS), cohort, accounts.function_words
    )


def _make_table(pairs: np.ndarray, llrs: np.ndarray, bounded: np.ndarray) -> pd.DataFrame:
    columns = {"score": llrs / LN_10, "log10_lr": bounded / LN_10}
    return pd.DataFrame({"first": pairs[:, 0], "second": pairs[:, 1], **columns})
