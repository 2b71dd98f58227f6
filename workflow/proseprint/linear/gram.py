"""Inner products between the rows of a matrix: of all rows, or of chosen pairs."""

import numpy as np
from numba import uint32, uint64
from scipy.sparse import csr_array

from proseprint.compiled import kernel

DENSE_SHARE = 0.08  # of the rows. Terms in more of them are multiplied as a dense matrix


def gram(rows: csr_array, dtype: type = float) -> np.ndarray:
    is_common = np.bincount(rows.indices, minlength=rows.shape[1]) > DENSE_SHARE * rows.shape[0]
    dense, sparse = rows[:, np.flatnonzero(is_common)].toarray(), rows[:, np.flatnonzero(~is_common)]
    products, by_term = dense @ dense.T, sparse.tocsc()
    _add_sparse_products(
        sparse.indptr, sparse.indices, sparse.data, by_term.indptr, by_term.indices, by_term.data, products
    )
    return products.astype(dtype, copy=False)


@kernel
def _add_sparse_products(
    offsets: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    term_offsets: np.ndarray,
    term_rows: np.ndarray,
    term_values: np.ndarray,
    products: np.ndarray,
) -> None:
    """Add to the lower triangle from one matrix in both CSR and CSC form, and mirror it."""
    stops = term_offsets[:-1].copy()
    for row in range(len(products)):
        own = products[row]
        for entry in range(offsets[row], offsets[row + 1]):
            term, value = columns[entry], values[entry]
            stops[term] += 1
            for k in range(uint64(term_offsets[term]), uint64(stops[term])):
                own[uint32(term_rows[k])] += value * term_values[k]
    for start in range(0, len(products), 16):  # in strips, which stay in the processor's cache
        for column in range(start, len(products)):
            for row in range(start, min(start + 16, column)):
                products[row, column] = products[column, row]


def dense_pairs(left: np.ndarray, right: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """For each pair (a, b): row a of `left` times row b of `right`."""
    step = 64  # so that the copied rows stay in the processor's cache
    parts = (pairs[start : start + step].T for start in range(0, len(pairs), step))
    return np.concatenate([np.vecdot(left[first], right[second]) for first, second in parts])


def sparse_pairs(rows: csr_array, pairs: np.ndarray) -> np.ndarray:
    """Each pair's inner product. It is quickest for pairs in order."""
    return _sparse_pairs(rows.indptr, rows.indices, rows.data, pairs, np.zeros(rows.shape[1], np.float32))


@kernel
def _sparse_pairs(
    offsets: np.ndarray, columns: np.ndarray, values: np.ndarray, pairs: np.ndarray, unpacked: np.ndarray
) -> np.ndarray:
    sums, held = np.zeros(len(pairs), np.float32), -1
    for index in range(len(pairs)):
        first, second = pairs[index, 0], pairs[index, 1]
        if first != held:
            for k in range(offsets[max(held, 0)], offsets[held + 1]):
                unpacked[columns[k]] = 0
            for k in range(offsets[first], offsets[first + 1]):
                unpacked[columns[k]] = values[k]
            held = first
        total = np.float32(0)
        for k in range(uint64(offsets[second]), uint64(offsets[second + 1])):
            total += values[k] * unpacked[uint32(columns[k])]
        sums[index] = total
    return sums
