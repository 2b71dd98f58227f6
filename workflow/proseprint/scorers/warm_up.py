"""Run as a program, it fits a tiny model. That caches the kernels that a command needs after counting, in order."""

import numpy as np
from scipy.sparse import csc_array, csr_array

from proseprint.features.counts import Counts
from proseprint.linear.gram import gram
from proseprint.linear.models import LinearModels
from proseprint.scorers.base import Contrasts
from proseprint.scorers.fingerprint import Fingerprint, FittedView

if __name__ == "__main__":
    scorer, counts = Fingerprint({"char3": 1}), Counts.of(csr_array(np.array([[1, 2], [2, 1]], np.int32)))
    blocks, weighting, matrix = scorer.prepare_view("all_terms", counts)
    gram(matrix)
    FittedView(blocks, weighting, LinearModels(matrix, csc_array(np.ones((2, 1))))).score_counts(counts)
    scorer.trainer(counts, counts)(Contrasts(1, lambda _: np.array([1, -1]), 1))
