"""The default scorer: a linear SVM on each of six views of a text's n-grams.

The first view sees every term, and is the best near the known texts. The next three keep to what survives a change
of subject. `layout` is the first again, on the text as written, so the two differ by layout and typography.
`folded` stands in for the others where a text has lost its case and punctuation. The calibrator fuses their scores.
"""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from pydantic import PositiveFloat, PositiveInt
from scipy.sparse import csr_array

from proseprint.features.counter import FOLDED, MASKED, RAW, vocabulary_for
from proseprint.features.counts import Counts
from proseprint.features.standardised import Standardised
from proseprint.features.tf_idf import TfIdf
from proseprint.features.weighting import Weighting
from proseprint.linear.descent import Examples
from proseprint.linear.models import LinearModels, Problem, fit_models
from proseprint.parallel import thread_map
from proseprint.scorers.base import Contrasts, ContrastScorer, Fitted, Trainer

_PLAIN_WEIGHTS = {"char3": 1, "char4": 1.4, "word1": 1.4, "word2": 1.4, "shape3": 0.7, "shape5": 1, "edge3": 0.6}
CANONICAL_WEIGHTS = _PLAIN_WEIGHTS | {"masked_char5": 1, "masked_word2": 1}
FEATURE_WEIGHTS = (
    CANONICAL_WEIGHTS
    | {RAW + name: _PLAIN_WEIGHTS[name] for name in ("char4", "shape3", "shape5", "edge3")}
    | {FOLDED + name: 1 for name in ("char4", "word1", "word2")}
)


class View(NamedTuple):
    """It takes the features that match `pattern`, and `weigh` weighs their counts, given the features' weights.

    A view with `fallback` also takes each canonical feature that it has in no other form.
    """

    pattern: str
    weigh: Callable[[Fingerprint, Counts, list[float]], Weighting]
    fallback: bool = False

    def select_features(self, names: Collection[str]) -> list[str]:
        own = [name for name in names if re.fullmatch(self.pattern, name)]
        if not (own and self.fallback):
            return own
        return own + [name for name in VIEWS["all_terms"].select_features(names) if RAW + name not in own]


def _all_terms(settings: Fingerprint, counts: Counts, weights: list[float]) -> Weighting:
    return TfIdf.of_all_terms(counts, weights, settings.terms, settings.count_power)


def _even_terms(settings: Fingerprint, counts: Counts, weights: list[float]) -> Weighting:
    limit = min(settings.even_terms, settings.terms)
    return TfIdf.of_even_terms(counts, weights, limit, settings.evenness)


def _common_terms(settings: Fingerprint, counts: Counts, weights: list[float]) -> Weighting:
    limit = min(settings.common_terms, settings.terms)
    return Standardised.of(counts, weights, limit, settings.evenness)


VIEWS = {
    "all_terms": View(r"[a-z]+\d+", _all_terms),
    "even": View("char4|word1|word2|shape5", _even_terms),
    "standardised": View("char3|word1|shape3", _common_terms),
    "masked": View(MASKED + ".*", _even_terms),
    "layout": View(RAW + ".*", _all_terms, fallback=True),
    "folded": View(FOLDED + ".*", _all_terms),
}


@dataclass(frozen=True)
class FittedView:
    blocks: list[int]  # of the counts
    weighting: Weighting
    models: LinearModels

    def score_counts(self, counts: Counts) -> np.ndarray:
        counts = counts.of_blocks(self.blocks)
        if len(self.models) == 1:
            return self._projection(counts)[:, None]
        return self.models.scores(self.weighting.apply(counts))

    @cached_property
    def _projection(self) -> Callable[[Counts], np.ndarray]:
        return self.weighting.make_projection(self.models.weights(0)[:, 0].copy())


@dataclass(frozen=True)
class FittedFingerprint(Fitted):
    views: dict[str, FittedView]

    def scores(self, counts: Counts) -> np.ndarray:
        return np.dstack(thread_map(lambda view: view.score_counts(counts), self.views.values()))

    def select(self, models: np.ndarray) -> FittedFingerprint:
        return FittedFingerprint(
            {name: replace(view, models=view.models.select(models)) for name, view in self.views.items()}
        )

    def favourite_terms(self, model: int, count: int) -> dict[int, np.ndarray]:
        view = next(iter(self.views.values()))
        terms = view.weighting.terms
        weights = np.split(view.models.weights(model)[:, 0], np.cumsum(list(map(len, terms))))
        best = (np.argsort(-own, kind="stable")[: min(count, np.sum(own > 0))] for own in weights)
        return {block: columns[places] for block, columns, places in zip(view.blocks, terms, best, strict=False)}


@dataclass(frozen=True)
class Fingerprint(ContrastScorer):
    section = "fingerprint"
    weights: dict[str, PositiveFloat] = field(default_factory=FEATURE_WEIGHTS.copy)  # of each feature
    views: tuple[str, ...] = tuple(VIEWS)
    terms: PositiveInt = 400_000  # at most, of each feature
    even_terms: PositiveInt = 30_000  # the same in the views `even` and `masked`
    common_terms: PositiveInt = 1500  # and in `standardised`
    count_power: PositiveFloat = 0.25  # damps the counts of `all_terms`
    evenness: PositiveFloat = 4.0  # how strongly the other views discount bursty terms
    c: PositiveFloat = 2.0
    rounds: tuple[PositiveInt, ...] = (1, 3)  # of the solver: more epochs lower the objective but raise no score
    by_length: bool = True
    style_only: bool = False

    def __post_init__(self) -> None:
        for name in self.weights:
            vocabulary_for(name, self.tokeniser)
        if unknown := set(self.views) - set(VIEWS):
            raise ValueError(f"Unknown view {min(unknown)!r}. Choose from {', '.join(VIEWS)}.")
        if not self.columns or not self.rounds:
            raise ValueError("rounds must not be empty, and some view must take a feature of weights")

    @property
    def own_features(self) -> tuple[str, ...]:
        return tuple(self.weights)

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(name for name in VIEWS if name in self.views and VIEWS[name].select_features(self.weights))

    def select_view(self, view: str) -> Fingerprint:
        """Return a scorer that counts only the features of `view`."""
        weights = {name: self.weights[name] for name in VIEWS[view].select_features(self.weights)}
        return replace(self, weights=weights, views=(view,))

    def trainer(self, posts: Counts, probes: Counts, tokens: Sequence[np.ndarray] = ()) -> Trainer:
        prepared = {name: self.prepare_view(name, posts) for name in self.columns}
        problems = [
            Problem(Examples.of(matrix), weighting.apply(probes.of_blocks(blocks)))
            for blocks, weighting, matrix in prepared.values()
        ]

        def train(contrasts: Contrasts) -> tuple[FittedFingerprint, np.ndarray]:
            coefficients, scores = fit_models(problems, contrasts.label, contrasts.count, self.c, self.rounds)
            views = {
                name: FittedView(blocks, weighting, LinearModels(matrix, own))
                for (name, (blocks, weighting, matrix)), own in zip(prepared.items(), coefficients, strict=True)
            }
            return FittedFingerprint(views), scores

        return train

    def prepare_view(self, view: str, posts: Counts) -> tuple[list[int], Weighting, csr_array]:
        """Return the view's blocks of `posts`, the weighting fitted on them, and the weighted matrix."""
        names = VIEWS[view].select_features(self.weights)
        blocks = list(map(self.own_features.index, names))
        counts = posts.of_blocks(blocks)
        weighting = VIEWS[view].weigh(self, counts, [self.weights[name] for name in names])
        return blocks, weighting, weighting.apply(counts)


@dataclass(frozen=True)
class FingerprintAlone(Fingerprint):
    """The same fit, with each post judged by the target's model only, as in the thesis."""

    view = "alone"


@dataclass(frozen=True)
class FingerprintFind(Fingerprint):
    """The same fit, with each post flagged as `proseprint find --author` would flag it."""

    view = "find"
