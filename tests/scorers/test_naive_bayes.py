import numpy as np
import pytest

from invented import samples
from proseprint.scorers.base import Task
from proseprint.scorers.naive_bayes import NaiveBayes


def witten_bell(counts):
    tokens, types = counts.sum(), np.count_nonzero(counts)
    return np.log(np.where(counts > 0, counts, types / 13_588_391) / (tokens + types))


@pytest.mark.parametrize("scale", [1, 0.01])
def test_scores_are_the_thesiss_formula_for_every_target(scale):
    training, test = samples(18, 12, ["char3", "word2"])
    scores = NaiveBayes(background_scale=scale).fit(Task(training, np.arange(18)))(test.counts).values
    for target in range(18):
        own = training.authors == target
        expected = np.log(own.sum() / (~own).sum())
        for block in training.counts.blocks:
            counts = block[training.counts.rows]
            ratios = witten_bell(counts[own].sum(axis=0)) - witten_bell(scale * counts[~own].sum(axis=0))
            expected = expected + block[test.counts.rows] @ ratios
        np.testing.assert_allclose(scores[:, target], expected, rtol=1e-5, atol=1e-3)


def test_a_targets_scores_do_not_depend_on_the_shard():
    training, test = samples(18, 12)
    together, alone = (
        NaiveBayes().fit(Task(training, t))(test.counts).values for t in (np.arange(18), np.array([17]))
    )
    assert np.array_equal(together[:, 17], alone[:, 0])
