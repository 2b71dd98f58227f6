"""The input of calibration: Z-normalized scores, as plain arrays."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

# The last axis of every score array. All but the last are computed on canonical text.
VIEWS = ("all_terms", "even", "standardised", "masked", "layout")
MAX_VIEW_DISTANCE = 3  # standard deviations from the median of the views
MIN_DISTINCT_SCORE = 1  # standard deviations. Shrinking cannot raise a score to this
WRITER_CORRELATION = 0.3  # between the scores of one writer's texts, so one writer counts as three texts at most


def count_independent_texts(writers: pd.Series) -> float:
    """Return the effective sample size of texts by `writers`. Those with none count as sqrt(n) writers."""
    anonymous = np.sqrt(writers.isna().sum())
    sizes = writers.value_counts().to_numpy()
    named = (sizes / (1 + (sizes - 1) * WRITER_CORRELATION)).sum()
    return float(named + anonymous**2 / (1 + (anonymous - 1) * WRITER_CORRELATION))


def align_views(scores: np.ndarray, names: tuple[str, ...], stripping: np.ndarray | float = 0.0) -> np.ndarray:
    """Order the last axis, labelled by `names`, as VIEWS. A view that the scorer lacks is the mean of the others.

    `layout` becomes what the text as written adds to `all_terms`, which is 0 for a scorer that lacks it. To the
    degree that a text was stripped of case and punctuation, no view scores it below the view `folded`.
    """
    if "folded" in names and np.any(stripping):
        scores = scores + stripping * (scores[..., [names.index("folded")]] - scores).clip(min=0)
    columns = dict(zip(names, np.moveaxis(scores, -1, 0), strict=True))
    mean = np.mean([columns[name] for name in [name for name in names if name in VIEWS[:-1]] or names], axis=0)
    canonical = [columns.get(name, mean) for name in VIEWS[:-1]]
    return np.stack([*canonical, columns.get("layout", canonical[0]) - canonical[0]], axis=-1)


def average_views(scores: np.ndarray) -> np.ndarray:
    """The winsorized mean of the four canonical views, which has no fitted weights.

    A view that is almost constant, as `masked` is in a language with no function words, has extreme outliers.
    """
    first, second, third, fourth = views = np.moveaxis(scores, -1, 0)[:-1]
    low = np.maximum(np.minimum(first, second), np.minimum(third, fourth))
    median = (low + np.minimum(np.maximum(first, second), np.maximum(third, fourth))) / 2
    return median + sum((view - median).clip(-MAX_VIEW_DISTANCE, MAX_VIEW_DISTANCE) for view in views) / len(views)


@dataclass(frozen=True)
class PostScores:
    values: np.ndarray  # (posts, targets, VIEWS)
    lengths: np.ndarray  # in characters
    keys: np.ndarray
    oov_counts: np.ndarray  # (posts, 2): words that training did not hold, and the expected number

    @classmethod
    def without_keys(cls, values: np.ndarray, lengths: np.ndarray) -> PostScores:
        """For held-out training texts, which are in no cohort and have no excess of new words."""
        return cls(values, lengths, np.zeros(len(lengths), np.uint64), np.zeros((len(lengths), 2)))

    @classmethod
    def from_parts(cls, parts: Iterable[PostScores]) -> PostScores:
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))

    def select_rows(self, rows: np.ndarray | slice) -> PostScores:
        return PostScores(self.values[rows], self.lengths[rows], self.keys[rows], self.oov_counts[rows])

    def select_target(self, target: int) -> PostScores:
        return replace(self, values=self.values[:, [target]])


@dataclass(frozen=True)
class ValidationScores:
    """Each held-out known text's score for its own author, and the size of the training data."""

    targets: np.ndarray
    lengths: np.ndarray
    values: np.ndarray  # (texts, VIEWS)
    is_correct: np.ndarray  # whether its author had the highest score of all targets
    passage_counts: np.ndarray  # of each target, in training
    source_count: float  # the texts, or groups of them, by which the median author is known

    def select_target(self, target: int) -> ValidationScores:
        rows = self.targets == target
        arrays = 0 * self.targets[rows], self.lengths[rows], self.values[rows], self.is_correct[rows]
        return ValidationScores(*arrays, self.passage_counts[[target]], self.source_count)


@dataclass(frozen=True)
class Cohort:
    """A sample of the distinct query posts, against which every query post is normalized.

    `neighbors` and `similarities` are (posts, k): each post's nearest others in the sample.
    """

    posts: PostScores
    neighbors: np.ndarray
    similarities: np.ndarray
    reference: np.ndarray  # (texts, targets, VIEWS) scores that stand for the non-targets of training
    validation: ValidationScores
    is_trained_on: bool = False  # whether the sample was among the scorer's negatives
    is_mismatched: bool = False  # whether the other negatives are of another genre than it and the known texts

    def select_target(self, target: int) -> Cohort:
        posts, validation = self.posts.select_target(target), self.validation.select_target(target)
        return replace(self, posts=posts, reference=self.reference[:, [target]], validation=validation)

    def locate_posts(self, posts: PostScores) -> np.ndarray:
        """Each post's row in the sample, or -1."""
        return pd.Index(self.posts.keys).get_indexer(posts.keys)

    def get_held_out_scores(self, posts: PostScores) -> np.ndarray:
        """The `values` of `posts`, with the sample's own where it has them. Those are leave-one-out scores.

        One text stands for all its near copies. Training on a text only shrinks its score, so a copy that scores
        higher than that text does held out is a different text, such as the original of a repost in upper case.
        It keeps its own score.
        """
        rows, values = self.locate_posts(posts), posts.values.copy()
        own, held_out = values[rows >= 0], self.posts.values[rows[rows >= 0]]
        is_own_higher = average_views(own) > average_views(held_out).clip(min=MIN_DISTINCT_SCORE)
        values[rows >= 0] = np.where(is_own_higher[..., None], own, held_out)
        return values
