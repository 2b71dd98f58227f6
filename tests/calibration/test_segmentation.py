from itertools import pairwise, product

import numpy as np
import pytest

from proseprint.calibration.priors import estimate_prevalences
from proseprint.calibration.segmentation import AUTHOR_PSEUDO_COUNT, SWITCH_PROBABILITY, decode_author_sequence


@pytest.mark.parametrize("seed", range(10))
def test_the_decoded_sequence_is_the_most_probable_of_all(seed):
    log_likelihoods = np.random.default_rng(seed).normal(0, 5, (6, 3))
    shares = estimate_prevalences(log_likelihoods, np.full(3, AUTHOR_PSEUDO_COUNT / 3))
    transitions = np.log((1 - SWITCH_PROBABILITY) * np.eye(3) + SWITCH_PROBABILITY * shares)

    def compute_log_probability(path):
        return (
            np.log(shares[path[0]])
            + log_likelihoods[range(6), path].sum()
            + sum(transitions[pair] for pair in pairwise(path))
        )

    assert tuple(decode_author_sequence(log_likelihoods)) == max(
        product(range(3), repeat=6), key=compute_log_probability
    )
