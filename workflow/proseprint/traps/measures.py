"""What a trap measures, and what is right."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd


class Measure(NamedTuple):
    """A ratio that should lie between `least` and `most`: of sums over the targets, or else the `worst` one's."""

    name: str
    least: float = -np.inf
    most: float = np.inf
    worst: bool = False

    @property
    def right(self) -> str:
        if np.isfinite(self.least) and np.isfinite(self.most):
            return f"{self.least:g} to {self.most:g}"
        return f"at most {self.most:g}" if np.isfinite(self.most) else f"at least {self.least:g}"


Counts = Mapping[Measure, tuple[float, float]]  # each one's numerator and denominator, for one target


def tabulate(counts: Sequence[Counts]) -> pd.DataFrame:
    """Where the denominator is zero there is nothing to judge, and `met` is empty."""
    rows = []
    for measure in counts[0]:
        above, below = np.array([own[measure] for own in counts], float).T
        measured = (
            np.nan if not below.sum() else (above / below).max() if measure.worst else above.sum() / below.sum()
        )
        met = "" if np.isnan(measured) else "yes" if measure.least <= measured <= measure.most else "no"
        rows.append((measure.name, measured, measure.right, met, below.sum(), len(counts)))
    return pd.DataFrame(rows, columns=["measure", "measured", "right", "met", "out_of", "authors"])


def forecast(task: str, wrong: pd.Series, probability: pd.Series) -> Counts:
    """For some answers: whether as many are wrong as they say, and whether the surest can be trusted."""
    return {
        Measure(f"{task}: errors over their forecast", 0.8, 1.25): (wrong.sum(), (1 - probability).sum()),
        Measure(f"{task}: wrong above .99", most=0.02): (
            wrong[probability > 0.99].sum(),
            (probability > 0.99).sum(),
        ),
        Measure(f"{task}: wrong above .9", most=0.1): (wrong[probability > 0.9].sum(), (probability > 0.9).sum()),
    }
