"""How far likelihood ratios can be taken at their word (Brümmer and du Preez 2006)."""

import numpy as np
import pandas as pd
lazy from scipy.optimize import isotonic_regression

STEP = 0.01  # of log10 LR: pooling the cells this finely changes Cllr by less than 0.001
REACH = 12
STATED = np.arange(round(2 * REACH / STEP) + 1) * STEP - REACH  # the log10 ratio of each bin


def bins_of(log10_lr: np.ndarray) -> np.ndarray:
    return np.rint((log10_lr.clip(-REACH, REACH) + REACH) / STEP).astype(np.int16)


def compute_log_losses(llrs: np.ndarray, is_target: np.ndarray) -> np.ndarray:
    """Each trial's cost in bits, from its natural log ratio. Cllr is the mean of the two classes' means."""
    return np.logaddexp(0, np.where(is_target, -llrs, llrs)) / np.log(2)


def compute_cllr(llrs: np.ndarray, is_target: np.ndarray) -> float:
    losses = compute_log_losses(llrs, is_target)
    return float(losses[is_target].mean() + losses[~is_target].mean()) / 2


def costs(positives: np.ndarray, negatives: np.ndarray) -> dict[str, float]:
    """From the counts in each bin: Cllr, and the least that any rising recalibration could make it."""
    used = np.flatnonzero(positives + negatives)
    p, q = (counts[used] / max(counts.sum(), 1e-30) for counts in (positives, negatives))

    def cllr(chance: np.ndarray) -> float:
        """From the probability of the target at even odds."""
        return abs(float(p @ np.log2(chance.clip(1e-30)) + q @ np.log2((1 - chance).clip(1e-30)))) / 2

    best = isotonic_regression(p / (p + q), weights=p + q).x
    return {"cllr": cllr(1 / (1 + 10 ** -STATED[used])), "cllr_min": cllr(best)}


def calibration(log10_lr: np.ndarray, own: np.ndarray) -> tuple[dict[str, float], pd.DataFrame]:
    """The `costs`, and the table for a reliability plot."""
    bins = bins_of(log10_lr)
    positives = np.bincount(bins[own], minlength=len(STATED))
    negatives = np.bincount(bins.ravel(), minlength=len(STATED)) - positives
    stated, p, q = STATED, positives / positives.sum(), negatives / max(negatives.sum(), 1)
    cells = pd.DataFrame(
        {"p": p, "q": q, "stated": q * 10**stated, "own_posts": positives, "other_posts": negatives}
    )
    bands = cells.groupby(np.floor(2 * stated)).sum().query("own_posts >= 5 and other_posts >= 5")
    reliability = bands[["own_posts", "other_posts"]].assign(
        stated_log10_lr=np.log10(bands["stated"] / bands["q"]), observed_log10_lr=np.log10(bands["p"] / bands["q"])
    )
    return costs(positives, negatives), reliability
