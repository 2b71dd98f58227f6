import numpy as np
from sklearn.metrics import f1_score
from sklearn.svm import LinearSVC

from invented import samples
from proseprint.scorers.base import Task
from proseprint.scorers.svm import OracleSvm, Svm

TARGETS = np.arange(4)
EXPONENTS = (-16, -12, -8, -4)


def f_scores(model, training, test):
    scores = model.fit(Task(training, TARGETS, 1, test=test if model.is_oracle else None))(test.counts).values
    return [f1_score(test.authors == target, scores[:, target] > 0) for target in TARGETS]


def test_one_c_is_liblinear_on_terms_seen_twice_in_training():
    training, test = samples(4, 40)
    matrix = training.counts.blocks[0]
    matrix = matrix[:, matrix[training.counts.rows].sum(axis=0) >= 2].toarray()
    peer = LinearSVC(C=2**-8, tol=1e-8).fit(matrix[training.counts.rows], training.authors)
    ours = Svm((-8,)).fit(Task(training, TARGETS))(test.counts).values
    np.testing.assert_allclose(ours, peer.decision_function(matrix[test.counts.rows]), atol=0.05)


def test_the_oracle_keeps_each_targets_best_c_and_svm_comes_close():
    training, test = samples(4, 60)
    each = np.array([f_scores(Svm((exponent,)), training, test) for exponent in EXPONENTS])
    oracle, honest = (f_scores(kind(EXPONENTS), training, test) for kind in (OracleSvm, Svm))
    np.testing.assert_allclose(oracle, each.max(axis=0), atol=0.02)
    assert np.all(np.array(honest) <= oracle)
    assert np.mean(honest) > np.mean(oracle) - 0.1


def test_c_from_a_sample_is_refitted_on_all_posts(monkeypatch):
    monkeypatch.setattr("proseprint.scorers.svm.MIN_TUNING_POSTS", 0)
    monkeypatch.setattr("proseprint.scorers.svm.TUNING_POSTS_PER_AUTHOR", 20)
    training, test = samples(4, 60)
    scores = Svm(EXPONENTS).fit(Task(training, TARGETS))(test.counts)
    for target, c in enumerate(scores.chosen["c"]):
        expected = Svm((int(np.log2(c)),)).fit(Task(training, TARGETS))(test.counts).values[:, target]
        np.testing.assert_allclose(scores.values[:, target], expected, atol=1e-4)
