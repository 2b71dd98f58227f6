"""L2-regularised logistic regression for LANES targets at once, by Newton's method with conjugate gradients.

Each lane minimises |w|^2 / 2 + C * sum_i log(1 + exp(-y_i * w.x_i)), with no intercept. The stopping rule is
LIBLINEAR's, so that `eps` means what it means there.
"""

import numpy as np
from scipy.special import expit

from proseprint.compiled import kernel
from proseprint.linear.lanes import LANES, load, zeros
from proseprint.linear.products import Rows, blend, inner, product, row_add, row_dot, transposed_product

MAX_STEPS = 100
MAX_HALVINGS = 30
RESIDUAL = 0.1  # of the gradient, at which a Newton direction is good enough
DIAGONAL_SHARE = 0.01  # the Hessian's diagonal in the preconditioner (Hsia, Chiang and Lin 2018)
ONES = np.ones(LANES)


def fit_logistic(rows: Rows, labels: np.ndarray, c: float, eps: float) -> np.ndarray:
    """(terms, LANES) weights, for (rows, LANES) labels of +1 and -1. A lane of zeros stays zero."""
    squares = rows._replace(values=rows.values**2)
    weights, scores = zeros(rows.width), zeros(len(labels))
    rarer = np.minimum((labels > 0).sum(axis=0), (labels < 0).sum(axis=0)).clip(min=1)
    for step in range(MAX_STEPS):
        wrong = expit(-labels * scores)
        downhill = transposed_product(rows, c * labels * wrong) - weights
        size = np.sqrt(inner(downhill, downhill))
        if step == 0:
            enough = eps * rarer / len(labels) * size
        live = size > enough
        if not live.any():
            break
        curvature = c * wrong * (1 - wrong)
        scaling = 1 / (1 + DIAGONAL_SHARE * transposed_product(squares, curvature))
        direction = _solve(rows, curvature, scaling, downhill.copy(), live)
        moves = product(rows, direction)
        length = _step_length(labels * scores, labels * moves, weights, direction, c)
        blend(weights, ONES, direction, length)
        blend(scores, ONES, moves, length)
    return weights


def _solve(
    rows: Rows, curvature: np.ndarray, scaling: np.ndarray, residual: np.ndarray, live: np.ndarray
) -> np.ndarray:
    """Solve (I + X' diag(curvature) X) d = residual roughly, in the live lanes."""
    solution, direction = zeros(rows.width), zeros(rows.width)
    direction[:] = scaling * residual
    size = inner(direction, residual)
    enough = RESIDUAL**2 * size
    for _ in range(rows.width):
        bent = _hessian_product(rows, curvature, direction)
        length = live * size / np.maximum(inner(direction, bent), 1e-30)
        blend(solution, ONES, direction, length)
        blend(residual, ONES, bent, -length)
        scaled = scaling * residual
        before, size = size, inner(scaled, residual)
        live = live & (size > enough)
        if not live.any():
            break
        blend(direction, live * size / np.maximum(before, 1e-30), scaled, ONES)
    return solution


@kernel
def _hessian_product(rows: Rows, curvature: np.ndarray, direction: np.ndarray) -> np.ndarray:
    result = zeros(len(direction))
    result += direction
    for row in range(len(curvature)):
        row_add(rows, row, result, row_dot(rows, row, direction) * load(curvature, row))
    return result


def _step_length(
    margins: np.ndarray, moves: np.ndarray, weights: np.ndarray, direction: np.ndarray, c: float
) -> np.ndarray:
    """A whole step, halved until it lowers the objective."""

    def loss(values: np.ndarray) -> np.ndarray:
        return c * (np.log1p(np.exp(-np.abs(values))) - np.minimum(values, 0)).sum(axis=0, dtype=np.float64)

    start, wd, dd = loss(margins), inner(weights, direction), inner(direction, direction)
    length = np.ones(LANES, np.float32)
    for _ in range(MAX_HALVINGS):
        worse = length * wd + length**2 * dd / 2 + loss(margins + length * moves) > start
        if not worse.any():
            break
        length[worse] /= 2
    return length
