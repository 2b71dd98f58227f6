"""The words that an author uses more than others do."""

import numpy as np
from scipy.sparse import csr_array
lazy from scipy.special import xlogy


def distinctive_terms(counts: csr_array, rows_by_author: list[np.ndarray], limit: int | None) -> list[np.ndarray]:
    """Each author's most overused columns, best first. The other rows of `counts` show what is usual."""
    posts_with = np.bincount(counts.indices, minlength=counts.shape[1])
    found = []
    for rows in rows_by_author:
        used, own_posts_with = np.unique(counts[rows].indices, return_counts=True)
        strength = _overuse(own_posts_with, len(rows), posts_with[used], counts.shape[0])
        best = np.argsort(-strength, kind="stable")[:limit]
        found.append(used[best[strength[best] > 0]])
    return found


def _overuse(own: np.ndarray, own_posts: int, total: np.ndarray, posts: int) -> np.ndarray:
    """Dunning's log-likelihood ratio for the share of posts that hold each word, and 0 unless it is overused."""

    def fit(hits: np.ndarray, trials: int) -> np.ndarray:
        rate = hits / max(trials, 1)
        return xlogy(hits, rate) + xlogy(trials - hits, 1 - rate)

    ratio = fit(own, own_posts) + fit(total - own, posts - own_posts) - fit(total, posts)
    return ratio * (own * posts > total * own_posts)
