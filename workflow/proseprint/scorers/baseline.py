"""The thesis's baseline (III.E.2): every post is said to be the target's.

The score is the target's share of the training posts, so attribution names the most prolific author.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from proseprint.features.counts import Counts
from proseprint.scorers.base import Predict, Scores, Task, ThresholdScorer


@dataclass(frozen=True)
class Baseline(ThresholdScorer):
    needs_background = False
    is_sharded = False
    own_features = ()

    def fit(self, task: Task) -> Predict:
        return partial(
            _repeat_priors, (task.training.authors == task.targets[:, None]).mean(axis=1, dtype=np.float32)
        )


def _repeat_priors(priors: np.ndarray, counts: Counts) -> Scores:
    return Scores(np.broadcast_to(priors, (len(counts), len(priors))))
