"""What the calibrator knows about a case besides a post's own scores.

Each measure is centred near 0 and clipped to the range of the development data, so that nothing is extrapolated.
"""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from proseprint.calibration.scores import Cohort, PostScores

USUAL_LENGTH, LENGTH_RANGE = 300, (15, 8000)  # characters
NEIGHBOR_SHRINKAGE = 0.3  # of the median total weight: a post with only distant neighbors gets little support
BASELINE_QUANTILE = 0.1  # of the support. It is a non-target's even if the target wrote most of the query
PRIOR_POSTS = 20  # a cohort of so many posts has half its weight: a few say little about the query as a whole
PRIOR_OOV_WORDS, MAX_OOV_EXCESS = 30, 0.8
PRIOR_SEPARATION, PRIOR_TEXTS = 2.0, 2  # pseudo-observations of the scores of held-out known texts


def measure_length(lengths: np.ndarray) -> np.ndarray:
    return np.log(lengths.clip(*LENGTH_RANGE) / USUAL_LENGTH, dtype=np.float32)


def measure_oov_excess(oov_counts: np.ndarray) -> np.ndarray:
    """The log of the observed over the expected out-of-vocabulary words, which rises with a change of subject."""
    observed, expected = oov_counts.T + PRIOR_OOV_WORDS
    return np.log(observed / expected).clip(0, MAX_OOV_EXCESS).astype(np.float32)


def measure_separation(known_scores: np.ndarray) -> float:
    """The mean score of held-out known texts for their own author, in standard deviations of the non-targets."""
    mean = (known_scores.sum() + PRIOR_TEXTS * PRIOR_SEPARATION) / (len(known_scores) + PRIOR_TEXTS)
    return float(np.clip(mean, 0.3, 20))


def measure_known_rank(scores: np.ndarray, known_scores: np.ndarray) -> np.ndarray:
    """The smoothed share of the held-out known texts' scores that lie below each of `scores`."""
    quantiles = np.quantile(np.append(known_scores, PRIOR_SEPARATION), np.linspace(0.05, 0.95, 10))
    return expit(2 * (scores[:, None] - quantiles)).mean(axis=1)


def measure_neighbor_support(
    cohort: Cohort, cohort_probabilities: np.ndarray, posts: PostScores, probabilities: np.ndarray
) -> np.ndarray:
    """Return the root of the mean probability of each post's nearest neighbors, since one writer's posts are alike.

    The (posts, targets) probabilities are rough ones, from the average score. Most non-targets' support is near 0.
    A post outside the cohort gets the linear regression of the support on the root of its own probability.
    """
    if not cohort.neighbors.size:
        return np.zeros_like(probabilities)
    weights = np.square(cohort.similarities)
    totals = weights.sum(axis=1, keepdims=True)
    weights = weights / (totals + NEIGHBOR_SHRINKAGE * np.median(totals) + 1e-9)
    offsets = np.arange(len(weights) + 1) * weights.shape[1]
    support = np.sqrt(
        csr_array((weights.ravel(), cohort.neighbors.ravel(), offsets), (len(weights),) * 2) @ cohort_probabilities
    )
    support -= np.quantile(support, BASELINE_QUANTILE)
    support *= len(support) / (len(support) + PRIOR_POSTS)
    roots = np.sqrt(cohort_probabilities)
    slope = np.mean((roots - roots.mean()) * support) / (roots.var() + 1e-6)
    result, rows = support.mean() + slope * (np.sqrt(probabilities) - roots.mean()), cohort.locate_posts(posts)
    result[rows >= 0] = support[rows[rows >= 0]]
    return result


def measure_layout_benefit(values: np.ndarray) -> float:
    """How much further each post's best author stands out with layout than without, in standard deviations.

    `values` is (posts, authors, VIEWS). The measure needs no labels, and is near 0 for a few posts or authors.
    """
    if not len(values):
        return 0.0
    both = np.stack([values[..., 0], values[..., 0] + values[..., -1]])
    both -= both.mean(axis=1, keepdims=True)
    leads = (both.max(axis=2) - both.mean(axis=2)).sum(axis=1) / (both.std(axis=2).sum(axis=1) + 1e-6)
    return float((leads[1] - leads[0]) * len(values) / (len(values) + PRIOR_POSTS))
