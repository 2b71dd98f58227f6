"""The mean and spread of the non-targets' scores in a cohort that may hold the target's own posts."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from proseprint.calibration.scores import average_views

PRIOR_TEXTS = 3
EM_ITERATIONS = 30
PRIOR_WEIGHT = 0.05  # pseudo-observations of non-targets, for each score


@dataclass(frozen=True)
class CohortNorm:
    """A second Z-norm of one target's (posts, VIEWS) scores, against the query's own non-targets."""

    means: np.ndarray
    deviations: np.ndarray
    average_deviation: float  # of the mean of the normalized views

    @classmethod
    def fit(cls, sample: np.ndarray, reference: np.ndarray, known: np.ndarray) -> CohortNorm:
        """`reference` holds scores of non-targets, which decide where the `sample` is small."""
        weights = estimate_non_target_weights(*map(average_views, (sample, reference, known)))
        pooled, pooled_weights = np.vstack([sample, reference]), np.append(weights, np.ones(len(reference)))
        means, deviations = compute_moments(pooled, pooled_weights)
        average_deviation = compute_moments(average_views((pooled - means) / deviations), pooled_weights)[1]
        return cls(means, deviations, float(average_deviation))

    def normalize_scores(self, scores: np.ndarray) -> np.ndarray:
        return (scores - self.means) / self.deviations

    def average_scores(self, scores: np.ndarray) -> np.ndarray:
        return average_views(self.normalize_scores(scores)) / self.average_deviation


def estimate_non_target_weights(scores: np.ndarray, reference: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Return the probability that each of `scores` is a non-target's, under two Gaussians of equal variance.

    The target's has the mean of the held-out `known` scores. The rest is fitted by EM, with the `reference` scores
    as labelled non-targets. Where the two cannot be told apart, the prior takes the target's share to 0.
    """
    if len(known) < 2 or not len(scores):
        return np.ones(len(scores))
    pooled, target_mean = np.append(scores, reference), known.mean()
    weights = 1.0 * (scores < max(target_mean - known.std(), np.quantile(scores, 0.1)))
    for _ in range(EM_ITERATIONS):
        pooled_weights = np.append(weights, np.ones(len(reference)))
        mean, deviation = compute_moments(pooled, pooled_weights)
        squares = pooled_weights.sum() * deviation**2 + (1 - weights) @ np.square(scores - target_mean)
        llrs = max(target_mean - mean, 0) * (scores - (target_mean + mean) / 2) * len(pooled) / squares
        weights = expit(-llrs - logit((len(scores) - weights.sum() + 0.1) / (len(scores) * (1 + PRIOR_WEIGHT) + 1)))
    return weights


def compute_moments(scores: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The weighted mean and standard deviation along the first axis, with pseudo-observations of N(0, 1)."""
    total = weights.sum() + PRIOR_TEXTS
    mean = weights @ scores / total
    return mean, np.sqrt((weights @ np.square(scores - mean) + PRIOR_TEXTS * (1 + mean**2)) / total)
