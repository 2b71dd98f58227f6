"""Many SVMs on one matrix, kept in a form that grows with the training posts and not with terms times models."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array, eye_array, hstack

from proseprint.linear.descent import Examples
from proseprint.linear.lanes import LANES, zeros
from proseprint.linear.products import Rows, product, transposed_product
from proseprint.linear.svm import fit_path
from proseprint.parallel import thread_map

KEPT_WEIGHT_BYTES = 2**29


@dataclass(frozen=True)
class LinearModels:
    """Model k has the weights `basis.T @ coefficients[:, k]`."""

    basis: csr_array
    coefficients: csc_array

    def __len__(self) -> int:
        return self.coefficients.shape[1]

    def weights(self, first: int) -> np.ndarray:
        """The weights of LANES models, from number `first` on."""
        factors = zeros(self.basis.shape[0])
        factors[:, : len(self) - first] = self.coefficients[:, first : first + LANES].toarray()
        return transposed_product(Rows.of(self.basis), factors)

    @cached_property
    def _kept(self) -> dict[int, np.ndarray]:
        """As many weights as may stay in memory between calls."""
        firsts = range(0, len(self), LANES)
        fits = len(firsts) * self.basis.shape[1] * LANES * 4 <= KEPT_WEIGHT_BYTES
        return dict(zip(firsts, thread_map(self.weights, firsts), strict=True)) if fits else {}

    def scores(self, matrix: csr_array) -> np.ndarray:
        """(rows, models)"""
        rows, kept = Rows.of(matrix), self._kept

        def score(first: int) -> np.ndarray:
            return product(rows, kept[first] if kept else self.weights(first))

        return np.hstack(thread_map(score, range(0, len(self), LANES)))[:, : len(self)]

    def select(self, models: np.ndarray) -> LinearModels:
        return LinearModels(self.basis, self.coefficients[:, models])

    def compact(self) -> LinearModels:
        """The same models in less room: as plain weights if there are few, or else without the unused rows."""
        used = np.unique(self.coefficients.indices)
        if len(self) * self.basis.shape[1] > np.diff(self.basis.indptr)[used].sum():
            return LinearModels(self.basis[used], self.coefficients[used])
        weights = np.hstack([self.weights(first) for first in range(0, len(self), LANES)])[:, : len(self)]
        return LinearModels(csr_array(weights.T), eye_array(len(self), dtype=np.float32, format="csc"))


class Problem(NamedTuple):
    """A matrix to train on, and one whose rows the models are to score."""

    examples: Examples
    probes: csr_array


def fit_models(
    problems: Sequence[Problem], label: Callable[[int], np.ndarray], count: int, c: float, rounds: tuple[int, ...]
) -> tuple[list[csc_array], np.ndarray]:
    """On each matrix of the same posts, fit a model to each of `label(0)` to `label(count - 1)`.

    Returns each matrix's coefficients, and the (probes, models, matrices) scores.
    """
    probes = [Rows.of(problem.probes) for problem in problems]
    scores = np.empty((problems[0].probes.shape[0], count, len(problems)), np.float32)

    def fit(work: tuple[int, int]) -> csc_array:
        number, first = work
        examples, lanes = problems[number].examples, min(LANES, count - first)
        labels = zeros(len(examples.norms))
        for lane in range(lanes):
            labels[:, lane] = label(first + lane)
        solution = next(fit_path(examples, labels, [c], rounds=rounds))
        scores[:, first : first + lanes, number] = product(probes[number], solution.weights)[:, :lanes]
        return csc_array(solution.beta[:, :lanes])

    firsts = range(0, count, LANES)
    parts = thread_map(fit, [(number, first) for number in range(len(problems)) for first in firsts])
    return [
        hstack(parts[start : start + len(firsts)], "csc") for start in range(0, len(parts), len(firsts))
    ], scores
