"""Priors that are estimated from the query by expectation maximization (EM; Saerens et al. 2002).

They turn likelihood ratios into probabilities, and never enter a ratio.
"""

import numpy as np
from scipy.special import softmax

EM_ITERATIONS = 50
# Pseudo-counts for each post. A scorer's bias for an author looks like a large share, however many posts there are.
AUTHOR_PRIOR_WEIGHT = 5


def estimate_prevalences(log_likelihoods: np.ndarray, pseudo_counts: np.ndarray) -> np.ndarray:
    """Return each class's share of the posts, from (posts, classes) log likelihoods and a Dirichlet prior."""
    likelihoods, prevalences = softmax(log_likelihoods, axis=1) + 1e-30, pseudo_counts / pseudo_counts.sum()
    for _ in range(EM_ITERATIONS):
        counts = prevalences * ((1 / (likelihoods @ prevalences)) @ likelihoods) + pseudo_counts
        prevalences = counts / counts.sum()
    return prevalences


def estimate_prevalence(llrs: np.ndarray, pseudo_counts: tuple[float, float]) -> float:
    """The case of two classes: return the share of the one that `llrs` favour, which comes first in the prior."""
    return float(estimate_prevalences(np.column_stack([llrs, np.zeros(len(llrs))]), np.array(pseudo_counts))[0])


def estimate_author_shares(log_likelihoods: np.ndarray, known_counts: np.ndarray) -> np.ndarray:
    """The prior's mean is equal shares, unless the posts are clearly nearer to the shares of `known_counts`."""
    post_count, author_count = log_likelihoods.shape
    equal, as_known = np.full(author_count, 1 / author_count), known_counts / known_counts.sum()
    observed = (softmax(log_likelihoods, axis=1).sum(axis=0) + 30 * equal) / (post_count + 30)
    mean = min((equal, as_known), key=lambda shares: np.abs(observed - shares).sum())
    return estimate_prevalences(log_likelihoods, mean * (author_count + AUTHOR_PRIOR_WEIGHT * post_count))
