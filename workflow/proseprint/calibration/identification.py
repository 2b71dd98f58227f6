"""The chain for several known authors, as `attribute` uses it: normalization, calibration, bound and prior.

Log likelihoods are (posts, authors + 1) arrays. The last column is an outsider's: "none of them".
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.special import log_softmax, logsumexp, ndtri, softmax

from proseprint.calibration.bounds import LN_10, bound_llrs
from proseprint.calibration.calibrator import Features, Measures, Weights, compute_llrs
from proseprint.calibration.layout import LayoutNorm
from proseprint.calibration.priors import estimate_author_shares, estimate_prevalence
from proseprint.calibration.quality_measures import (
    PRIOR_POSTS,
    measure_known_rank,
    measure_layout_benefit,
    measure_length,
    measure_neighbor_support,
    measure_oov_excess,
    measure_separation,
)
from proseprint.calibration.scores import Cohort, PostScores, average_views

PRIOR_KNOWN_TEXTS = 6  # pseudo-observations that an author is as easy to tell as the average one
MAX_OFFSET = 0.25  # standard deviations
OUTSIDER_PRIOR = (3.0, 5.0)  # pseudo-counts of outsiders' posts and of known authors'
MIN_PROBABILITY = 0.4  # of an author who is named in an open set
MAX_POOLED_POSTS = 60
BOUND_SHARPNESS = 4  # the errors of the surest answers have heavy tails
ATYPICAL_OOV_EXCESS = 0.3  # about one development case in ten has more


@dataclass(frozen=True)
class IdentificationScores:
    """What the cohort shows about each author, and about the query as a whole."""

    cohort: Cohort
    offsets: np.ndarray  # each author's mean score in the cohort: a new subject draws every text to some author
    separations: np.ndarray  # of each author's held-out texts, relative to the mean over the authors
    spreads: np.ndarray  # the log standard deviation of each author's scores in the cohort
    layout: LayoutNorm
    layout_benefit: float
    quality: Measures

    @classmethod
    def from_cohort(cls, cohort: Cohort) -> IdentificationScores:
        averages, validation = average_views(cohort.posts.values), cohort.validation
        post_count, author_count = averages.shape
        separation = measure_separation(known_averages := average_views(validation.values))
        residuals = np.bincount(validation.targets, known_averages / separation - 1, author_count)
        separations = residuals / (np.bincount(validation.targets, minlength=author_count) + PRIOR_KNOWN_TEXTS)
        offsets = averages.sum(axis=0) / (post_count + PRIOR_POSTS)
        variances = (np.square(averages - offsets).sum(axis=0) + PRIOR_POSTS) / (post_count + PRIOR_POSTS)
        # The bound keeps an author who wrote the whole query from being marked down for it.
        offsets = MAX_OFFSET * np.tanh((offsets - offsets.mean()) / MAX_OFFSET)
        leads = (averages - offsets).max(axis=1) - averages.mean(axis=1)
        chance_lead = 0.8 * ndtri((author_count - 0.375) / (author_count + 0.25))  # Blom's expected maximum
        quality = {
            "query_separation": np.clip((leads - chance_lead).sum() / (post_count + 5), -1, 2),
            "few_authors": 1 / author_count,
            "small_query": 1 / np.sqrt(post_count + 1),
            "few_sources": 1 / np.sqrt(validation.source_count),
            "known_size": np.log(np.median(validation.passage_counts).clip(2, 200) / 20),
        }
        return cls(
            cohort,
            offsets,
            separations,
            np.log(variances) / 2,
            LayoutNorm.fit(cohort.posts.values),
            measure_layout_benefit(cohort.posts.values),
            quality,
        )

    def extract_features(self, posts: PostScores) -> Features:
        """For the LLR of each author, up to a constant for each post."""
        averages, length = average_views(posts.values), measure_length(posts.lengths)[:, None]
        sizes = self.cohort.validation.passage_counts
        style_lead = averages - posts.values[..., 0]
        cohort_probabilities, probabilities = (
            softmax(3 * (own - self.offsets / 2), axis=1)
            for own in (average_views(self.cohort.posts.values), averages)
        )
        oov = measure_oov_excess(self.cohort.posts.oov_counts.sum(axis=0) + posts.oov_counts)[:, None]
        layout = self.layout.score_layout(posts.values)
        neighbors = measure_neighbor_support(self.cohort, cohort_probabilities, posts, probabilities)
        evidence = {
            "average": averages,
            "style": style_lead,
            "style_by_length": style_lead * length,
            "style_by_few_sources": style_lead * self.quality["few_sources"],
            "layout": layout,
            "layout_by_few_sources": layout * self.quality["few_sources"],
            "layout_by_benefit": layout * self.layout_benefit,
            "neighbors": neighbors,
            "neighbors_by_few_sources": neighbors * self.quality["few_sources"],
            "cohort_offset": self.offsets,
            "offset_by_oov": self.offsets * oov,
            "author_separation": self.separations,
            "author_size": np.log(sizes / np.median(sizes)),
            "author_spread": self.spreads,
        }
        spread = np.log(averages.std(axis=1, keepdims=True) + 0.3)
        return Features(
            evidence,
            self.quality | {"length": length, "oov": oov, "spread": spread},
            {},
        )

    def extract_membership_features(self, features: Features, llrs: np.ndarray) -> Features:
        """For the LLR of "one of the known authors" against an outsider, from the authors' results."""
        cells = np.arange(len(llrs)), llrs.argmax(axis=1)
        best = {
            name: np.broadcast_to(own, llrs.shape)[cells]
            for name, own in (features.evidence | features.gain).items()
        }
        known, author_count = average_views(self.cohort.validation.values), np.log(min(llrs.shape[1], 100) / 10)
        names = (
            "average",
            "style",
            "style_by_few_sources",
            "neighbors",
            "layout",
            "query_separation",
            "small_query",
        )
        evidence = {name: best[name] for name in names} | {
            "mean_score": features.evidence["average"].mean(axis=1),
            "known_rank": measure_known_rank(best["average"], known),
            "author_count": author_count,
            "level": 1.0,
        }
        gain = {"separation": np.log(measure_separation(known) / 2), "author_count": author_count}
        return Features(evidence, gain | {name: best[name] for name in ("length", "few_sources")}, {})


class Prior(NamedTuple):
    """`outsider_share` is 0 in a closed set, and None if it is to be estimated."""

    outsider_share: float | None = 0
    is_equal: bool = False  # whether all known authors are expected alike, whatever the query suggests


@dataclass(frozen=True)
class Identifier:
    scores: IdentificationScores
    weights: Weights
    prior: Prior
    prevalences: np.ndarray  # of each author, and last of an outsider

    @classmethod
    def fit(cls, cohort: Cohort, weights: Weights, prior: Prior) -> Identifier:
        is_possible = np.append(np.ones(cohort.posts.values.shape[1]), prior.outsider_share != 0)
        identifier = cls(IdentificationScores.from_cohort(cohort), weights, prior, is_possible / is_possible.sum())
        return identifier.estimate_prevalences(identifier.compute_log_likelihoods(cohort.posts))

    def estimate_prevalences(self, log_likelihoods: np.ndarray) -> Identifier:
        """Estimate whatever `prior` leaves open, from the units that are to be attributed."""
        known, outsider, share = log_likelihoods[:, :-1], log_likelihoods[:, -1:], self.prior.outsider_share
        authors = np.full(known.shape[1], 1 / known.shape[1])
        if share is None:
            share = estimate_prevalence(outsider[:, 0] - logsumexp(known, axis=1, b=authors), OUTSIDER_PRIOR)
        if not self.prior.is_equal:
            either = np.logaddexp(known + np.log1p(-share), outsider + np.log(share + 1e-30))
            authors = estimate_author_shares(either, self.scores.cohort.validation.passage_counts)
        return replace(self, prevalences=np.append(authors * (1 - share), share))

    @property
    def is_open(self) -> bool:
        return bool(self.prevalences[-1])

    @property
    def is_atypical(self) -> bool:
        """Whether the query has far more new words than more texts like the known ones would."""
        return bool(measure_oov_excess(self.scores.cohort.posts.oov_counts.sum(axis=0)) > ATYPICAL_OOV_EXCESS)

    def compute_log_likelihoods(self, posts: PostScores) -> np.ndarray:
        """Relative to the mean likelihood of the known authors."""
        features = self.scores.extract_features(posts)
        llrs = compute_llrs(features, self.weights["identification"])
        outsider = np.zeros(len(llrs))
        if self.is_open:
            outsider = -compute_llrs(
                self.scores.extract_membership_features(features, llrs), self.weights["membership"]
            )
        return np.column_stack([log_softmax(llrs, axis=1) + np.log(llrs.shape[1]), outsider]).astype(llrs.dtype)

    def bound_log_likelihoods(self, log_likelihoods: np.ndarray) -> np.ndarray:
        """Bound the LLR of each post's likeliest answer against the next, by the size of the known samples."""
        result = np.where(self.prevalences > 0, log_likelihoods, -np.inf)
        rows, (best, second) = np.arange(len(result)), np.argpartition(-result, [0, 1], axis=1)[:, :2].T
        size = 2 * np.median(self.scores.cohort.validation.passage_counts)
        result[rows, best] = result[rows, second] + bound_llrs(
            result[rows, best] - result[rows, second], size, size, BOUND_SHARPNESS
        )
        return result

    def compute_probabilities(self, bounded: np.ndarray) -> np.ndarray:
        return softmax(bounded + np.log(self.prevalences + 1e-300), axis=1)

    def rank_answers(self, log_likelihoods: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return the columns of each answer and runner-up, their probabilities, and the log10 LR between them."""
        bounded = self.bound_log_likelihoods(log_likelihoods)
        probabilities = self.compute_probabilities(bounded)
        order = choose_answers(probabilities, self.is_open)
        log10_lrs = np.take_along_axis(bounded, order, axis=1) @ [1, -1] / LN_10
        return order, np.take_along_axis(probabilities, order, axis=1), log10_lrs

    def predict_authors(self, posts: PostScores) -> np.ndarray:
        """The whole chain: return each author's probability, and last an outsider's."""
        return self.compute_probabilities(self.bound_log_likelihoods(self.compute_log_likelihoods(posts)))


def extract_pooling_features(means: np.ndarray, post_counts: np.ndarray) -> Features:
    """For the log likelihoods of several posts by one writer, from their (accounts, hypotheses) `means`."""
    return Features({"mean": means}, {"post_count": np.log(post_counts.clip(1, MAX_POOLED_POSTS))[:, None]}, {})


def choose_answers(probabilities: np.ndarray, is_open: bool) -> np.ndarray:
    """Return (posts, 2): the column of the answer and of the runner-up. An open set names no improbable author."""
    order = np.argpartition(-probabilities, [0, 1], axis=1)[:, :2]
    if is_open:
        is_unnamed = measure_naming_margin(probabilities) <= 0
        order[is_unnamed, 0] = probabilities.shape[1] - 1
        order[is_unnamed, 1] = probabilities[is_unnamed, :-1].argmax(axis=1)
    return order


def measure_naming_margin(probabilities: np.ndarray) -> np.ndarray:
    """Above zero where an open set names its likeliest author."""
    return probabilities[:, :-1].max(axis=1) - np.maximum(probabilities[:, -1], MIN_PROBABILITY)
