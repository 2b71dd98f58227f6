import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.svm import OneClassSVM

from invented import samples
from proseprint.scorers.base import Task
from proseprint.scorers.logistic import Logistic
from proseprint.scorers.one_class import OneClass


def per_hundred(training, rows, limit):
    """The obvious way to the commonest terms of `training`, normalised to text length."""
    blocks = [block.toarray() for block in training.counts.blocks]
    tops = [np.argsort(-block[training.counts.rows].sum(axis=0), kind="stable")[:limit] for block in blocks]
    return np.hstack(
        [100 * (b / b.sum(axis=1)[:, None])[rows][:, top] for b, top in zip(blocks, tops, strict=True)]
    )


def test_logistic_is_liblinears_on_the_commonest_training_terms():
    training, test = samples(3, 40, ["char2", "word1"], "pan")
    ours = Logistic(eps=1e-5, terms=50).fit(Task(training, np.arange(3)))(test.counts).values
    for target in range(3):
        peer = LogisticRegression(solver="liblinear", fit_intercept=False, tol=1e-8)
        peer.fit(per_hundred(training, training.counts.rows, 50), training.authors == target)
        expected = peer.decision_function(per_hundred(training, test.counts.rows, 50))
        np.testing.assert_allclose(ours[:, target], expected, atol=0.02)


def test_one_class_is_libsvms_on_the_targets_posts_alone():
    training, test = samples(3, 40, ["char2"], "pan")
    own = training.take(np.flatnonzero(training.authors == 1))
    peer = OneClassSVM(gamma="auto").fit(per_hundred(own, own.counts.rows, 50))
    ours = OneClass(terms=50).fit(Task(training, np.array([1])))(test.counts).values[:, 0]
    np.testing.assert_allclose(ours, peer.decision_function(per_hundred(own, test.counts.rows, 50)), atol=0.01)


def test_an_open_set_adds_a_boundary_around_all_training_posts():
    training, test = samples(3, 40, ["char2"], "pan")
    peer = OneClassSVM(gamma="auto").fit(per_hundred(training, training.counts.rows, 50))
    ours = Logistic(terms=50).fit(Task(training, np.arange(3), open_set=True))(test.counts).insider
    np.testing.assert_allclose(ours, peer.decision_function(per_hundred(training, test.counts.rows, 50)), atol=0.01)
