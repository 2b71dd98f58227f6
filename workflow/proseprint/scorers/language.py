"""N-gram language models of each target and of the "average author", as in Chen and Goodman 1998.

`nb` draws each n-gram whole from a bag. Here its last token is predicted from the ones before, and where that
context is rare the model falls back on a shorter one. The shorter n-grams are the ends of the counted ones.
"""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from proseprint.features.counts import Counts
from proseprint.parallel import thread_map
from proseprint.scorers.base import Predict, Scores, Task, ThresholdScorer

RELIABLE = 5  # Katz discounts no count above this


class Order(NamedTuple):
    """For each k-gram: a number for all its tokens but the last, and its place below without the first."""

    context: np.ndarray
    shorter: np.ndarray

    def total(self, values: np.ndarray) -> np.ndarray:
        """For each k-gram, the sum over those with its context."""
        return np.bincount(self.context, values)[self.context]


def orders(tokens: np.ndarray) -> list[Order]:
    """From unigrams up to the distinct (terms, n) `tokens` themselves."""
    found: list[Order] = []
    base = int(tokens.max(initial=0)) + 1
    ends = contexts = np.zeros(len(tokens), np.int64)
    for token in tokens.T[::-1]:
        if found:
            contexts = pd.factorize(contexts * base + token)[0]
        shorter, ends = ends, pd.factorize(ends * base + token)[0]
        example = np.empty(ends.max(initial=-1) + 1, np.int64)
        example[ends] = np.arange(len(ends))
        found.append(Order(contexts[example], shorter[example]))
    return found


@dataclass(frozen=True)
class LanguageModel(ThresholdScorer):
    """A score is the log ratio of the two models' probabilities, plus the prior log odds."""

    needs_tokens = True

    @abstractmethod
    def smooth(self, counts: np.ndarray, order: Order, lower: np.ndarray) -> np.ndarray:
        """Each k-gram's probability, from its count and its probability in the order below."""

    def passed_down(self, counts: np.ndarray) -> np.ndarray:
        """What each k-gram adds to the count of its end."""
        return counts

    def probabilities(self, counts: np.ndarray, levels: Sequence[Order], uniform: float) -> np.ndarray:
        *below, order = levels
        if not below:
            return self.smooth(counts, order, np.full(len(counts), uniform))
        shorter = np.bincount(order.shorter, self.passed_down(counts))
        return self.smooth(counts, order, self.probabilities(shorter, below, uniform)[order.shorter])

    def fit(self, task: Task) -> Predict:
        training = task.training
        blocks = []
        for block, tokens in enumerate(task.tokens):
            total = training.counts.frequencies(block)[0]
            # The tokens of the training posts, and one that stands for any other.
            blocks.append((total, orders(tokens), 1 / (len(np.unique(tokens[total > 0, -1])) + 1)))

        def score(counts: Counts) -> Scores:
            posts = [matrix[counts.rows].astype(np.float32) for matrix in counts.blocks]

            def log_odds(target: int) -> np.ndarray:
                own = training.counts.take(np.flatnonzero(training.authors == target))
                result = np.full(len(counts), np.log(len(own) / (len(training.counts) - len(own))), np.float32)
                for block, (total, levels, uniform) in enumerate(blocks):
                    seen = own.frequencies(block)[0]
                    theirs, others = (self.probabilities(c, levels, uniform) for c in (seen, total - seen))
                    result += posts[block] @ np.log(theirs / others, dtype=np.float32)
                return result

            return Scores(np.column_stack(thread_map(log_odds, task.targets)))

        return score


@dataclass(frozen=True)
class WittenBell(LanguageModel):
    """Interpolated: a context leaves as much to the order below as it has distinct followers."""

    def smooth(self, counts: np.ndarray, order: Order, lower: np.ndarray) -> np.ndarray:
        followers = order.total(counts > 0).clip(min=1)
        return (counts + followers * lower) / (order.total(counts) + followers)


@dataclass(frozen=True)
class KneserNey(LanguageModel):
    """Interpolated, with one discount an order. Lower orders count the distinct tokens that come before."""

    def passed_down(self, counts: np.ndarray) -> np.ndarray:
        return counts > 0

    def smooth(self, counts: np.ndarray, order: Order, lower: np.ndarray) -> np.ndarray:
        kept = (counts - _discount(counts)).clip(min=0)
        total = order.total(counts).clip(min=1)
        return (kept + (total - order.total(kept)) * lower) / total


@dataclass(frozen=True)
class Katz(LanguageModel):
    """Backs off only for unseen k-grams, which share what Good-Turing discounts take from the rare ones."""

    def smooth(self, counts: np.ndarray, order: Order, lower: np.ndarray) -> np.ndarray:
        capped = counts.clip(max=RELIABLE + 2).astype(np.int64)
        taken = _good_turing(np.bincount(capped, minlength=RELIABLE + 3), _discount(counts))[capped]
        spare = order.total(taken)
        # A context with nothing to spare is given one more token, or its unseen followers would be impossible.
        full = spare == 0
        total = order.total(counts) + full
        unseen = (1 - order.total(lower * (counts > 0))).clip(min=1e-12)
        return np.where(counts > 0, counts - taken, (spare + full) * lower / unseen) / total


def _discount(counts: np.ndarray) -> float:
    """Ney's estimate, with one added to each side so that it is never 0 or 1."""
    once, twice = np.count_nonzero(counts == 1) + 1, np.count_nonzero(counts == 2) + 1
    return once / (once + 2 * twice)


def _good_turing(types: np.ndarray, otherwise: float) -> np.ndarray:
    """What is taken from each count r, given the `types[r]` k-grams that have it.

    Katz's formula assumes that rare k-grams far outnumber common ones. Where it fails, as for single letters,
    `otherwise` is taken.
    """
    r, taken = np.arange(1, RELIABLE + 1), np.zeros(len(types))
    with np.errstate(divide="ignore", invalid="ignore"):
        share = (r - (r + 1) * types[r + 1] / types[r]) / (1 - (RELIABLE + 1) * types[RELIABLE + 1] / types[1])
    taken[r] = np.where((share > 0) & (share < r), share, otherwise)
    return taken
