"""Sparse and dense products with (rows, LANES) arrays."""

from typing import Any, NamedTuple

import numpy as np
from numba import uint32, uint64
from scipy.sparse import csr_array

from proseprint.compiled import inlined, kernel, prefetch
from proseprint.linear.lanes import LANES, accumulate, every, load, nonzero, store, zeros

FETCHED = 512  # entries of a row. The processor sees for itself that a longer run goes on
CACHED_TERMS, AHEAD = 300_000, 256  # the weights of more terms are asked for so many entries ahead


class Rows(NamedTuple):
    """A CSR matrix in the form that the kernels take."""

    offsets: np.ndarray
    columns: np.ndarray
    values: np.ndarray
    width: int

    @classmethod
    def of(cls, matrix: csr_array) -> Rows:
        columns, values = matrix.indices.astype(np.int32, copy=False), matrix.data.astype(np.float32, copy=False)
        return cls(matrix.indptr.astype(np.int64), columns, values, matrix.shape[1])


@inlined
def fetch_row(rows: Rows, row: int) -> None:
    """Start loading a row that is needed next. In a shuffled pass, that halves the time."""
    for k in range(rows.offsets[row], min(rows.offsets[row + 1], rows.offsets[row] + FETCHED), 16):
        prefetch(rows.columns, k)
        prefetch(rows.values, k)


@inlined
def row_dot(rows: Rows, row: int, weights: np.ndarray) -> Any:
    """`rows[row] @ weights`, in two independent sums so that neither waits for the other."""
    columns, values = rows.columns, rows.values
    k, stop = uint64(rows.offsets[row]), uint64(rows.offsets[row + 1])
    even = odd = every(0)
    far = uint64(max(len(columns) - AHEAD - 1, 0) if len(weights) > CACHED_TERMS else 0)
    while k + uint64(1) < stop:
        if k < far:
            prefetch(weights, np.int64(columns[k + uint64(AHEAD)]))
            prefetch(weights, np.int64(columns[k + uint64(AHEAD + 1)]))
        even = even + values[k] * load(weights, uint32(columns[k]))
        odd = odd + values[k + uint64(1)] * load(weights, uint32(columns[k + uint64(1)]))
        k += uint64(2)
    if k < stop:
        even = even + values[k] * load(weights, uint32(columns[k]))
    return even + odd


@inlined
def row_add(rows: Rows, row: int, weights: np.ndarray, step: Any) -> None:
    """`weights += np.outer(rows[row], step)`"""
    columns, values = rows.columns, rows.values
    for k in range(uint64(rows.offsets[row]), uint64(rows.offsets[row + 1])):
        column = uint32(columns[k])
        store(weights, column, load(weights, column) + values[k] * step)


@kernel
def product(rows: Rows, weights: np.ndarray) -> np.ndarray:
    """`rows @ weights`"""
    result = zeros(len(rows.offsets) - 1)
    for row in range(len(result)):
        store(result, row, row_dot(rows, row, weights))
    return result


def transposed_product(rows: Rows, factors: np.ndarray) -> np.ndarray:
    """`rows.T @ factors`"""
    return _add_rows(rows, factors, zeros(rows.width))


@kernel
def _add_rows(rows: Rows, factors: np.ndarray, result: np.ndarray) -> np.ndarray:
    for row in range(len(factors)):
        if nonzero(load(factors, row)):
            row_add(rows, row, result, load(factors, row))
    return result


@kernel
def inner(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """The inner product of each lane's two columns."""
    totals = np.zeros(LANES)
    for row in range(len(left)):
        accumulate(totals, load(left, row) * load(right, row))
    return totals


@kernel
def blend(target: np.ndarray, keep: np.ndarray, source: np.ndarray, take: np.ndarray) -> None:
    """`target[:] = keep * target + take * source`, with one factor a lane."""
    kept, taken = load(keep.astype(np.float32), 0), load(take.astype(np.float32), 0)
    for row in range(len(target)):
        store(target, row, kept * load(target, row) + taken * load(source, row))
