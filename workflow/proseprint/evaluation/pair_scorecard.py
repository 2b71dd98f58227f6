"""The trials that the weights for pairs are fitted on, and the measures of `compare` and `link`."""

from collections.abc import Iterator, Mapping, Sequence
from math import comb

import numpy as np
import pandas as pd
from scipy.special import expit, logit
from scipy.stats import rankdata

from proseprint.calibration.bounds import LN_10
from proseprint.calibration.calibrator import Features, Weights
from proseprint.calibration.fitting import Trials
from proseprint.calibration.pair_quality import MAIN_VIEWS
from proseprint.calibration.verification import (
    compute_pair_llrs,
    estimate_pair_odds,
    extract_likeness_features,
    extract_unmasking_features,
    extract_verification_features,
    normalize_pairs,
    select_links,
)
from proseprint.datasets.simulated_accounts import (
    CASEWORK,
    COMPARE,
    DOCUMENTS,
    GROUPED,
    LINK,
    MISMATCHED,
    NATURAL,
    RANDOM,
)
from proseprint.evaluation.account_scores import AccountScores
from proseprint.evaluation.cross_fitting import select_trials
from proseprint.evaluation.likelihood import compute_log_losses

# Of each kind of case: the weight of its loss at the even odds of `compare`, and at its true odds as in `link`.
# Natural cases are few and random ones contrived. The first three have one trial each.
TASK_WEIGHTS = {
    COMPARE: (6, 0),
    CASEWORK: (3, 0),
    MISMATCHED: (12, 0),
    DOCUMENTS: (8, 0),
    LINK: (0, 1.5),
    NATURAL: (0, 2),
    GROUPED: (1, 0.25),
    RANDOM: (1, 0.075),
}
NEAR_WEIGHT = 5  # of a pair that may be linked. The hopeless ones are far more, and would decide the fit
SAMPLED_PAIRS = 50  # by one person in a small case, and a few times as many by two
HALF_WEIGHT_TRIALS = 2  # so many trials of one kind in a case have half the weight of many


def make_likeness_trials(cases: Sequence[AccountScores], _: Weights) -> Iterator[Trials]:
    for case in cases:
        yield from _make_pair_trials(case, extract_likeness_features(case.scores, case.quality))


def make_verification_trials(cases: Sequence[AccountScores], weights: Weights) -> Iterator[Trials]:
    for case in cases:
        yield from _make_pair_trials(case, extract_verification_features(case.scores, case.quality, weights))


def _make_pair_trials(case: AccountScores, features: Features) -> Iterator[Trials]:
    """A case is judged at the even odds of `compare`, and at its true odds as in `link`."""
    is_same, count, twin_count = case.is_same, len(case.owners), case.twin_count
    even_weight, link_weight = TASK_WEIGHTS[case.task]
    if len(rows := np.unique(case.trials)):
        weights = 0.5 / (np.bincount(is_same[rows])[is_same[rows].astype(int)] + HALF_WEIGHT_TRIALS)
        yield Trials(
            select_trials(features, is_same.shape, rows),
            is_same[rows],
            even_weight * weights,
        )
    if not link_weight:
        return
    # Sampling favours the pairs that are most alike. A pair that was not scored has no loss at these odds.
    _, leads = normalize_pairs(case.scores)
    lead = np.mean([leads[view] for view in MAIN_VIEWS], axis=0)
    rates = np.where(is_same, 1 / max(is_same.sum(), 1), 0.5 / rankdata(-lead)) * (SAMPLED_PAIRS + count / 4)
    rows = np.flatnonzero(np.random.default_rng(count).random(len(rates)) < rates)
    prior = min(max(twin_count, 0.5) / comb(count, 2), 0.5)
    nearness = 1 + (NEAR_WEIGHT - 1) * expit(2 * lead + np.log(prior * count) - 3)
    weights = link_weight * nearness / rates.clip(max=1) / (twin_count + HALF_WEIGHT_TRIALS + count / 20)
    yield Trials(select_trials(features, is_same.shape, rows), is_same[rows], weights[rows], logit(prior))


def make_unmasking_trials(cases: Sequence[AccountScores], _: Weights) -> Iterator[Trials]:
    for case in (case for case in cases if len(case.unmasked_trials) == 2):
        lengths = case.scores.lengths[case.scores.pairs[case.unmasked_trials]]
        features = extract_unmasking_features(case.unmasking_accuracies, lengths)
        yield Trials(features, case.is_same[case.unmasked_trials], np.ones(2))


PAIR_QUESTIONS = {
    "likeness": make_likeness_trials,
    "verification": make_verification_trials,
    "unmasking": make_unmasking_trials,
}


def measure_pair_scorecard(
    cases: Mapping[str, Sequence[AccountScores]], weights: Mapping[str, Weights]
) -> pd.DataFrame:
    """A row for each corpus, calibrated with its own `weights`, and last one with the mean of the rows."""
    measure = {COMPARE: measure_comparison, LINK: measure_links}
    rows = pd.DataFrame(
        {"corpus": corpus}
        | measure[case.task](case, compute_pair_llrs(case.scores, case.quality, weights[corpus])[1])
        for corpus, own in cases.items()
        for case in own
        if case.task in measure
    )
    table = rows.groupby("corpus", sort=False).mean()
    table["compare_cllr"] = (table.pop("same_cost") + table.pop("different_cost")) / 2
    table.loc["mean"] = table.mean()
    return table.reset_index()


def measure_comparison(case: AccountScores, llrs: np.ndarray) -> dict[str, float]:
    """A pair with too little text is not counted."""
    for row in case.trials:
        kind = "same" if case.is_same[row] else "different"
        return {
            f"{kind}_cost": float(compute_log_losses(llrs[row], case.is_same[row])),
            f"{kind}_above_10": float(llrs[row] > LN_10),
        }
    return {}


def measure_links(case: AccountScores, llrs: np.ndarray) -> dict[str, float]:
    odds = estimate_pair_odds(case.scores.pairs, llrs, np.array([len(case.owners)]), case.are_texts)
    probabilities, is_same = expit(llrs + odds), case.is_same
    is_linked = select_links(llrs, odds)
    if not case.twin_count:
        return {"links_without_twins": is_linked.sum()}
    return {
        "link_recall": np.sum(is_linked & is_same) / case.twin_count,
        "false_links": np.sum(is_linked & ~is_same),
        "false_links_forecast": np.sum(1 - probabilities[is_linked]),
    }
