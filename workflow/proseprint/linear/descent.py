"""The kernels of dual coordinate descent (Hsieh et al. 2008), which keeps w = sum_i beta_i * x_i."""

from typing import NamedTuple

import numpy as np
from numba import uint64
from scipy.sparse import csr_array

from proseprint.compiled import inlined, kernel, prefetch
from proseprint.linear.hinge import Costs
from proseprint.linear.lanes import load, nonzero, store, zeros
from proseprint.linear.products import Rows, fetch_row, row_add, row_dot

ORDERS = 31
CLEAR = 0.1  # how far beyond the margin a row must be to leave the working set
# Near-duplicate posts leave long, flat valleys. Every PERIOD epochs beta repeats most of its last move, which
# crosses them several times as fast. The last SETTLING epochs of a round do without.
MOMENTUM, PERIOD, SETTLING = 0.97, 3, 2


class Examples(NamedTuple):
    """A training matrix, with what every fit on it shares."""

    rows: Rows
    norms: np.ndarray  # each row's squared length
    originals: np.ndarray  # the first row that is identical to each row
    orders: np.ndarray  # shuffles of the original rows, the same for every fit

    @classmethod
    def of(cls, matrix: csr_array) -> Examples:
        rows = Rows.of(matrix)
        norms, hashes = _describe(rows)
        _, first, inverse = np.unique(hashes, return_index=True, return_inverse=True)
        rng = np.random.default_rng(0)
        orders = np.array([rng.permutation(np.sort(first)) for _ in range(ORDERS)], np.int32)
        return cls(rows, norms, first[inverse], orders)


@kernel
def _describe(rows: Rows) -> tuple[np.ndarray, np.ndarray]:
    """Each row's squared length, and a 64-bit hash that does not depend on the order of its entries."""
    norms = np.zeros(len(rows.offsets) - 1, np.float32)
    hashes = np.zeros(len(norms), np.uint64)
    columns, values, bits = rows.columns, rows.values, rows.values.view(np.uint32)
    for row in range(len(norms)):
        norm, total = 0.0, uint64(0)
        for k in range(uint64(rows.offsets[row]), uint64(rows.offsets[row + 1])):
            norm += values[k] * values[k]
            mixed = (uint64(columns[k]) << uint64(32) | uint64(bits[k])) * uint64(0x9E3779B97F4A7C15)
            mixed = (mixed ^ mixed >> uint64(31)) * uint64(0xBF58476D1CE4E5B9)
            total += mixed ^ mixed >> uint64(29)
        norms[row], hashes[row] = norm, total
    return norms, hashes


@kernel
def merge_costs(labels: np.ndarray, originals: np.ndarray) -> Costs:
    """Move each row's cost onto the first row that is identical to it."""
    positive, negative = zeros(len(labels)), zeros(len(labels))
    for row, original in enumerate(originals):
        label = load(labels, row)
        store(positive, original, load(positive, original) + max(label, 0))
        store(negative, original, load(negative, original) + max(0 - label, 0))
    return Costs(positive, negative)


@kernel
def working_set(
    costs: Costs, beta: np.ndarray, scores: np.ndarray, live: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Where a row has a loss or a weight in a live lane: by lane, and in any lane."""
    active, needed = zeros(len(beta)), np.zeros(len(beta), np.bool_)
    alive = load(live.astype(np.float32), 0)
    for row in range(len(beta)):
        z, b = load(scores, row), load(beta, row)
        loss = load(costs.positive, row) * max(1 - z, 0) + load(costs.negative, row) * max(1 + z, 0)
        matters = (loss + max(b, 0 - b) > 0) * alive
        store(active, row, matters)
        needed[row] = nonzero(matters)
    return active, needed


@kernel
def _among(order: np.ndarray, needed: np.ndarray) -> np.ndarray:
    """`order[needed[order]]`, without a branch that the processor cannot predict."""
    queue, size = np.empty(len(order), np.int64), 0
    for row in order:
        queue[size] = row
        size += needed[row]
    return queue[:size]


@inlined
def _fetch_ahead(
    rows: Rows, costs: Costs, beta: np.ndarray, active: np.ndarray, queue: np.ndarray, place: int
) -> None:
    following, later = queue[min(place + 1, len(queue) - 1)], queue[min(place + 2, len(queue) - 1)]
    fetch_row(rows, following)
    prefetch(rows.offsets, later)
    for array in (costs.positive, costs.negative, beta, active):
        prefetch(array, later)


@kernel
def descend(
    examples: Examples,
    costs: Costs,
    c: float,
    active: np.ndarray,
    needed: np.ndarray,
    epochs: int,
    first_order: int,
    beta: np.ndarray,
    weights: np.ndarray,
) -> None:
    """Run epochs over the working set, updating `beta` and `weights` in place."""
    rows, norms = examples.rows, examples.norms
    positive, negative = costs
    earlier = beta.copy()
    for epoch in range(epochs):
        if 0 < epoch < epochs - SETTLING and epoch % PERIOD == 0:
            queue = np.flatnonzero(needed)
            for place, row in enumerate(queue):
                _fetch_ahead(rows, costs, beta, active, queue, place)
                b = load(beta, row)
                ahead = b + MOMENTUM * (b - load(earlier, row)) * load(active, row)
                ahead = max(ahead, 0) * (load(positive, row) > 0) - max(0 - ahead, 0) * (load(negative, row) > 0)
                store(earlier, row, b)
                if nonzero(ahead - b):
                    store(beta, row, ahead)
                    row_add(rows, row, weights, ahead - b)
        queue = _among(examples.orders[(first_order + epoch) % ORDERS], needed)
        for place, row in enumerate(queue):
            _fetch_ahead(rows, costs, beta, active, queue, place)
            z, b, norm = row_dot(rows, row, weights), load(beta, row), norms[row]
            up, down = 2 * c * load(positive, row), 2 * c * load(negative, row)
            # The exact step. A side's cost counts only if the score after the step is inside that side's margin.
            rest = z - norm * b
            up, down = up * (rest - 2 * norm * down < 1), down * (rest + 2 * norm * up > -1)
            change = (up * (1 - z) - down * (1 + z) - b) / (1 + norm * (up + down)) * load(active, row)
            if nonzero(change):
                store(beta, row, b + change)
                row_add(rows, row, weights, change)
            # A row with no weight, well clear of the margin, sits out the rest of the round.
            near = load(positive, row) * (z < 1 + CLEAR) + load(negative, row) * (z > -1 - CLEAR)
            matters = (near + max(b, 0 - b) > 0) * load(active, row)
            store(active, row, matters)
            needed[row] = nonzero(matters)
