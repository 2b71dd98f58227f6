"""A one-class SVM with an RBF kernel, which sees only the target's posts (Mikros and Perifanos 2011, 3.2)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated

import numpy as np
from pydantic import Field, PositiveFloat, PositiveInt
lazy from sklearn.svm import OneClassSVM

from proseprint.errors import InputError
from proseprint.features.counts import Counts
from proseprint.features.weighting import PerHundred
from proseprint.scorers.base import Predict, Scores, Task, ThresholdScorer

MAX_POSTS = 20_000  # the kernel matrix of that many takes 5 GB
CHUNK_POSTS = 2000


@dataclass(frozen=True)
class OneClass(ThresholdScorer):
    """The paper gives no nu or gamma, so the defaults are LIBSVM's: 0.5, and 1 over the number of terms."""

    needs_background = False
    nu: Annotated[float, Field(gt=0, lt=1)] = 0.5
    gamma: PositiveFloat | None = None
    terms: PositiveInt = 2000  # of each feature

    def fit(self, task: Task) -> Predict:
        counts, authors = task.training.counts, task.training.authors
        boundaries = [Boundary(self, counts.take(np.flatnonzero(authors == target))) for target in task.targets]
        return partial(_score_boundaries, boundaries)


class Boundary:
    """Scores above zero inside the region that these posts fill."""

    def __init__(self, settings: OneClass, counts: Counts) -> None:
        if len(counts) > MAX_POSTS:
            raise InputError(f"A one-class SVM takes at most {MAX_POSTS:,} posts, and was given {len(counts):,}.")
        self.weighting = PerHundred.of_commonest(counts, settings.terms)
        points = self.weighting.apply(counts)
        self.gamma = settings.gamma or 1 / max(points.shape[1], 1)
        # One matrix product gives the kernel many times faster than LIBSVM's sparse loop.
        dense = points.toarray()
        svm = OneClassSVM(kernel="precomputed", nu=settings.nu).fit(self._kernel(dense, dense))
        self.support, self.weights, self.offset = points[svm.support_], svm.dual_coef_[0], svm.intercept_[0]

    def _kernel(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        exponent = left @ right.T
        exponent -= np.einsum("ij,ij->i", left, left)[:, None] / 2
        exponent -= np.einsum("ij,ij->i", right, right) / 2
        exponent *= 2 * self.gamma
        return np.exp(exponent, out=exponent)

    def __call__(self, counts: Counts) -> np.ndarray:
        points, support = self.weighting.apply(counts), self.support.toarray().astype(float)
        chunks = (
            points[start : start + CHUNK_POSTS].toarray().astype(float)
            for start in range(0, len(counts), CHUNK_POSTS)
        )
        return np.concatenate([self._kernel(chunk, support) @ self.weights for chunk in chunks]) + self.offset


def _score_boundaries(boundaries: Sequence[Boundary], counts: Counts) -> Scores:
    return Scores(np.column_stack([boundary(counts) for boundary in boundaries]))
