import numpy as np
import pytest

from proseprint.calibration.cohort_normalization import CohortNorm
from proseprint.calibration.score_normalization import ZNorm
from proseprint.calibration.scores import VIEWS, align_views


def test_z_norm_removes_a_trend_with_length():
    rng = np.random.default_rng(0)
    lengths = np.exp(rng.uniform(3, 8, 2000))
    scores = (0.5 * np.log(lengths) + rng.normal(0, 0.2, 2000))[:, None, None]
    normalized = ZNorm.fit(scores, lengths, np.ones((2000, 1), bool)).normalize_scores(scores, lengths).ravel()
    assert abs(np.corrcoef(normalized, np.log(lengths))[0, 1]) < 0.05
    assert (normalized.mean(), normalized.std()) == pytest.approx((0, 1), abs=0.05)


@pytest.mark.parametrize("prevalence", [0, 0.05, 0.3, 0.7])
def test_the_targets_posts_do_not_move_the_cohorts_norm(prevalence):
    rng = np.random.default_rng(0)
    sample, known = rng.normal(1 + 5 * (rng.random(2000) < prevalence)), rng.normal(6, 1, 30)
    norm = CohortNorm.fit(*(np.tile(own[:, None], len(VIEWS)) for own in (sample, sample[:0], known)))
    assert (norm.means[0], norm.deviations[0]) == pytest.approx((1, 1), abs=0.15)


def test_a_missing_view_is_the_mean_of_the_others_and_layout_is_a_difference():
    assert align_views(np.array([1.0, 3, 1.5]), ("all_terms", "masked", "layout")).tolist() == [1, 2, 2, 3, 0.5]
    assert align_views(np.array([2.0]), ("score",)).tolist() == [2, 2, 2, 2, 0]
