"""TF-IDF, with the choice to discount terms that come in bursts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

import numpy as np
from numba import uint32, uint64

from proseprint.compiled import inlined, kernel
from proseprint.features.counts import Counts
from proseprint.features.weighting import Entries, Weighting, commonest
from proseprint.parallel import thread_map

SQUARED_LENGTH = 5  # of a post's vector, beside an intercept of 1. It only sets the unit of the SVM's C
LENGTH_QUANTILES = 32
TABULATED_COUNTS = 256


@dataclass(frozen=True)
class TfIdf(Weighting):
    """Each count to the `power`, times the term's weight, with block k scaled to the length `lengths[k]`.

    Terms that are not kept count towards that length at `unseen_weight`. So a post full of unfamiliar words need
    not be judged as if its few familiar ones were all there is.
    """

    term_weights: np.ndarray = field(kw_only=True)  # by new column
    unseen_weight: float = field(kw_only=True)
    lengths: np.ndarray = field(kw_only=True)
    power: float = field(kw_only=True)

    @classmethod
    def of_all_terms(cls, counts: Counts, weights: Sequence[float], limit: int, power: float) -> TfIdf:
        def choose(block: int) -> tuple[np.ndarray, np.ndarray]:
            posts = counts.frequencies(block)[1]
            terms = widespread(posts, 1, limit)
            return terms, compute_idf(posts[terms], len(counts))

        terms, idf = zip(*thread_map(choose, range(len(weights))), strict=True)
        return cls._of(terms, idf, float(compute_idf(np.zeros(()), len(counts))), weights, power)

    @classmethod
    def of_even_terms(cls, counts: Counts, weights: Sequence[float], limit: int, strictness: float) -> TfIdf:
        """Each term's IDF is multiplied by its `evenness` to the power `strictness`."""

        def choose(block: int) -> tuple[np.ndarray, np.ndarray]:
            occurrences, posts = counts.frequencies(block)
            terms = widespread(posts, 2, limit)
            even = evenness(occurrences[terms], posts[terms], counts.lengths(block))
            return terms, compute_idf(posts[terms], len(counts)) * even**strictness

        terms, term_weights = zip(*thread_map(choose, range(len(weights))), strict=True)
        return cls._of(terms, term_weights, 0.0, weights, 0.5)

    @classmethod
    def _of(
        cls, terms: Sequence, term_weights: Sequence, unseen: float, weights: Sequence[float], power: float
    ) -> TfIdf:
        joined = np.concatenate(term_weights, dtype=np.float32)
        return cls(
            terms, 1.0, term_weights=joined, unseen_weight=unseen, lengths=block_lengths(weights), power=power
        )

    def _rescale(self, counts: Counts, block: int, entries: Entries) -> None:
        totals, length = counts.lengths(block), self.lengths[block]
        _tf_idf(entries, self.power, self._power_table, self.term_weights, self.unseen_weight, totals, length)

    @cached_property
    def _power_table(self) -> np.ndarray:
        return np.arange(TABULATED_COUNTS, dtype=np.float32) ** np.float32(self.power)

    def make_projection(self, weights: np.ndarray) -> Callable[[Counts], np.ndarray]:
        """It needs only a dot product and a norm for each block, so no matrix is built."""
        by_column = np.column_stack([self.term_weights, self.term_weights * weights[: len(self.term_weights)]])
        by_column = np.vstack([by_column, np.zeros((1, 2))], dtype=np.float32)  # for the terms that are not kept
        return partial(
            self._project_counts, [by_column[columns] for columns in self._places], self.intercept * weights[-1]
        )

    def _project_counts(self, tables: list[np.ndarray], bias: float, counts: Counts) -> np.ndarray:
        scores = np.full(len(counts), bias, np.float32)
        settings = self.power, self._power_table, self.unseen_weight
        for matrix, table, length in zip(counts.blocks, tables, self.lengths, strict=True):
            scores += _project_block(
                matrix.indptr, matrix.indices, matrix.data, counts.rows, table, *settings, length
            )
        return scores


def block_lengths(weights: Sequence[float]) -> np.ndarray:
    return np.sqrt(SQUARED_LENGTH) * np.array(weights) / np.linalg.norm(weights)


def widespread(posts: np.ndarray, at_least: int, limit: int) -> np.ndarray:
    """The terms that stand in `at_least` posts, or in as many more as it takes to leave at most `limit`."""
    beyond = np.partition(posts, -limit - 1)[-limit - 1] if len(posts) > limit else 0
    return commonest(posts, max(beyond + 1, at_least))


def evenness(occurrences: np.ndarray, posts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The posts that hold each term, over those that would if it fell at random (Church and Gale 1995).

    A subject's words come in bursts, and score low. A habit is spread over all of a writer's posts, and is near 1.
    """
    if not len(occurrences):
        return np.zeros(0)
    typical = np.array(
        [part.mean() for part in np.array_split(np.sort(lengths), min(LENGTH_QUANTILES, len(lengths)))]
    )
    distinct, places = np.unique(occurrences, return_inverse=True)
    expected = len(lengths) * -np.expm1(-np.outer(distinct / lengths.sum(), typical)).mean(axis=1)
    return np.minimum(posts / expected[places], 1)


def compute_idf(posts_with_term: np.ndarray, posts: int) -> np.ndarray:
    return 1 + np.log((1 + posts) / (1 + posts_with_term))


@inlined
def _damp_count(count: float, power: float, powers: np.ndarray) -> np.float32:
    return powers[uint32(count)] if count < len(powers) else np.float32(count**power)


@inlined
def _compute_scale(length: float, squares: float, unseen_count: float, unseen_weight: float) -> np.float32:
    return np.float32(length / np.sqrt(max(squares + unseen_count * unseen_weight**2, 1e-30)))


@kernel
def _project_block(
    offsets: np.ndarray,
    columns: np.ndarray,
    counts: np.ndarray,
    rows: np.ndarray,
    table: np.ndarray,
    power: float,
    powers: np.ndarray,
    unseen_weight: float,
    length: float,
) -> np.ndarray:
    """`table` has each term's weight, and that times the model's. Its last row stands for all later terms."""
    scores, last = np.empty(len(rows), np.float32), uint32(len(table) - 1)
    for i, row in enumerate(rows):
        squares, product, unseen_count = 0.0, 0.0, 0
        for k in range(uint64(offsets[row]), uint64(offsets[row + 1])):
            term, damped = min(uint32(columns[k]), last), _damp_count(counts[k], power, powers)
            squares += (damped * table[term, 0]) ** 2
            product += damped * table[term, 1]
            unseen_count += counts[k] * (table[term, 0] == 0)
        scores[i] = product * _compute_scale(length, squares, unseen_count, unseen_weight)
    return scores


@kernel
def _tf_idf(
    entries: Entries,
    power: float,
    powers: np.ndarray,
    weights: np.ndarray,
    unseen_weight: float,
    totals: np.ndarray,
    length: float,
) -> None:
    for row, total in enumerate(totals):
        columns = entries.columns[entries.starts[row] : entries.stops[row]]
        values = entries.values[entries.starts[row] : entries.stops[row]]
        kept = squares = 0.0
        for k in range(len(values)):
            count = values[k]
            values[k] = value = _damp_count(count, power, powers) * weights[uint32(columns[k])]
            kept += count
            squares += value * value
        factor = _compute_scale(length, squares, total - kept, unseen_weight)
        for k in range(len(values)):
            values[k] *= factor
