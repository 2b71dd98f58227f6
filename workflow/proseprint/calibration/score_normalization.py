"""Z-norm: raw scores as standard deviations above the held-out scores of non-targets (Auckenthaler et al. 2000)."""

from dataclasses import dataclass

import numpy as np

DEGREE = 2  # of the polynomial of the mean score in the log of the length
PRIOR_TEXTS = 3  # pseudo-observations of a constant mean, and of the variance over all targets
MAX_VIEW_RATIO = 2  # of an author's own posts' mean score in any view, over that without case and punctuation
USUAL_EXCESS, STANDARD_ERRORS = 0.5, 3  # the first is in standard deviations


@dataclass(frozen=True)
class ZNorm:
    """The mean depends on length, since a model trained on long texts scores any long text high."""

    means: np.ndarray  # (powers of the log length, targets, views)
    deviations: np.ndarray  # (targets, views)
    log_lengths: np.ndarray  # the minimum, mean and maximum among the held-out texts

    @classmethod
    def fit(cls, scores: np.ndarray, lengths: np.ndarray, is_non_target: np.ndarray) -> ZNorm:
        """`scores` is (texts, targets, views), and `is_non_target` is (texts, targets)."""
        _, target_count, view_count = scores.shape
        if not len(scores):
            return cls(np.zeros((DEGREE + 1, target_count, view_count)), np.ones(scores.shape[1:]), np.zeros(3))
        logs = np.log1p(lengths)
        span = np.array([logs.min(), logs.mean(), logs.max()])
        powers = np.vander(logs - span[1], DEGREE + 1, increasing=True)
        overall = scores[:: len(scores) // 1000 + 1].var(axis=(0, 1)) + 1e-6
        penalty = np.diag([1e-6, *[PRIOR_TEXTS] * DEGREE])
        means, deviations = [], []
        for target in range(target_count):
            x, y = powers[is_non_target[:, target]], scores[is_non_target[:, target], target]
            means.append(np.linalg.solve(x.T @ x + penalty, x.T @ y))
            squares = np.square(y - x @ means[-1]).sum(axis=0)
            deviations.append(np.sqrt((squares + PRIOR_TEXTS * overall) / (len(y) + PRIOR_TEXTS)))
        return cls(np.stack(means, axis=1), np.array(deviations), span)

    def normalize_scores(self, scores: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """The polynomial is not extrapolated beyond the held-out lengths."""
        minimum, mean, maximum = self.log_lengths
        powers = np.vander(np.log1p(lengths).clip(minimum, maximum) - mean, len(self.means), increasing=True)
        result = scores - np.tensordot(powers.astype(scores.dtype), self.means.astype(scores.dtype), 1)
        result /= self.deviations.astype(scores.dtype)
        return result

    def estimate_channel_offsets(self, scores: np.ndarray, reference_view: int) -> np.ndarray:
        """Return the (targets, views) part of the query's mean raw score that `reference_view` does not confirm.

        `scores` are the query's normalized ones, and that view ignores case and punctuation. If software lowercased
        all posts, they resemble a known author whose texts it lowercased too, but only in the other views.
        """
        means = scores.mean(axis=0)
        limits = MAX_VIEW_RATIO * means[:, [reference_view]]
        excess = means - means.clip(limits.clip(max=0), limits.clip(min=0))
        # The nonnegative garrote (Breiman 1995) takes a small excess to 0 and keeps a large one.
        noise = USUAL_EXCESS**2 + STANDARD_ERRORS**2 / len(scores)
        return excess * (1 - noise / np.square(excess).clip(min=noise)) * self.deviations

    def select_targets(self, targets: np.ndarray) -> ZNorm:
        return ZNorm(self.means[:, targets], self.deviations[targets], self.log_lengths)
