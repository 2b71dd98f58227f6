"""Logistic regression on the commonest n-grams, each author against the rest (Mikros and Perifanos 2011)."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from pydantic import PositiveFloat, PositiveInt

from proseprint.features.counts import Counts
from proseprint.features.weighting import PerHundred
from proseprint.linear.logistic import fit_logistic
from proseprint.linear.products import Rows
from proseprint.parallel import thread_map
from proseprint.scorers.base import FittedLinear, Predict, Scores, Task, ThresholdScorer, batches, one_against_rest
from proseprint.scorers.one_class import Boundary, OneClass


@dataclass(frozen=True)
class Logistic(ThresholdScorer):
    """With an open set, a one-class SVM around all training posts first turns outsiders away."""

    c: PositiveFloat = 1.0
    eps: PositiveFloat = 0.01
    terms: PositiveInt = 1000  # of each feature

    def fit(self, task: Task) -> Predict:
        training = task.training
        weighting = PerHundred.of_commonest(training.counts, self.terms)
        rows = Rows.of(weighting.apply(training.counts))

        def fit_batch(batch: np.ndarray) -> np.ndarray:
            return fit_logistic(rows, one_against_rest(training.authors, batch), self.c, self.eps)

        scorer = FittedLinear(weighting, thread_map(fit_batch, batches(task.targets)), len(task.targets))
        if not task.open_set:
            return scorer
        known = training.counts.take(np.flatnonzero(training.authors >= 0))
        return partial(_score_open_set, scorer, Boundary(OneClass(terms=self.terms), known))


def _score_open_set(predict: Predict, boundary: Boundary, counts: Counts) -> Scores:
    return replace(predict(counts), insider=boundary(counts))
