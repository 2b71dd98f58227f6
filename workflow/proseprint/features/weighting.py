"""From counts to the matrix that a model sees: which terms are kept, and what each count becomes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numba import uint32, uint64
from scipy.sparse import csr_array

from proseprint.compiled import kernel
from proseprint.features.counts import Counts
from proseprint.parallel import thread_map


class Entries(NamedTuple):
    """One block's part of a CSR matrix: `starts[row]` to `stops[row]` of its `columns` and `values`."""

    starts: np.ndarray
    stops: np.ndarray
    columns: np.ndarray
    values: np.ndarray


@dataclass(frozen=True)
class Weighting:
    """Keeps the columns `terms[k]` of each block k, side by side, as raw counts.

    An `intercept` adds a last column of that value, which is how LIBLINEAR gives a model its constant.
    """

    terms: Sequence[np.ndarray]
    intercept: float = 0.0

    @cached_property
    def _places(self) -> list[np.ndarray]:
        """For each block, the new column of each old one, or -1. The last entry stands for all later columns."""
        maps, start = [], 0
        for block, terms in enumerate(self.terms):
            maps.append(np.full(terms.max(initial=0) + 2, -1, np.int32))
            stored = self._always_stored(block)
            maps[-1][terms[stored:]] = np.arange(start + stored, start + len(terms))
            start += len(terms)
        return maps

    def apply(self, counts: Counts) -> csr_array:
        sources = [
            (matrix.indptr, matrix.indices, matrix.data, counts.rows, places)
            for matrix, places in zip(counts.blocks, self._places, strict=True)
        ]
        sizes = thread_map(lambda source: _kept(*source), sources)
        sizes = [size + self._always_stored(block) for block, size in enumerate(sizes)]
        offsets = np.concatenate([[0], np.cumsum(sum(sizes) + bool(self.intercept))])
        columns, values = np.empty(offsets[-1], np.int32), np.empty(offsets[-1], np.float32)
        bounds = np.cumsum([offsets[:-1], *sizes], axis=0)

        def fill(block: int) -> None:
            entries = Entries(bounds[block], bounds[block + 1], columns, values)
            _copy(*sources[block], entries._replace(starts=entries.starts + self._always_stored(block)))
            self._rescale(counts, block, entries)

        thread_map(fill, range(len(sources)))
        width = sum(map(len, self.terms))
        if self.intercept:
            columns[bounds[-1]], values[bounds[-1]] = width, self.intercept
            width += 1
        if offsets[-1] < 2**31:  # else SciPy widens the columns as well
            offsets = offsets.astype(np.int32)
        return csr_array((values, columns, offsets), (len(counts), width))

    def make_projection(self, weights: np.ndarray) -> Callable[[Counts], np.ndarray]:
        """Return the function that multiplies the result of `apply` by one model's `weights`."""
        return partial(self._multiply_matrix, weights)

    def _multiply_matrix(self, weights: np.ndarray, counts: Counts) -> np.ndarray:
        return self.apply(counts) @ weights

    def _always_stored(self, block: int) -> int:
        """How many entries at the start of each row's part are left for `_rescale` to fill."""
        return 0

    def _rescale(self, counts: Counts, block: int, entries: Entries) -> None:
        """Turn one block's counts into weights, in place."""


class PerHundred(Weighting):
    """Each count per hundred n-grams of its post: "normalised to text length" in Mikros and Perifanos 2011."""

    @classmethod
    def of_commonest(cls, counts: Counts, limit: int) -> PerHundred:
        return cls([commonest(counts.frequencies(k)[0], limit=limit) for k in range(len(counts.blocks))])

    def _rescale(self, counts: Counts, block: int, entries: Entries) -> None:
        _scale_rows(entries, 100 / counts.lengths(block).clip(min=1))


def commonest(frequencies: np.ndarray, at_least: int = 1, limit: int | None = None) -> np.ndarray:
    """Columns by falling frequency. That order keeps the weights in most use together in the cache."""
    kept = np.flatnonzero(frequencies >= at_least)
    return kept[np.argsort(-frequencies[kept], kind="stable")][:limit]


@kernel
def _kept(
    offsets: np.ndarray, columns: np.ndarray, counts: np.ndarray, rows: np.ndarray, places: np.ndarray
) -> np.ndarray:
    sizes = np.zeros(len(rows), np.int64)
    last = uint32(len(places) - 1)
    for i, row in enumerate(rows):
        size = 0
        for k in range(uint64(offsets[row]), uint64(offsets[row + 1])):
            size += places[min(uint32(columns[k]), last)] >= 0
        sizes[i] = size
    return sizes


@kernel
def _copy(
    offsets: np.ndarray,
    columns: np.ndarray,
    counts: np.ndarray,
    rows: np.ndarray,
    places: np.ndarray,
    entries: Entries,
) -> None:
    starts, stops, new_columns, values = entries
    last = uint32(len(places) - 1)
    for i, row in enumerate(rows):
        k, at, stop = uint64(offsets[row]), uint64(starts[i]), uint64(stops[i])
        while at < stop:  # a dropped entry is overwritten by the next, which is quicker than a branch
            place = places[min(uint32(columns[k]), last)]
            new_columns[at], values[at] = place, counts[k]
            at += uint64(place >= 0)
            k += uint64(1)


@kernel
def _scale_rows(entries: Entries, factors: np.ndarray) -> None:
    for row, factor in enumerate(factors):
        entries.values[entries.starts[row] : entries.stops[row]] *= factor
