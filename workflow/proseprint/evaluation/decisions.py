"""What the commands would decide about a round's test posts, as scores that are above zero where they flag."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from proseprint.calibration.bounds import LN_10
from proseprint.calibration.calibrator import load_default_weights
from proseprint.calibration.detection import detect_target
from proseprint.calibration.identification import Identifier, Prior, measure_naming_margin
from proseprint.calibration.scores import PostScores, count_independent_texts
from proseprint.corpus.keys import add_keys, keys
from proseprint.corpus.posts import table_of
from proseprint.datasets.backgrounds import sample_texts
from proseprint.evaluation.scoring import Round
from proseprint.scorers.base import BACKGROUND, ContrastScorer, Scores
from proseprint.training.cohort import attach_query
from proseprint.training.folds import LabeledTexts
from proseprint.training.out_of_fold import TrainingData, train_scorer

THRESHOLDS = np.arange(0, -5, -0.25)  # log odds. The best one for F is half the best F, so never above even odds
SHARPNESS = 3  # of the smoothed threshold
BATCH_POSTS = 2000


def decide(scorer: ContrastScorer, texts: Sequence[str], seed: int, one: Round) -> Scores:
    """Each target against the others as in `attribute`, with two views that judge each target apart.

    `find` flags as that command does with a fitted model. `alone` is the thesis's task, in which a target's
    prevalence is the one in training. There, and against the others, the threshold is the best for F on held-out
    training posts.
    """
    one.require_others()
    known, weights = LabeledTexts(texts, one.authors, one.groups).take(one.training), load_default_weights()
    data = TrainingData.from_texts(scorer, known, seed)
    trained, held_out = train_scorer(scorer, data, one.targets)
    is_target = data.probes.authors[data.is_representative, None] == one.targets
    del data
    priors = logit(np.bincount(known.authors + 1)[one.targets + 1] / len(known.authors)).astype(np.float32)
    non_target_count = count_independent_texts(pd.Series(known.authors).where(known.authors >= 0))
    llrs, found, log_odds = (np.empty((len(one.test), len(one.targets)), np.float32) for _ in range(3))
    held_llrs, find_offsets = np.empty(held_out.values.shape[:2]), np.empty(len(one.targets))
    margins = np.ones(len(one.test))
    for rows in (np.flatnonzero(one.sets == code) for code in np.unique(one.sets)):
        query = [texts[row] for row in one.test[rows]]
        sample = sample_texts([add_keys(table_of(query))], keys(known.texts))
        attached, cohort = attach_query(trained, sample["text"].to_pylist())
        posts = attached.score_texts(query)
        for target in range(len(one.targets)):
            detection = detect_target(
                cohort.select_target(target), posts.select_target(target), weights, non_target_count
            )
            llrs[rows, target] = detection.llrs
            held_llrs[:, target] = detection.detector.compute_llrs(held_out.select_target(target), weights)
            threshold = min(detection.llr_threshold, detection.bounded_llrs.max() + 1)
            found[rows, target], find_offsets[target] = detection.bounded_llrs - threshold, threshold
        if len(one.targets) > 1:
            is_open = one.open_set[rows[0]] or BACKGROUND in known.authors
            identifier = Identifier.fit(cohort, weights, Prior(None if is_open else 0))
            log_odds[rows], margins[rows] = _compute_log_odds(identifier, posts)

    alone = _apply_best_threshold(llrs + priors, held_llrs + priors, is_target, priors)
    views = {"alone": alone, "find": Scores(found / LN_10, {"log10_lr_offset": find_offsets / LN_10})}
    if len(one.targets) == 1:
        return Scores(alone.values, alone.chosen, views=views)
    held_log_odds, priors = _compute_log_odds(identifier, held_out)[0], logit(identifier.prevalences[:-1])
    together = _apply_best_threshold(log_odds, held_log_odds, is_target, priors)
    return Scores(together.values, together.chosen, margins if one.open_set.any() else None, views)


def _compute_log_odds(identifier: Identifier, posts: PostScores) -> tuple[np.ndarray, np.ndarray]:
    """Return each author's log odds against all other answers, and each post's naming margin."""
    log_odds, margins = [], []
    for start in range(0, max(len(posts.keys), 1), BATCH_POSTS):
        probabilities = identifier.predict_authors(posts.select_rows(slice(start, start + BATCH_POSTS)))
        log_odds.append(logit(probabilities[:, :-1].clip(1e-30)).astype(np.float32))
        margins.append(measure_naming_margin(probabilities))
    return np.concatenate(log_odds), np.concatenate(margins)


def _apply_best_threshold(
    log_odds: np.ndarray, held_out: np.ndarray, is_target: np.ndarray, priors: np.ndarray
) -> Scores:
    """Subtract the threshold with the highest mean F on the `held_out` log odds, labelled by `is_target`."""

    def compute_mean_f(threshold: float) -> float:
        flags = expit(SHARPNESS * (held_out[rows, targets] - threshold))  # smoothed, since posts may be few
        hits, counts = (np.bincount(targets, own, len(target_counts)) for own in (flags * is_hit, flags))
        return np.mean(2 * hits / (counts + target_counts + 1e-9))

    rows, targets = np.nonzero(held_out > THRESHOLDS.min() - 2)
    target_counts, is_hit = is_target.sum(axis=0), is_target[rows, targets]
    threshold = max(THRESHOLDS, key=compute_mean_f)
    return Scores((log_odds - np.float32(threshold)) / LN_10, {"log10_lr_offset": (threshold - priors) / LN_10})
