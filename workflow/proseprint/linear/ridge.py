"""Kernel ridge regression, whose held-out predictions have a closed form (Rifkin and Lippert 2007)."""

import numpy as np
from scipy.linalg import cholesky, get_lapack_funcs, inv


def invert_kernel(kernel: np.ndarray, penalty: float) -> np.ndarray:
    """Return the inverse of `kernel + penalty * I`."""
    return inv(_add_penalty(kernel, penalty), overwrite_a=True, check_finite=False, assume_a="pos")


def _invert_factor(kernel: np.ndarray, penalty: float) -> np.ndarray:
    """Return F such that F' F is the inverse of `kernel + penalty * I`. That takes two thirds of the time."""
    factor = cholesky(_add_penalty(kernel, penalty).T, lower=True, overwrite_a=True, check_finite=False)
    return get_lapack_funcs("trtri", (factor,))(factor, lower=True, overwrite_c=True)[0]


def _add_penalty(kernel: np.ndarray, penalty: float) -> np.ndarray:
    regularized = kernel.copy()
    regularized[np.diag_indices(len(kernel))] += penalty
    return regularized


def fit_ridge(
    kernel: np.ndarray, labels: np.ndarray, penalty: float, blocks: list[np.ndarray], is_kept: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Fit on the rows that `is_kept` marks. Return the dual coefficients and the held-out predictions of all rows.

    Both are (rows, targets) like `labels`. The rows of each of `blocks` are held out together, and every other row
    alone. Holding out positives lowers the intercept, so each prediction is relative to the mean of the labels that
    its model was fitted on.
    """
    indices, kept = np.cumsum(is_kept) - 1, labels[is_kept]
    factor = _invert_factor(kernel if is_kept.all() else kernel[is_kept].compress(is_kept, axis=1), penalty)
    coefficients = np.zeros_like(labels)
    coefficients[is_kept] = own = factor.T @ (factor @ kept)
    residuals = own / np.vecdot(factor.T, factor.T)[:, None]
    means = (kept.sum(axis=0) - kept) / max(len(kept) - 1, 1)
    for rows in (indices[block] for block in blocks):
        means[rows] = (kept.sum(axis=0) - kept[rows].sum(axis=0)) / max(len(kept) - len(rows), 1)
        columns = factor[:, rows]
        residuals[rows] = np.linalg.solve(columns.T @ columns, own[rows])
    predictions = kernel @ coefficients
    predictions[is_kept] = kept - residuals - means + kept.mean(axis=0)
    return coefficients, predictions
