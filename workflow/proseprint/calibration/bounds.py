"""The bound on a likelihood ratio (LR): a sample of n texts cannot support an LR far above n.

That is the argument of the empirical lower and upper bound (ELUB; Vergeer et al. 2016).
"""

import numpy as np

LN_10 = float(np.log(10))
LR_PER_TEXT, MIN_LIMIT = 10, 3
CONCLUSIVE = 0.5  # the lowest log10 LR that supports an answer. A smaller one is within its own error
SHARPNESS = 12  # of the transition to the bound


def bound_llrs(
    llrs: np.ndarray,
    target_count: np.ndarray | float,
    non_target_count: np.ndarray | float,
    sharpness: float = SHARPNESS,
) -> np.ndarray:
    """Limit natural log LRs from below by `target_count` texts, and from above by `non_target_count`.

    The limit is approached smoothly, so that stronger evidence always has a higher LR.
    """
    limit = np.log(LR_PER_TEXT * np.where(llrs > 0, non_target_count, target_count) + MIN_LIMIT)
    return llrs / (1 + np.abs(llrs / limit) ** sharpness) ** (1 / sharpness)
