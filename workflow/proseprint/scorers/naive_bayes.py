"""Naive Bayes with Witten-Bell smoothing, each target against the "average author" (Dreier 2009, III.C).

For a class with N tokens of T types, a term seen c times has the probability c / (N + T), and an unseen term
T / (N + T) / Z. The background's counts are the total less the target's, so the posts are summed only once.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from pydantic import PositiveFloat, PositiveInt
from scipy.sparse import csr_array

from proseprint.features.counts import Counts
from proseprint.features.weighting import Weighting, commonest
from proseprint.linear.lanes import LANES, zeros
from proseprint.linear.products import Rows, product
from proseprint.parallel import thread_map
from proseprint.scorers.base import Predict, Scores, Task, ThresholdScorer, batches


@dataclass(frozen=True)
class NaiveBayes(ThresholdScorer):
    unseen_terms: PositiveInt = 13_588_391  # Z: the thesis takes Google's count of distinct words
    background_scale: PositiveFloat = 1.0  # multiplies the background's counts, as V.B.1 proposes

    def fit(self, task: Task) -> Predict:
        counts, authors = task.training.counts, task.training.authors
        target, post = np.nonzero(task.targets[:, None] == authors)
        posts = np.bincount(target, minlength=len(task.targets))
        blocks = []
        for block, matrix in enumerate(counts.blocks):
            entries = np.ones(len(post), np.int32), (target.astype(np.int32), counts.rows[post].astype(np.int32))
            own = csr_array(entries, (len(task.targets), matrix.shape[0])) @ matrix
            blocks.append(_Block(own, counts.frequencies(block)[0], self))
        return FittedNaiveBayes(blocks, np.log(posts / (len(authors) - posts)))


@dataclass(frozen=True)
class FittedNaiveBayes:
    blocks: Sequence[_Block]
    prior_log_odds: np.ndarray

    def __call__(self, counts: Counts) -> Scores:
        pairs = zip(self.blocks, counts.blocks, strict=True)
        ratios = sum(block.log_ratios(Counts([matrix], counts.rows)) for block, matrix in pairs)
        return Scores(ratios + self.prior_log_odds.astype(np.float32))


class _Block:
    """One feature's model, from each target's counts (`own`) and the counts of all training posts."""

    def __init__(self, own: csr_array, total: np.ndarray, settings: NaiveBayes) -> None:
        self.own, self.total, self.scale = own, total, settings.background_scale
        owner = np.repeat(np.arange(own.shape[0]), np.diff(own.indptr))
        exclusive = np.bincount(owner[own.data == total[own.indices]], minlength=own.shape[0])
        tokens = own.sum(axis=1, dtype=np.int64)
        # Row 0 is the target and row 1 the background. A class with no text is given one type.
        types = np.maximum([np.diff(own.indptr), np.count_nonzero(total) - exclusive], 1)
        mass = np.log(np.array([tokens, self.scale * (total.sum() - tokens)]) + types)
        self.offset = mass[1] - mass[0]
        self.unseen = types / settings.unseen_terms  # the count that an unseen term is worth

    def log_ratios(self, counts: Counts) -> np.ndarray:
        """log P(post | target) - log P(post | background)"""
        # Weights are laid out only for the terms that training and these posts share: few of all word trigrams.
        terms = commonest(counts.frequencies(0)[1] * (self.total > 0))
        matrix = Weighting([terms]).apply(counts)
        rows, own, total = Rows.of(matrix), self.own[:, terms], self.total[terms]
        rarity = -np.log(self.scale * total, dtype=np.float32)[:, None]

        def score(batch: np.ndarray) -> np.ndarray:
            weights = zeros(len(terms))
            absent = np.resize(np.log(self.unseen[0, batch]) + self.offset[batch], LANES)
            np.add(rarity, absent.astype(np.float32), out=weights)
            for lane, target in enumerate(batch):
                span = slice(*own.indptr[target : target + 2])
                seen, count = own.indices[span], own.data[span]
                rest = np.where(total[seen] > count, self.scale * (total[seen] - count), self.unseen[1, target])
                weights[seen, lane] = np.log(count / rest) + self.offset[target]
            return product(rows, weights)[:, : len(batch)]

        ratios = np.hstack(thread_map(score, batches(np.arange(own.shape[0]))))
        novel = counts.lengths(0) - matrix.sum(axis=1)
        per_novel_term = np.log(self.unseen[0] / self.unseen[1]) + self.offset
        return ratios + np.outer(novel.astype(np.float32), per_novel_term.astype(np.float32))
