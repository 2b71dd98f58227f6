"""What the calibrator knows about a pair of accounts besides its scores: how far the cohort is of their kind."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from proseprint.scorers.pairs import PairScores
from proseprint.scorers.profiles import PAIR_VIEWS

MAIN_VIEWS = PAIR_VIEWS[:3]
MAX_HALF_COSINE = 0.995
LENGTH_POWER = 0.8  # with which the odds of the cosine of an account's halves grow
PRIOR_LENGTH = 1500  # characters. In an account so long, its own halves weigh as much as the cohort's
HALF_SHARED_LENGTH = 1000  # characters. Of accounts so long, over half use another's common words
CLEAR_DEFICIT = 0.1  # of the common words. Few real accounts lack so many more than usual
ATYPICAL_EXCESS, MISMATCH_EXCESS = 0.6, 0.25  # of an account's consistency over the cohort's median
MISMATCH_DISTANCE = 0.08


@dataclass(frozen=True)
class PairQuality:
    """A row for each pair. An account's consistency is how much more alike than usual its halves are.

    Whatever sets an account apart from the cohort adds to that, whether it is the writer's own or a group's.
    """

    distance: np.ndarray  # the log of the pair's distance, over that of each account from more of its own text
    usual_reliability: np.ndarray  # by view: the cosine of two samples of one account, at the pair's sizes
    consistency: np.ndarray  # the mean of the two accounts, in the view `standardised`
    shared_deficit: np.ndarray  # how many more of the cohort's common words than usual both accounts lack
    foreignness: np.ndarray  # how few others use the common words of one of the accounts
    atypicality: np.ndarray  # from 0 to 1: one account is unlike all others
    mismatch: np.ndarray  # from 0 to 1: both stand apart from the cohort, and are less alike than one person

    @classmethod
    def from_scores(cls, scores: PairScores) -> PairQuality:
        lengths, pairs = scores.lengths[:, None], scores.pairs
        halves = scores.half_cosines.clip(-0.5, MAX_HALF_COSINE)
        odds = np.median((halves / (1 - halves)).clip(min=0.004) / lengths**LENGTH_POWER, axis=0)
        usual = expit(np.log(odds * lengths**LENGTH_POWER))
        own = (lengths * halves.clip(min=0) + PRIOR_LENGTH * usual) / (lengths + PRIOR_LENGTH)
        reliability, usual_reliability = (
            np.sqrt(_scale_cosines(part, 2)[pairs].prod(axis=1)) for part in (own[:, 0], usual)
        )
        distance = np.log((1.02 - scores.cosines[:, 0]) / (1.02 - reliability))

        # The halves of a larger account are more alike, so they are taken to the cohort's median length.
        consistencies = np.arcsinh(
            5 * _scale_cosines(scores.half_cosines, (np.median(lengths) / lengths).clip(max=1))
        )
        consistencies -= np.median(consistencies, axis=0)
        deficits = ((scores.deficits - np.median(scores.deficits)) / CLEAR_DEFICIT).clip(0, 2.5)
        expected_peers = (len(lengths) - 1) * np.mean(lengths / (lengths + HALF_SHARED_LENGTH))
        foreignness = (np.log1p(expected_peers) - np.log1p(scores.peer_counts)).clip(0, 4)
        main_consistencies = consistencies[:, : len(MAIN_VIEWS)].mean(axis=1)
        atypicality = expit(6 * (main_consistencies + foreignness + deficits / 2 - ATYPICAL_EXCESS))
        both, deficit = consistencies[pairs, 0], deficits[pairs].min(axis=1)
        is_apart = expit(8 * (both.min(axis=1) + deficit / 3 - MISMATCH_EXCESS))
        return cls(
            distance,
            usual_reliability,
            both.mean(axis=1),
            deficit,
            foreignness[pairs].max(axis=1),
            atypicality[pairs].max(axis=1),
            is_apart * expit(15 * (distance + deficit / 4 - MISMATCH_DISTANCE)),
        )


def _scale_cosines(cosines: np.ndarray, factor: np.ndarray | float) -> np.ndarray:
    """The Spearman-Brown formula: the cosine of two samples of one writer that are `factor` times as long."""
    return factor * cosines / (1 + (factor - 1) * cosines.clip(max=MAX_HALF_COSINE))
