"""LambdaG (Nini et al. 2024, arXiv:2403.08462): a model of the target's grammar, against models of other people's.

Each is a Kneser-Ney model of text with its content words hidden. The references are drawn at random from the
others' texts, each as large as the target's sample. A score is the mean log ratio for one token.

The log probability of a text is linear in its counts of all 1- to n-grams. A k-gram that the model has seen adds
what it gains over backing off, and the cost of backing off from it as a context. So a model is a sparse vector.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Annotated

import numpy as np
from pydantic import Field, PositiveInt
from scipy.sparse import csr_array, hstack, vstack

from proseprint.compiled import kernel
from proseprint.features.counter import MASKED
from proseprint.features.counts import Counts
from proseprint.features.interner import Interner
from proseprint.features.tokens import START
from proseprint.parallel import thread_map
from proseprint.scorers.base import Contrasts, ContrastScorer, Fitted, Trainer

DISCOUNT = 0.75


@dataclass(frozen=True)
class FittedLambdaG(Fitted):
    weights: csr_array  # (models, the terms of all orders)

    def scores(self, counts: Counts) -> np.ndarray:
        sums = (_side_by_side(counts) @ self.weights.T).toarray()
        return (sums / counts.lengths(0)[:, None]).astype(np.float32)[:, :, None]

    def select(self, models: np.ndarray) -> FittedLambdaG:
        return replace(self, weights=self.weights[models])


@dataclass(frozen=True)
class LambdaG(ContrastScorer):
    tokeniser = "grammar"
    order: Annotated[int, Field(ge=2, le=20)] = 4  # the paper's 10 is six times as slow, and was no more accurate
    references: PositiveInt = 10

    @property
    def own_features(self) -> tuple[str, ...]:
        return tuple(f"{MASKED}word{n}" for n in range(1, self.order + 1))

    def trainer(self, posts: Counts, probes: Counts, tokens: Sequence[np.ndarray] = ()) -> Trainer:
        grammar, matrix, lengths = Grammar(tokens), _side_by_side(posts), posts.lengths(0)

        def weights(label: np.ndarray) -> csr_array:
            total, others = np.zeros(matrix.shape[1]), np.flatnonzero(label < 0)
            grammar.add_model(matrix, np.flatnonzero(label > 0), total, 1)
            for seed in range(self.references):
                drawn = np.random.default_rng(seed).permutation(others)
                enough = np.searchsorted(np.cumsum(lengths[drawn]), lengths[label > 0].sum()) + 1
                grammar.add_model(matrix, drawn[:enough], total, -1 / self.references)
            return csr_array(total[None].astype(np.float32))

        def train(contrasts: Contrasts) -> tuple[FittedLambdaG, np.ndarray]:
            fitted = FittedLambdaG(
                vstack(thread_map(lambda k: weights(contrasts.label(k)), range(contrasts.count)))
            )
            return fitted, fitted.scores(probes)

        return train


class Grammar:
    """The n-grams of all orders in one row of columns, each with the column of its context and of its end."""

    def __init__(self, tokens: Sequence[np.ndarray]) -> None:
        self.firsts = np.cumsum([0, *(len(grams) + 1 for grams in tokens)])  # each has a column for unknown ones
        self.contexts, self.ends = np.zeros((2, self.firsts[-1]), np.int64)
        self.start = np.argmax(tokens[0][:, 0] == START)
        for order, (shorter, grams) in enumerate(pairwise(tokens), 1):
            places, columns = Interner(order), slice(self.firsts[order], self.firsts[order + 1] - 1)
            starts = np.arange(len(shorter)) * order
            places.number(shorter.ravel(), starts, starts + order, grow=True)
            starts = np.arange(len(grams)) * (order + 1)
            for found, skip in ((self.contexts, 0), (self.ends, 1)):
                found[columns] = places.number(grams.ravel(), starts + skip, starts + skip + order, grow=False)
                found[columns] += self.firsts[order - 1]

    def add_model(self, texts: csr_array, rows: np.ndarray, weights: np.ndarray, factor: float) -> None:
        """Add `factor` times the weights of the interpolated Kneser-Ney model of these rows of `texts`."""
        grams, counts = _totals(texts.indptr, texts.indices, texts.data, rows, len(weights))
        _add_kneser_ney(grams, counts, self.contexts, self.ends, self.firsts[1], self.start, weights, factor)


@kernel
def _totals(
    offsets: np.ndarray, columns: np.ndarray, values: np.ndarray, rows: np.ndarray, width: int
) -> tuple[np.ndarray, np.ndarray]:
    totals = np.zeros(width, np.float32)
    for row in rows:
        for k in range(offsets[row], offsets[row + 1]):
            totals[columns[k]] += values[k]
    used = np.flatnonzero(totals)
    return used, totals[used]


@kernel
def _add_kneser_ney(
    grams: np.ndarray,
    counts: np.ndarray,
    contexts: np.ndarray,
    ends: np.ndarray,
    words: int,
    start: int,
    weights: np.ndarray,
    factor: float,
) -> None:
    """`grams` ascend, so shorter ones come first. The first `words` columns are single tokens."""
    place, single = np.empty(len(weights), np.int32), np.searchsorted(grams, words)
    place[grams] = np.arange(len(grams))
    before, totals, followers, chances = np.zeros((4, len(grams)))
    for gram in grams[single:]:
        before[place[ends[gram]]] += 1
    # An n-gram counts the tokens that precede it or, if none does, its occurrences. The start is never predicted.
    used = np.where(before > 0, before, counts) * (grams != start)
    for k in range(single, len(grams)):
        totals[place[contexts[grams[k]]]] += used[k]
        followers[place[contexts[grams[k]]]] += 1

    unseen = DISCOUNT * np.count_nonzero(used[:single]) / used[:single].sum() / (words - 1)
    weights[:words] += factor * np.log(unseen)
    weights[start] -= factor * np.log(unseen)
    for k, gram in enumerate(grams):
        total, backed_off = used[:single].sum() if k < single else 0.0, unseen
        if k >= single:
            context = place[contexts[gram]]
            total = totals[context]
            backed_off = DISCOUNT * followers[context] / total * chances[place[ends[gram]]]
        chances[k] = max(used[k] - DISCOUNT, 0) / total + backed_off
        as_context = DISCOUNT * followers[k] / totals[k] if followers[k] else 1.0
        weights[gram] += factor * np.log(chances[k] / backed_off * as_context)


def _side_by_side(counts: Counts) -> csr_array:
    return hstack([block[counts.rows] for block in counts.blocks], "csr", dtype=np.float32)
