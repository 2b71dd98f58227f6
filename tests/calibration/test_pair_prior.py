import numpy as np
import pytest

from proseprint.calibration.verification import estimate_pair_odds

ACCOUNT_COUNT, SEPARATION = 2000, 4.0


def estimate_share(twin_count, bias):
    """The LLRs of two unit Gaussians are exact, until `bias` is added. Only the likelier pairs are scored."""
    pairs = np.column_stack(np.triu_indices(ACCOUNT_COUNT, 1))
    is_twin = (pairs[:, 0] // 2 == pairs[:, 1] // 2) & (pairs[:, 0] < 2 * twin_count)
    scores = np.random.default_rng(0).normal(SEPARATION * is_twin)
    llrs = SEPARATION * (scores - SEPARATION / 2) + bias
    odds = estimate_pair_odds(pairs[llrs > 0], llrs[llrs > 0], np.array([ACCOUNT_COUNT]), False)
    return np.exp(odds) * (ACCOUNT_COUNT - 1)


@pytest.mark.parametrize("bias", [0, np.log(1.2)])
def test_a_pile_of_strangers_gets_a_low_share_of_twins(bias):
    assert estimate_share(0, bias) < 0.1


def test_the_share_of_twins_is_estimated_within_a_factor_of_two():
    assert 0.25 <= estimate_share(ACCOUNT_COUNT // 4, 0) <= 1
