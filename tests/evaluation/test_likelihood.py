import numpy as np
import pytest
from scipy.special import expit
from sklearn.isotonic import IsotonicRegression

from proseprint.evaluation.likelihood import calibration


def test_cllr_is_the_formula_and_its_minimum_that_after_isotonic_regression():
    is_target = np.arange(5000) % 5 == 0
    llrs = 5 * np.random.default_rng(2).normal(2.5 * is_target) - 6.25  # twice the true ones
    best = IsotonicRegression().fit_transform(llrs, is_target, sample_weight=np.where(is_target, 4, 1))
    measures, _ = calibration(llrs / np.log(10), is_target)
    for name, probabilities in (("cllr", expit(llrs)), ("cllr_min", best)):
        expected = -(np.log2(probabilities[is_target]).mean() + np.log2(1 - probabilities[~is_target]).mean()) / 2
        assert measures[name] == pytest.approx(expected, abs=1e-3)
