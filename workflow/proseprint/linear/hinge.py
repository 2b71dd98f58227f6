"""The squared-hinge objective of LANES problems: its value, its dual bound, and its minimum along a line.

A row has a cost as a positive and a cost as a negative example. Both are above zero where identical rows with
different labels were merged, which spares descent a tug of war between them. The loss of a row with score z is

    positive * max(0, 1 - z)^2 + negative * max(0, 1 + z)^2
"""

from typing import NamedTuple

import numpy as np

from proseprint.compiled import kernel
from proseprint.linear.lanes import LANES, accumulate, load

NEWTON_STEPS = 5


class Costs(NamedTuple):
    """Two (rows, LANES) arrays."""

    positive: np.ndarray
    negative: np.ndarray


@kernel
def conjugate_sum(costs: Costs, c: float, beta: np.ndarray) -> np.ndarray:
    """The dual objective plus |w|^2 / 2: the sum over rows of the least `c * loss(z) + beta * z`."""
    total = np.zeros(LANES)
    for row in range(len(beta)):
        b = load(beta, row)
        up, down = c * load(costs.positive, row), c * load(costs.negative, row)
        up, down = up * (b > -4 * down), down * (4 * up > b)
        z = (up - down - b / 2) / max(up + down, 1e-30) * (up + down > 0)
        accumulate(total, up * (1 - z) * (1 - z) + down * (1 + z) * (1 + z) + b * z)
    return total


@kernel
def loss_along(costs: Costs, scores: np.ndarray, direction: np.ndarray, t: np.ndarray) -> np.ndarray:
    """The loss at `scores + t * direction`, and its first two derivatives in t."""
    sums = np.zeros((3, LANES))
    loss, slope, curve = sums[0], sums[1], sums[2]
    distance = load(t.astype(np.float32), 0)
    for row in range(len(scores)):
        d = load(direction, row)
        z = load(scores, row) + distance * d
        up, down = load(costs.positive, row) * (z < 1), load(costs.negative, row) * (z > -1)
        accumulate(loss, up * (1 - z) * (1 - z) + down * (1 + z) * (1 + z))
        accumulate(slope, 2 * d * (down * (1 + z) - up * (1 - z)))
        accumulate(curve, 2 * d * d * (up + down))
    return sums


def line_search(
    costs: Costs,
    c: float,
    scores: np.ndarray,
    direction: np.ndarray,
    ww: np.ndarray,
    wd: np.ndarray,
    dd: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The best t for `w + t * d`, and the objective there, given the scores and inner products of w and d."""
    t = best = np.zeros(LANES)
    lowest = np.full(LANES, np.inf)
    for _ in range(NEWTON_STEPS):
        loss, slope, curve = c * loss_along(costs, scores, direction, t)
        objective = ww / 2 + t * wd + t * t * dd / 2 + loss
        better = objective < lowest
        best, lowest = np.where(better, t, best), np.where(better, objective, lowest)
        t = np.where(better, t - (wd + t * dd + slope) / np.maximum(dd + curve, 1e-12), (t + best) / 2)
    return best, lowest
