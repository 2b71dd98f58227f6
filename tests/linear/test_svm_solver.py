import numpy as np
import pytest
from scipy.sparse import csr_array, vstack
from sklearn.svm import LinearSVC

from invented import samples
from proseprint.linear.descent import Examples
from proseprint.linear.svm import fit_path
from proseprint.scorers.base import one_against_rest

GRID = 2.0 ** np.arange(-17, 15)


@pytest.fixture(scope="module", params=["char2", "word1"])
def problem(request):
    """With what real blogs have: empty posts, and posts that stand under two authors."""
    training, _ = samples(5, 40, [request.param])
    matrix = training.counts.blocks[0][training.counts.rows].astype(np.float64)
    matrix = vstack([matrix, matrix[:6], csr_array((2, matrix.shape[1]))], "csr")
    return matrix, np.concatenate([training.authors, [1] * 6, [0, 2]])


def objective(matrix, labels, weights, c):
    return weights @ weights / 2 + c * np.abs(labels) @ np.maximum(0, 1 - np.sign(labels) * (matrix @ weights)) ** 2


def liblinear(matrix, labels, c):
    matrix = csr_array((matrix.data, matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)), matrix.shape)
    peer = LinearSVC(C=c, fit_intercept=False, dual=False, tol=1e-7, max_iter=5000)
    return peer.fit(matrix, np.where(labels > 0, 1, -1), sample_weight=np.abs(labels)).coef_[0]


@pytest.mark.filterwarnings("ignore:Liblinear failed to converge")
def test_the_whole_path_is_as_good_as_liblinears(problem):
    matrix, authors = problem
    labels = one_against_rest(authors, np.arange(3))
    for c, fit in zip(GRID, fit_path(Examples.of(matrix), labels, GRID), strict=True):
        for lane in range(3):
            y = labels[:, lane].astype(float)
            ours, theirs = fit.weights[:, lane].astype(float), liblinear(matrix, y, c)
            assert objective(matrix, y, ours, c) <= 1.001 * objective(matrix, y, theirs, c)
            np.testing.assert_allclose(fit.scores[:, lane], matrix @ ours, atol=1e-3)


def test_costs_weigh_rows_and_zero_leaves_them_out(problem):
    matrix, authors = problem
    labels = one_against_rest(authors, np.arange(1))
    labels[:, 0] *= np.random.default_rng(0).choice([0, 0.5, 3], len(labels))
    fit = next(fit_path(Examples.of(matrix), labels, [0.01], gap=1e-6))
    np.testing.assert_allclose(fit.weights[:, 0], liblinear(matrix, labels[:, 0].astype(float), 0.01), atol=2e-3)


def test_a_target_gets_the_same_bits_whoever_shares_its_pass(problem):
    matrix, authors = problem
    examples = Examples.of(matrix)
    alone = fit_path(examples, one_against_rest(authors, np.array([3])), GRID)
    together = fit_path(examples, one_against_rest(authors, np.arange(5)), GRID)
    assert all(np.array_equal(a.weights[:, 0], b.weights[:, 3]) for a, b in zip(alone, together, strict=True))
