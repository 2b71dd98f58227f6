"""A linear SVM on raw counts, each target against the "average author" (Dreier 2009, III.D)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from pydantic import PositiveInt

from proseprint.datasets.folds import deal
from proseprint.features.weighting import Weighting, commonest
from proseprint.linear.descent import Examples
from proseprint.linear.lanes import LANES, zeros
from proseprint.linear.products import Rows, product
from proseprint.linear.svm import fit_path
from proseprint.parallel import thread_map
from proseprint.scorers.base import FittedLinear, Predict, Task, ThresholdScorer, batches, one_against_rest

VALIDATION_SHARE = 0.2
MIN_TUNING_POSTS, TUNING_POSTS_PER_AUTHOR = 20_000, 250  # C is chosen on a sample of the larger size
ROUGH_GAP, ROUGH_ROUNDS = 0.02, (3, 12)  # enough to choose C by; the chosen C is then solved in full
RUN_UP = (1 / 16, 1 / 4)  # of the chosen C
# From a batch of targets to its weights and the place in the grid of each lane's C.
FitBatch = Callable[[np.ndarray], tuple[np.ndarray, np.ndarray]]


@dataclass(frozen=True)
class Svm(ThresholdScorer):
    """Chooses each target's C on a fifth of the training posts, then refits on all of them."""

    section = "svm"
    is_seeded = True
    log2_c: tuple[int, ...] = tuple(range(-17, 15))
    min_count: PositiveInt = 2
    intercept: bool = True  # the thesis's constant b

    def __post_init__(self) -> None:
        if not self.log2_c or max(map(abs, self.log2_c)) > 30:
            raise ValueError("log2_c must list at least one exponent, each from -30 to 30")

    @property
    def grid(self) -> np.ndarray:
        return 2.0 ** np.unique(self.log2_c)

    def fit(self, task: Task) -> Predict:
        counts = task.training.counts
        terms = [commonest(counts.frequencies(block)[0], self.min_count) for block in range(len(counts.blocks))]
        weighting = Weighting(terms, float(self.intercept))
        fit_batch = self._method(task, weighting, Examples.of(weighting.apply(counts)))
        weights, steps = zip(*thread_map(fit_batch, batches(task.targets)), strict=True)
        chosen = {"c": self.grid[np.concatenate(steps)[: len(task.targets)]]}
        return FittedLinear(weighting, weights, len(task.targets), chosen)

    def _method(self, task: Task, weighting: Weighting, examples: Examples) -> FitBatch:
        training = sample = task.training
        size, sample_examples = (
            max(MIN_TUNING_POSTS, TUNING_POSTS_PER_AUTHOR * len(set(training.authors))),
            examples,
        )
        if len(training.authors) > size:
            rows = np.random.default_rng(task.seed).choice(len(training.authors), size, replace=False)
            sample = training.take(np.sort(rows))
            sample_examples = Examples.of(weighting.apply(sample.counts))
        held = deal(sample.authors, sample.groups, (VALIDATION_SHARE, 1 - VALIDATION_SHARE), task.seed) == 0

        def fit_batch(batch: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            steps = np.zeros(LANES, np.int64)
            if len(self.grid) > 1:
                labels = one_against_rest(sample.authors, batch)
                path = fit_path(sample_examples, labels * ~held[:, None], self.grid, ROUGH_GAP, ROUGH_ROUNDS)
                steps = _steadiest(np.array([_f_scores(fit.scores[held], labels[held]) for fit in path]))
            # A lane's own C goes into its costs, so that one short path serves all lanes.
            costs = one_against_rest(training.authors, batch) * self.grid[steps].astype(np.float32)
            [fit] = fit_path(examples, costs, [1], run_up=RUN_UP)
            return fit.weights, steps

        return fit_batch


@dataclass(frozen=True)
class OracleSvm(Svm):
    """The thesis's method: each target keeps the C with the best F on the test posts. An upper bound."""

    is_oracle = True
    is_seeded = False

    def _method(self, task: Task, weighting: Weighting, examples: Examples) -> FitBatch:
        assert task.test is not None
        test_rows, test_authors = Rows.of(weighting.apply(task.test.counts)), task.test.authors

        def fit_batch(batch: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            truth = one_against_rest(test_authors, batch)
            weights, steps, highest = zeros(examples.rows.width), np.zeros(LANES, np.int64), np.full(LANES, -1.0)
            for step, fit in enumerate(
                fit_path(examples, one_against_rest(task.training.authors, batch), self.grid)
            ):
                f_scores = _f_scores(product(test_rows, fit.weights), truth)
                better = f_scores > highest
                weights[:, better], steps[better], highest[better] = fit.weights[:, better], step, f_scores[better]
            return weights, steps

        return fit_batch


def _f_scores(scores: np.ndarray, labels: np.ndarray) -> np.ndarray:
    flagged, own = scores > 0, labels > 0
    return 2 * (flagged & own).sum(axis=0) / np.maximum(flagged.sum(axis=0) + own.sum(axis=0), 1)


def _steadiest(f_scores: np.ndarray) -> np.ndarray:
    """The best step of each lane. A few validation posts make F jumpy, so a step's neighbours count too.

    Where nothing was ever found, the middle of the grid serves.
    """
    padded = np.pad(f_scores, ((1, 1), (0, 0)), "edge")
    smooth = padded[:-2] + 2 * f_scores + padded[2:]
    return np.where(smooth.any(axis=0), smooth.argmax(axis=0), len(f_scores) // 2)
