"""The commonest terms as z-scores, in a matrix that stays sparse."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numba import uint32, uint64

from proseprint.compiled import kernel
from proseprint.features.counts import Counts
from proseprint.features.tf_idf import block_lengths, evenness, widespread
from proseprint.features.weighting import Entries, Weighting
from proseprint.parallel import thread_map


@dataclass(frozen=True)
class Standardised(Weighting):
    """The root of each relative frequency, less its mean, times its scale. Block k has the length `lengths[k]`.

    The mean is subtracted only from the first `centred[k]` terms of a block, which most posts hold anyway. The
    other means are small and go into a model's intercept, but the lengths are those of wholly centred rows.
    """

    means: np.ndarray = field(kw_only=True)  # by new column
    scales: np.ndarray = field(kw_only=True)
    centred: np.ndarray = field(kw_only=True)
    lengths: np.ndarray = field(kw_only=True)

    @classmethod
    def of(cls, counts: Counts, weights: Sequence[float], limit: int, strictness: float) -> Standardised:
        """A term's scale is its `evenness` to the power `strictness`, over its standard deviation."""

        def describe(block: int) -> tuple[np.ndarray, np.ndarray, np.ndarray, int]:
            (occurrences, posts) = counts.frequencies(block)
            matrix = counts.blocks[block]
            totals = counts.lengths(block)
            terms = widespread(posts, 2, limit)
            sums = _moments(matrix.indptr, matrix.indices, matrix.data, counts.rows, totals, matrix.shape[1])
            means, squares = sums[terms].T / len(counts)
            # One more post, which lacks the term, keeps the spread above zero.
            spreads = np.sqrt(squares - means**2 * len(counts) / (len(counts) + 1))
            scales = evenness(occurrences[terms], posts[terms], totals) ** strictness / spreads
            return terms, means, scales, np.sum(2 * posts[terms] > len(counts))

        terms, means, scales, centred = zip(*thread_map(describe, range(len(weights))), strict=True)
        return cls(
            terms,
            1.0,
            means=np.concatenate(means, dtype=np.float32),
            scales=np.concatenate(scales, dtype=np.float32),
            centred=np.array(centred),
            lengths=block_lengths(weights),
        )

    def _always_stored(self, block: int) -> int:
        return int(self.centred[block])

    def _rescale(self, counts: Counts, block: int, entries: Entries) -> None:
        first, terms, matrix = sum(map(len, self.terms[:block])), self.terms[block], counts.blocks[block]
        places = np.full(terms.max(initial=0) + 2, self.centred[block], np.int32)
        places[terms[: self.centred[block]]] = np.arange(self.centred[block])
        _store_common(matrix.indptr, matrix.indices, matrix.data, counts.rows, places, first, entries)
        of_nothing = np.square((self.means * self.scales)[first : first + len(terms)], dtype=float).sum()
        _standardise(
            entries,
            self.means,
            self.scales,
            self.centred[block],
            of_nothing,
            counts.lengths(block),
            self.lengths[block],
        )


@kernel
def _moments(
    offsets: np.ndarray, columns: np.ndarray, counts: np.ndarray, rows: np.ndarray, totals: np.ndarray, width: int
) -> np.ndarray:
    """For each term, the sums of the root of its relative frequency and of the frequency itself."""
    sums = np.zeros((width, 2))
    for i, row in enumerate(rows):
        each = 1 / max(totals[i], 1)
        for k in range(uint64(offsets[row]), uint64(offsets[row + 1])):
            sums[uint32(columns[k]), 0] += np.sqrt(counts[k] * each)
            sums[uint32(columns[k]), 1] += counts[k] * each
    return sums


@kernel
def _store_common(
    offsets: np.ndarray,
    columns: np.ndarray,
    counts: np.ndarray,
    rows: np.ndarray,
    places: np.ndarray,
    first: int,
    entries: Entries,
) -> None:
    """Write each row's counts of the centred terms, zeros too. `places` sends all other terms to a spare slot."""
    last, centred = uint32(len(places) - 1), places[-1]
    found = np.zeros(centred + 1, np.float32)
    for i, row in enumerate(rows):
        for k in range(uint64(offsets[row]), uint64(offsets[row + 1])):
            found[uint32(places[min(uint32(columns[k]), last)])] = counts[k]
        for place in range(centred):
            entries.columns[entries.starts[i] + place] = first + place
            entries.values[entries.starts[i] + place] = found[place]
        found[:] = 0


@kernel
def _standardise(
    entries: Entries,
    means: np.ndarray,
    scales: np.ndarray,
    centred: int,
    of_nothing: float,
    totals: np.ndarray,
    length: float,
) -> None:
    """`of_nothing` is the squared length of a centred row that holds no term."""
    for row, total in enumerate(totals):
        columns = entries.columns[entries.starts[row] : entries.stops[row]]
        values = entries.values[entries.starts[row] : entries.stops[row]]
        squares, each = of_nothing, np.float32(1 / max(total, 1))
        for k in range(len(values)):
            scale = scales[uint32(columns[k])]
            value, mean = np.sqrt(values[k] * each) * scale, means[uint32(columns[k])] * scale
            squares += value * (value - mean - mean)
            values[k] = value - mean if k < centred else value
        factor = np.float32(length / np.sqrt(max(squares, 1e-6)))
        for k in range(len(values)):
            values[k] *= factor
