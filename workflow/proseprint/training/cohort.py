"""The cohort: a sample of the query posts with their scores and their nearest neighbors."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from proseprint.calibration.scores import VIEWS, Cohort, PostScores, ValidationScores
from proseprint.corpus.keys import keys
from proseprint.corpus.quotations import without_quotations
from proseprint.datasets.own_words import Borrowed, each_passage_once
from proseprint.linear.gram import gram
from proseprint.linear.ridge import invert_kernel
from proseprint.scorers.base import BACKGROUND
from proseprint.scorers.fingerprint import Fingerprint
from proseprint.training.out_of_fold import TrainedScorer

MAX_QUERY_POSTS, MAX_QUERY_CHARACTERS = 2500, 5_000_000  # the inverse of a kernel takes cubic time
RIDGE_PENALTY = 10  # twice the squared length of a row
NEIGHBOR_VIEW = "layout"  # query posts went through the same software, so all that they differ in is evidence
NEIGHBOR_COUNT, REFERENCE_COUNT = 20, 30
MAX_NEIGHBOR_COSINE = 0.7  # a post that is more similar is no independent evidence


class QuerySample(NamedTuple):
    """The own words of some query posts. Near copies are one text, or each would predict the other."""

    texts: list[str]
    keys: np.ndarray  # of the posts of `texts`, and then of their near copies
    rows: np.ndarray  # the index in `texts` for each of `keys`

    @classmethod
    def from_texts(cls, borrowed: Borrowed, sample: Sequence[str]) -> QuerySample:
        """Take the first texts of `sample` that have own words, within the limits."""
        own_words = borrowed.own_words(list(map(without_quotations, sample[:MAX_QUERY_POSTS])))
        lengths = np.array([len(text) for text in own_words], int)
        selected = np.flatnonzero((lengths > 0) & (np.cumsum(lengths) <= MAX_QUERY_CHARACTERS))
        # The first of some near copies stands for them all, and one in upper case is the least like the others.
        selected = selected[np.argsort([own_words[row].isupper() for row in selected], kind="stable")]
        texts = [own_words[row] for row in selected]
        trimmed, originals = each_passage_once(texts, np.full(len(texts), BACKGROUND)), np.arange(len(texts))
        is_copy = (trimmed.sources < originals) & ~np.isin(originals, trimmed.rows)
        distinct, copies = np.flatnonzero(~is_copy), np.flatnonzero(is_copy)
        for row in copies:  # A source comes before its copy, and may be a copy itself.
            originals[row] = originals[trimmed.sources[row]]
        order = np.append(distinct, copies)
        post_keys = keys(sample[row] for row in selected[order])
        return cls([texts[row] for row in distinct], post_keys, np.searchsorted(distinct, originals[order]))

    def attach_scores(self, trained: TrainedScorer, cohort: Cohort) -> TrainedScorer:
        """Return a scorer that takes the scores of `texts` from `cohort`, in which they come first."""
        return replace(trained, scored_sample=(self.texts, cohort.posts.select_rows(slice(len(self.texts)))))

    def make_cohort(
        self, scores: PostScores, kernel: np.ndarray, reference: np.ndarray, validation: ValidationScores
    ) -> Cohort:
        """`scores` and `kernel` have a row for each of `texts`."""
        neighbors, similarities = find_neighbors(kernel)
        posts = replace(scores.select_rows(self.rows), keys=self.keys)
        return Cohort(posts, neighbors[self.rows], similarities[self.rows], reference, validation)


@threadpool_limits.wrap(limits=1, user_api="blas")  # a threaded BLAS sums in an order that depends on its threads
def attach_query(trained: TrainedScorer, sample: Sequence[str]) -> tuple[TrainedScorer, Cohort]:
    """Return a scorer that also removes the passages repeated in the query, and the query's cohort.

    `trained` has not seen the query. `sample` holds distinct query texts in a random order.
    """
    trained = replace(trained, borrowed=trained.borrowed.in_pile(list(map(without_quotations, sample))))
    query, shape = (
        QuerySample.from_texts(trained.borrowed, sample),
        (len(trained.validation.passage_counts), len(VIEWS)),
    )
    scores, kernel = PostScores.without_keys(np.zeros((0, *shape), np.float32), np.zeros(0)), np.zeros((0, 0))
    if query.texts:
        scorer = Fingerprint(style_only=trained.counter.style_only).select_view(NEIGHBOR_VIEW)
        counts = scorer.make_counter(query.texts).count_terms(query.texts, grow=True)
        kernel = gram(scorer.prepare_view(NEIGHBOR_VIEW, counts)[2], np.float32)
        counts = trained.counter.count_terms(query.texts)
        raw = trained.fitted.scores(counts)
        if "folded" in trained.views:
            normalized = trained.norm.normalize_scores(raw, counts.lengths(0))
            offsets = trained.norm.estimate_channel_offsets(normalized, trained.views.index("folded"))
            trained = replace(trained, channel_offsets=offsets.astype(raw.dtype))
        scores = trained.normalize_raw_scores(raw, counts)
    # After Z-norm, the non-targets of training have a mean of 0 and a variance of 1.
    reference = np.resize([1, -1], REFERENCE_COUNT)[:, None, None] * np.ones(shape, np.int8)
    cohort = query.make_cohort(scores, kernel, reference, trained.validation)
    return query.attach_scores(trained, cohort), cohort


def find_neighbors(kernel: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return each post's nearest others and their similarities.

    The similarity is the partial correlation given all other posts, which discounts what many posts share. It is
    scaled by the standard deviations of both posts' similarities, so that no post is everyone's neighbor.
    """
    if len(kernel) < 3:
        return np.zeros((len(kernel), 0), int), np.zeros((len(kernel), 0), np.float32)
    similarities = -invert_kernel(kernel, RIDGE_PENALTY)
    norms = np.sqrt(np.diag(kernel))
    scales = np.sqrt(-np.diag(similarities))
    similarities /= np.outer(scales, scales)
    similarities[kernel > MAX_NEIGHBOR_COSINE * np.outer(norms, norms)] = 0
    scales = np.sqrt(similarities.std(axis=1)) + 1e-6
    similarities /= np.outer(scales, scales)
    count = min(NEIGHBOR_COUNT, len(kernel) - 1)
    neighbors = np.argpartition(-similarities, count, axis=1)[:, :count]
    return neighbors, np.take_along_axis(similarities, neighbors, axis=1).clip(min=0)
