"""The chain for pairs of accounts, as `compare` and `link` use it: normalization, calibration, bound and prior.

The calibrator answers two questions. `likeness` fuses the views of a pair. `verification` sets that LLR against
those of the two accounts' other candidates.
"""

import numpy as np
from scipy.special import comb, expit, logit, softplus

from proseprint.calibration.bounds import CONCLUSIVE, LN_10, bound_llrs
from proseprint.calibration.calibrator import Features, Measures, Weights, compute_llrs
from proseprint.calibration.pair_quality import MAIN_VIEWS, PairQuality
from proseprint.calibration.priors import EM_ITERATIONS
from proseprint.scorers.pairs import PairScores
from proseprint.scorers.profiles import PAIR_VIEWS

USUAL_LENGTH, SIZE_RANGE = 3000, (-3.5, 2.1)  # characters, and the log of an account's length over that
ACCOUNT_RANGE = (4, 5000)  # in the development data. Nothing is extrapolated beyond it
CLEAR_LEAD, CLEAR_Z_SCORE, MAX_LAYOUT_SCORE = 2.0, 3.0, 2.0  # standard deviations
RIVAL_COUNT, MIN_LOG_ODDS = 3, -9.0  # of each account, and of a pair that was not scored
TAIL_RANKS, PRIOR_ACCOUNTS = (3, 13), 40  # of an account's candidates who are taken for strangers
TWIN_PRIOR, TEXT_PRIOR = (30.0, 60.0), (20.0, 10.0)  # pseudo-counts of twins and of accounts
MAX_TWINS = 10
TWIN_FACTOR, TWIN_POWER = 1.8, 1.2  # a pair of probability p counts as 1.8 p^1.2 twins


def normalize_pairs(scores: PairScores) -> tuple[Measures, Measures]:
    """Return each pair's Z-norm against random pairs, and its adaptive S-norm, both by view.

    The second is against each account's own nearest (Matějka et al. 2017), and so discounts what a group shares.
    """
    cosines, floor = scores.cosines, _compute_min_spread(scores)
    z_scores = (cosines - np.median(cosines[scores.random_rows], axis=0)) / _measure_spreads(scores)
    low, median, high = np.quantile(cosines[scores.candidate_rows], [0.1, 0.5, 0.8], axis=1)
    spreads = (high - low + np.median(high - low, axis=0)) / 4 + floor
    leads = sum((cosines - median[end]) / spreads[end] for end in scores.pairs.T) / 2
    return _name_views(3 * np.arcsinh(z_scores / 3)), _name_views(3 * np.arcsinh(leads / 3))


def _measure_spreads(scores: PairScores) -> np.ndarray:
    """The robust standard deviation of random pairs in each view."""
    low, high = np.quantile(scores.cosines[scores.random_rows], [0.16, 0.84], axis=0)
    return (high - low) / 2 + _compute_min_spread(scores)


def _compute_min_spread(scores: PairScores) -> float:
    """A few accounts may be equally alike by chance."""
    return 0.002 + 0.02 / np.sqrt(len(scores.lengths))


def extract_likeness_features(scores: PairScores, quality: PairQuality) -> Features:
    """For the LLR of "one person wrote both accounts" against "two of the cohort's kind did"."""
    z_scores, leads = normalize_pairs(scores)
    z_score, lead = (np.mean([own[view] for view in MAIN_VIEWS], axis=0) for own in (z_scores, leads))
    count, sizes = len(scores.lengths), np.log(scores.lengths / USUAL_LENGTH).clip(*SIZE_RANGE)
    smaller, larger = np.sort(sizes[scores.pairs], axis=1).T
    excess_size, few_accounts = (smaller - np.median(sizes)).clip(min=0), 1 / np.sqrt(count)
    account_count = np.log(np.clip(count, *ACCOUNT_RANGE) / 50)
    evidence = {view: leads[view] for view in (*MAIN_VIEWS, "layout")} | {
        "masked": z_scores["masked"],
        "z_score_by_size": z_score * smaller,
        "weakest_view": np.min([z_scores[view] for view in PAIR_VIEWS if view != "layout"], axis=0),
        "clear_lead": (lead - CLEAR_LEAD).clip(min=0),
        "clear_z_score_by_count": (z_score - CLEAR_Z_SCORE).clip(min=0) * account_count,
        "typography": MAX_LAYOUT_SCORE * np.tanh((z_scores["layout"] - z_scores["shapes"]) / MAX_LAYOUT_SCORE),
        "negative_layout": z_scores["layout"].clip(max=0),
        "distance": quality.distance,
        # Strangers' scores vary more than the cohort's if both are larger than its accounts, or stand apart.
        "lead_by_excess_size": lead * excess_size,
        "standardised_by_excess_size": (z_scores["standardised"] - z_score) * excess_size,
        "standardised_by_size_gap": leads["standardised"] * (larger - smaller),
        "lead_by_consistency": lead * quality.consistency,
        "characters_by_consistency": z_scores["characters"] * quality.consistency,
        "foreignness": quality.foreignness,
        "level": 1.0,
    }
    separations = np.log(quality.usual_reliability / _measure_spreads(scores) / 4 + 0.1)
    gain = {
        "separation": separations[:, : len(MAIN_VIEWS)].mean(axis=1),
        "atypicality": quality.atypicality,
        "mismatch_by_few_accounts": quality.mismatch * few_accounts,
    }
    # A lead over the nearest of many accounts is rarer by their number, whatever the gain.
    return Features(evidence, gain, {"account_count": account_count, "few_accounts": few_accounts, "level": 1.0})


def extract_verification_features(scores: PairScores, quality: PairQuality, weights: Weights) -> Features:
    """A likelier candidate of either account speaks against a pair, unless that candidate fits both accounts."""
    llrs = compute_llrs(extract_likeness_features(scores, quality), weights["likeness"])
    log_odds = np.append(llrs - np.log(len(scores.lengths)), MIN_LOG_ODDS).clip(min=MIN_LOG_ODDS)
    candidate_llrs = llrs[scores.candidate_rows]
    best = np.argsort(-candidate_llrs, axis=1)[:, :RIVAL_COUNT]
    ends, thirds = scores.pairs[:, :, None], np.take_along_axis(scores.candidates, best, axis=1)[scores.pairs]
    with_own = np.where(thirds == ends[:, ::-1], MIN_LOG_ODDS, log_odds[scores.locate_pairs(ends, thirds)])
    with_other = log_odds[scores.locate_pairs(ends[:, ::-1], thirds)]
    weaker, stronger = np.sort((with_own - softplus(with_other + 2)).max(axis=2).clip(min=MIN_LOG_ODDS), axis=1).T
    support = np.minimum(with_own, with_other).max(axis=(1, 2))
    group_log_odds = np.minimum(support, log_odds[:-1])
    twin_counts = expit(log_odds[scores.candidate_rows]).sum(axis=1)
    other_twins = (twin_counts[scores.pairs] - expit(log_odds[:-1, None])).clip(min=0)
    evidence = {
        "likeness": llrs,
        # Where both accounts have likely twins elsewhere, a high likeness is less rare.
        "likeness_by_twins": llrs * np.log1p(other_twins.min(axis=1)),
        "stronger_rival": np.arcsinh(stronger),
        "weaker_rival": softplus(weaker + 2),
        "support": softplus(support + 5),
        # Three accounts that are all alike may be one person's, or of one kind.
        "group": group_log_odds,
        "clear_group": softplus(group_log_odds + 2),
        "tail_scale": _measure_tail_scale(candidate_llrs),
        "shared_deficit": quality.shared_deficit,
        "level": 1.0,
    }
    return Features(evidence, {}, {})


def _measure_tail_scale(candidate_llrs: np.ndarray) -> float:
    """The log scale of the tail of strangers' LLRs, from the normalized spacings of each account's (Rényi 1953)."""
    count, ranked = len(candidate_llrs), np.sort(candidate_llrs, axis=1)[:, ::-1]
    ranks = np.arange(min(TAIL_RANKS[0], ranked.shape[1] - 1), min(TAIL_RANKS[1], ranked.shape[1]))
    spacings = (ranked[:, ranks - 1] - ranked[:, ranks]) * ranks
    return float(np.log(np.median(spacings.mean(axis=1)) + 0.1) * count / (count + PRIOR_ACCOUNTS))


def compute_pair_llrs(scores: PairScores, quality: PairQuality, weights: Weights) -> tuple[np.ndarray, np.ndarray]:
    """Return each pair's LLR, before and after the bound.

    The evidence behind a ratio is the pairs among the other accounts that write the language of both. Where those
    are too few to fill an account's candidates, the S-norm fails too, and they count for that share. Nor can
    those pairs show that an account unlike all of them is not another's in disguise.
    """
    llrs = compute_llrs(extract_verification_features(scores, quality, weights), weights["verification"])
    peer_counts = scores.peer_counts[scores.pairs].min(axis=1)
    # One peer is the other account, and another may use their words by chance.
    pair_counts = np.floor(comb(peer_counts - 2, 2) * (peer_counts / scores.candidates.shape[1]).clip(max=1))
    typicality = np.square(1 - quality.atypicality)
    return llrs, bound_llrs(llrs, (pair_counts + 1) ** typicality - 1, pair_counts)


def _name_views(values: np.ndarray) -> Measures:
    return dict(zip(PAIR_VIEWS, values.T, strict=True))


def extract_unmasking_features(accuracies: np.ndarray, lengths: np.ndarray) -> Features:
    """From each pair's mean accuracy over the rounds, and its (pairs, 2) `lengths`."""
    size = np.log(lengths / USUAL_LENGTH).clip(*SIZE_RANGE).mean(axis=1)
    return Features({"errors": -logit(0.01 + 0.98 * accuracies), "size": size, "level": 1.0}, {"size": size}, {})


def select_links(llrs: np.ndarray, prior_log_odds: float) -> np.ndarray:
    """Mark the pairs that are more probably one person's than not. A prior alone links nobody."""
    return (llrs + prior_log_odds > 0) & (llrs >= CONCLUSIVE * LN_10)


def estimate_pair_odds(
    pairs: np.ndarray, llrs: np.ndarray, pile_sizes: np.ndarray, are_texts: bool, share: float | None = None
) -> float:
    """Return the prior log odds that a pair is one person's, if that `share` of the accounts have a twin.

    With two piles, the share is of the smaller. If it is not given, it is estimated by EM. An account counts
    for MAX_TWINS at most, so that one large group does not raise the odds of all other pairs much. A clear twin
    also stands for those that were not scored. Improbable pairs count for less than their probability: their sum
    grows with the share, so a small bias in their LLRs would take the estimate from 0 to 1.
    """
    count, other_count = pile_sizes.min(), pile_sizes.max() - (len(pile_sizes) == 1)
    if share is None:
        twins, accounts = TEXT_PRIOR if are_texts else TWIN_PRIOR
        share = twins / accounts
        for _ in range(EM_ITERATIONS):
            counts = TWIN_FACTOR * expit(llrs + np.log(share / other_count)) ** TWIN_POWER
            found = np.bincount(pairs.ravel(), counts.repeat(2)).clip(max=MAX_TWINS).sum() / len(pile_sizes)
            share = (found + twins) / (count + accounts)
    return float(np.log(min(share / other_count, 1)))
