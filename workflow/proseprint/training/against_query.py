"""Training with a sample of the query among the negatives, since it shows best what non-targets look like."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csc_array
from threadpoolctl import threadpool_limits

from proseprint.calibration.cohort_normalization import compute_moments, estimate_non_target_weights
from proseprint.calibration.score_normalization import MAX_VIEW_RATIO, ZNorm
from proseprint.calibration.scores import Cohort, PostScores
from proseprint.corpus.quotations import without_quotations
from proseprint.datasets.passages import LONGEST, SHORTEST, cut_texts, spaced
from proseprint.features.coverage import WordCoverage
from proseprint.linear.gram import gram
from proseprint.linear.models import LinearModels
from proseprint.linear.ridge import fit_ridge
from proseprint.parallel import thread_map
from proseprint.scorers.fingerprint import Fingerprint, FittedFingerprint, FittedView
from proseprint.training.cohort import NEIGHBOR_VIEW, REFERENCE_COUNT, RIDGE_PENALTY, QuerySample
from proseprint.training.folds import NEVER, LabeledTexts, assign_folds, count_sources, split_long_texts
from proseprint.training.out_of_fold import (
    TrainedScorer,
    collect_validation_scores,
    normalize_views,
    remove_duplicate_passages,
)

MAX_TARGET_PASSAGES, MAX_OTHER_PASSAGES = 1000, 1000  # the inverse of a kernel takes cubic time
MIN_REMOVED_SHARE, MAX_REMOVED_SHARE = 0.2, 0.8  # of the query, and of all negatives
MIN_QUERY_NEGATIVES = 2
MIN_GENRE_SIMILARITY = 0.75  # few writers are further from their own genre, and few other genres are nearer
MIN_SEPARATION = 2.5  # standard deviations of the non-targets
RIDGE_VIEWS = ("all_terms", "even", "masked", "layout", "folded")  # `standardised` gets no weight beside these


@threadpool_limits.wrap(limits=1, user_api="blas")  # a threaded BLAS sums in an order that depends on its threads
def train_against_query(
    scorer: Fingerprint, texts: LabeledTexts, targets: np.ndarray, sample: Sequence[str]
) -> tuple[TrainedScorer, Cohort]:
    """Fit a ridge regression for each target against all other `texts` and the query `sample`.

    The scores in the cohort are leave-one-out, so no post is scored by a model that was trained on it.
    """
    scorer = replace(scorer, views=RIDGE_VIEWS)
    counter = scorer.make_counter(texts.take(np.flatnonzero(np.isin(texts.authors, targets))).texts)
    kept, borrowed, trimmed_count = remove_duplicate_passages(texts, counter)
    borrowed = borrowed.in_pile(list(map(without_quotations, sample)))
    query = QuerySample.from_texts(borrowed, sample)
    passages = _cut_to_query_length(kept, targets, counter.apply_mask(query.texts))
    counts, first = counter.count_terms([*passages.texts, *query.texts], grow=True), len(passages.texts)
    is_target = np.pad(passages.authors[:, None] == targets, ((0, len(query.texts)), (0, 0)))
    folds = assign_folds(passages.authors, passages.groups, 0)
    blocks = [np.flatnonzero((folds == fold) & is_target[:first].any(axis=1)) for fold in set(folds) - {NEVER}]
    views = dict(
        zip(scorer.columns, thread_map(lambda name: scorer.prepare_view(name, counts), scorer.columns), strict=True)
    )
    kernels = dict(zip(views, thread_map(lambda view: gram(view[2], np.float32), views.values()), strict=True))
    is_known, is_query = is_target.any(axis=1), np.arange(len(counts)) >= first
    is_mismatched = _measure_genre_similarity(kernels["all_terms"], is_known, is_query) < MIN_GENRE_SIMILARITY
    is_kept = np.ones(len(counts), bool)
    if is_mismatched and len(query.texts) >= MIN_QUERY_NEGATIVES:  # the model would learn the genre
        is_kept = is_known | is_query
    elif len(targets) == 1:  # several targets share one fit
        is_kept = _select_training_rows(kernels, is_known, blocks, first)
    labels = is_target.astype(np.float32)
    fits = thread_map(lambda kernel: fit_ridge(kernel, labels, RIDGE_PENALTY, blocks, is_kept), kernels.values())
    fitted = FittedFingerprint(
        {
            name: FittedView(own_blocks, weighting, LinearModels(matrix, csc_array(coefficients)))
            for (name, (own_blocks, weighting, matrix)), (coefficients, _) in zip(views.items(), fits, strict=True)
        }
    )

    raw, is_non_target = np.dstack([held_out for _, held_out in fits]), ~is_target & is_kept[:, None]
    lengths, coverage = counts.lengths(0), WordCoverage.fit(counts.take(np.arange(first)), scorer.own_features)
    norm = ZNorm.fit(raw, lengths, is_non_target)
    values = normalize_views(raw, counts, counter, norm, scorer.columns)
    scores = PostScores(values, lengths, np.zeros(len(lengths), np.uint64), coverage.count_oov_words(counts))
    source_count = count_sources(np.where(np.isin(kept.authors, targets), kept.authors, -1), kept.groups)
    validation = collect_validation_scores(scores, is_target, is_target.sum(axis=0), source_count)
    reference = _sample_non_targets(values[:first], is_non_target[:first])
    cohort = query.make_cohort(
        scores.select_rows(slice(first, None)), kernels[NEIGHBOR_VIEW][first:, first:], reference, validation
    )
    trained = TrainedScorer(counter, fitted, scorer.columns, norm, coverage, borrowed, validation, trimmed_count)
    trained = query.attach_scores(trained, cohort)
    return trained, replace(cohort, is_trained_on=True, is_mismatched=is_mismatched)


def _measure_genre_similarity(kernel: np.ndarray, is_known: np.ndarray, is_query: np.ndarray) -> float:
    """The other texts' mean product with the known and query texts, over that within each of those two sets.

    No text is multiplied by itself, so the estimate does not depend on the texts' lengths or numbers.
    """
    is_other = ~is_known & ~is_query
    if (count := is_other.sum()) < 2 or not is_query.any():
        return 1.0
    means = np.array([rows / rows.sum() for rows in (is_known, is_query, is_other)], kernel.dtype)
    products = means @ kernel @ means.T - 1  # less the intercept
    other_square = (count * products[2, 2] - (kernel.diagonal() @ means[2] - 1)) / (count - 1)
    return float((products[0, 2] + products[1, 2]) / max(products[0, 1] + other_square, 1e-6))


def _select_training_rows(
    kernels: dict[str, np.ndarray], is_target: np.ndarray, blocks: list[np.ndarray], first_query_row: int
) -> np.ndarray:
    """Software sets case and punctuation too, so the view without them must confirm a part of what is left out."""
    is_kept = ~_find_probable_positives(kernels["all_terms"], is_target, blocks, first_query_row, MIN_SEPARATION)
    if not is_kept.all():
        separation = MIN_SEPARATION / MAX_VIEW_RATIO
        is_confirmed = _find_probable_positives(kernels["folded"], is_target, blocks, first_query_row, separation)
        is_kept |= is_confirmed[~is_kept].mean() < 1 / MAX_VIEW_RATIO
    return is_kept


def _find_probable_positives(
    kernel: np.ndarray, is_target: np.ndarray, blocks: list[np.ndarray], first_query_row: int, min_separation: float
) -> np.ndarray:
    """Mark the negatives that are probably the target's, and would teach the model to reject the target.

    This is positive-unlabelled learning with the held-out positives as spies (Liu et al. 2002). Half of the
    target's posts outscore their median. A model without twice that many top negatives shows which those are.
    """
    labels, is_marked = is_target[:, None].astype(np.float32), np.zeros(len(kernel), bool)
    scores = fit_ridge(kernel, labels, RIDGE_PENALTY, blocks, ~is_marked)[1][:, 0]
    share = min(2 * np.mean(scores[~is_target] > np.median(scores[is_target])), MAX_REMOVED_SHARE)
    is_kept = is_target | (scores <= np.quantile(scores[~is_target], 1 - share))
    scores = fit_ridge(kernel, labels, RIDGE_PENALTY, blocks, is_kept)[1][:, 0]
    scores = (scores - scores[~is_target].mean()) / (scores[~is_target].std() + 1e-6)
    weights = estimate_non_target_weights(scores[~is_target], scores[:0], scores[is_target])
    mean, deviation = compute_moments(scores[~is_target], weights)
    is_marked[~is_target] = weights < 0.5
    # The model needs look-alikes among its negatives, and weak marks or a few in the query are often theirs.
    is_marked[first_query_row:] &= is_marked[first_query_row:].sum() > MIN_REMOVED_SHARE * (
        len(kernel) - first_query_row
    )
    return is_marked & (scores[is_target].mean() - mean > min_separation * deviation)


def _sample_non_targets(values: np.ndarray, is_non_target: np.ndarray) -> np.ndarray:
    """Return as many evenly spaced non-target scores for each target."""
    count = min(is_non_target.sum(axis=0).min(), REFERENCE_COUNT)
    rows = [np.array(spaced(list(np.flatnonzero(own)), count), int) for own in is_non_target.T]
    return np.stack([values[own, target] for target, own in enumerate(rows)], axis=1)


def _cut_to_query_length(texts: LabeledTexts, targets: np.ndarray, query: Sequence[str]) -> LabeledTexts:
    """Cut texts that are much longer than the query's, and keep an evenly spaced sample within the limits."""
    parts = split_long_texts(texts)
    size = int(np.clip(np.quantile([len(text) for text in query] or [0], 0.75), 2 * SHORTEST, LONGEST))
    pieces, rows = cut_texts(parts.texts, np.full(len(parts.texts), size))
    passages = LabeledTexts(pieces, parts.authors[rows], parts.groups[rows])
    limit = max(MAX_TARGET_PASSAGES // len(targets), 20)
    selected = [spaced(list(np.flatnonzero(passages.authors == target)), limit) for target in targets]
    selected.append(spaced(list(np.flatnonzero(~np.isin(passages.authors, targets))), MAX_OTHER_PASSAGES))
    return passages.take(np.concatenate(selected).astype(int))
