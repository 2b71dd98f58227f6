"""Burrows's Delta (Burrows 2002) and cosine Delta (Smith and Aldridge 2011), the usual baselines of stylometry.

The relative frequencies of the commonest words become z-scores, and an author is the mean of their texts.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
from pydantic import PositiveInt
lazy from scipy.spatial.distance import cdist

from proseprint.features.counts import Counts
from proseprint.features.weighting import PerHundred
from proseprint.scorers.base import Contrasts, ContrastScorer, Fitted, Trainer


@dataclass(frozen=True)
class FittedDelta(Fitted):
    frequencies: PerHundred
    means: np.ndarray
    spreads: np.ndarray
    authors: np.ndarray  # (models, words)
    metric: str

    def scores(self, counts: Counts) -> np.ndarray:
        points = (self.frequencies.apply(counts).toarray() - self.means) / self.spreads
        return -np.nan_to_num(cdist(points, self.authors, self.metric), nan=1).astype(np.float32)[:, :, None]

    def select(self, models: np.ndarray) -> FittedDelta:
        return replace(self, authors=self.authors[models])


@dataclass(frozen=True)
class Delta(ContrastScorer):
    tokeniser = "pan"
    own_features = ("word1",)
    metric: ClassVar[str] = "cityblock"
    words: PositiveInt = 2000

    def trainer(self, posts: Counts, probes: Counts, tokens: Sequence[np.ndarray] = ()) -> Trainer:
        frequencies = PerHundred.of_commonest(posts, self.words)
        matrix = frequencies.apply(posts).astype(float)
        means = matrix.mean(axis=0)
        spreads = np.sqrt((matrix.power(2).mean(axis=0) - means**2).clip(min=1e-12))

        def train(contrasts: Contrasts) -> tuple[FittedDelta, np.ndarray]:
            authors = np.array([matrix[contrasts.label(k) > 0].mean(axis=0) for k in range(contrasts.count)])
            fitted = FittedDelta(frequencies, means, spreads, (authors - means) / spreads, self.metric)
            return fitted, fitted.scores(probes)

        return train


@dataclass(frozen=True)
class CosineDelta(Delta):
    metric = "cosine"
