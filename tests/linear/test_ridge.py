import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge

from proseprint.linear.ridge import fit_ridge


@pytest.mark.parametrize("seed", range(3))
def test_held_out_predictions_are_those_of_refitting_without_the_rows(seed):
    rng = np.random.default_rng(seed)
    points, labels = rng.normal(size=(25, 8)), (rng.random((25, 2)) < 0.3).astype(float)
    blocks = [np.arange(4), np.array([7, 11, 20])]
    coefficients, held_out = fit_ridge(points @ points.T, labels, 3, blocks, np.ones(25, bool))
    np.testing.assert_allclose(coefficients, KernelRidge(alpha=3).fit(points, labels).dual_coef_, atol=1e-9)
    for rows in [*blocks, *np.setdiff1d(np.arange(25), np.concatenate(blocks))[:, None]]:
        refitted = KernelRidge(alpha=3).fit(np.delete(points, rows, axis=0), np.delete(labels, rows, axis=0))
        shift = labels.mean(axis=0) - np.delete(labels, rows, axis=0).mean(axis=0)
        np.testing.assert_allclose(held_out[rows], refitted.predict(points[rows]) + shift, atol=1e-9)


def test_rows_that_are_not_kept_are_predicted_and_change_nothing():
    rng = np.random.default_rng(0)
    points, labels, is_kept = rng.normal(size=(20, 8)), rng.random((20, 1)), np.arange(20) % 4 > 0
    coefficients, held_out = fit_ridge(points @ points.T, labels, 3, [np.array([1, 5])], is_kept)
    kept = points[is_kept]
    expected = fit_ridge(kept @ kept.T, labels[is_kept], 3, [np.array([0, 3])], np.ones(15, bool))
    np.testing.assert_allclose((coefficients[is_kept], held_out[is_kept]), expected, atol=1e-9)
    predicted = KernelRidge(alpha=3).fit(kept, labels[is_kept]).predict(points[~is_kept])
    np.testing.assert_allclose(held_out[~is_kept], predicted, atol=1e-9)
