"""Layout and typography as evidence: normalized against the cohort, and bounded.

Software sets them as well as writers do. What all query posts share, or have all lost, is therefore no evidence.
"""

from dataclasses import dataclass

import numpy as np

MAX_SCORE = 2  # in standard deviations of `all_terms`
USUAL_DEVIATION = 0.5  # of the layout scores, where software plays no part
PRIOR_POSTS = 3


@dataclass(frozen=True)
class LayoutNorm:
    """For each target, the regression of the cohort's layout scores on its `all_terms` scores."""

    intercepts: np.ndarray
    slopes: np.ndarray  # negative where the query lacks the known texts' layout
    scales: np.ndarray

    @classmethod
    def fit(cls, values: np.ndarray) -> LayoutNorm:
        """`values` is (posts, targets, VIEWS)."""
        count, x, y = len(values) + PRIOR_POSTS, values[..., 0], values[..., -1]
        x_mean, y_mean = x.sum(axis=0) / count, y.sum(axis=0) / count
        x, y = x - x_mean, y - y_mean
        slopes = ((x * y).sum(axis=0) / ((x * x).sum(axis=0) + PRIOR_POSTS)).clip(max=0)
        deviations = np.sqrt(np.square(y - slopes * x).sum(axis=0) / count)
        return cls(y_mean - slopes * x_mean, slopes, np.maximum(deviations / USUAL_DEVIATION, 1))

    def score_layout(self, values: np.ndarray) -> np.ndarray:
        residuals = values[..., -1] - self.intercepts - self.slopes * values[..., 0]
        return MAX_SCORE * np.tanh(residuals / self.scales / MAX_SCORE)
