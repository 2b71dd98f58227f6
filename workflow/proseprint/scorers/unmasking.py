"""Unmasking (Koppel and Schler 2004): how fast two texts become alike as their most telling words are removed.

One person's texts differ in a few words, which are soon gone. Two people's differ in many.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from proseprint.features.counting import Vocabulary
from proseprint.features.tokenisers import feature
from proseprint.features.tokens import MARKS, tokenise_texts
from proseprint.features.weighting import commonest
from proseprint.linear.descent import Examples
from proseprint.linear.lanes import zeros
from proseprint.linear.svm import fit_path
from proseprint.preprocessing.canonical_text import canonicalize_text

WORDS, FOLDS, ROUNDS, REMOVED = 250, 10, 10, 3  # the last for each side in each round
CHUNK_WORDS, MAX_CHUNKS = 500, 100  # chunks are shorter where a side could not fill each fold
C = 1.0
CHANCE = 0.5


class Curve(NamedTuple):
    """The accuracy in each round, and the words that were then removed: the first side's and the second's."""

    accuracy: np.ndarray
    removed: list[tuple[list[str], list[str]]]


def unmask(first: Sequence[str], second: Sequence[str]) -> Curve:
    vocabulary = Vocabulary(feature("word1", "fingerprint"))
    sides = (list(map(canonicalize_text, side)) for side in (first, second))
    streams = [tokenise_texts(side, vocabulary.feature, vocabulary.words, True)[0] - MARKS for side in sides]
    curve = Curve(np.full(ROUNDS, CHANCE), [])
    shorter = min(map(len, streams))
    if shorter < FOLDS:
        return curve
    count = int(np.clip(shorter // CHUNK_WORDS, FOLDS, MAX_CHUNKS))
    counts = np.vstack([_chunks(stream, count, shorter // count, vocabulary.words.size) for stream in streams])
    words = commonest(counts.sum(axis=0), limit=WORDS)
    points = counts[:, words] - counts[:, words].mean(axis=0)
    points /= points.std(axis=0).clip(min=1e-9) * np.sqrt(len(words))

    # Each fold removes words of its own, so it has a lane and a copy of the chunks. A last one sees all chunks.
    lanes = np.arange(FOLDS + 1)
    lane, side = lanes.repeat(2 * count), np.tile(np.repeat([1, -1], count), len(lanes))
    held = np.tile(np.arange(count) * FOLDS // count, 2 * len(lanes)) == lane
    labels, left = zeros(len(lane)), np.ones((len(lanes), len(words)), bool)
    labels[np.arange(len(lane)), lane] = side * ~held
    names = vocabulary.word_names().take(words).to_numpy(zero_copy_only=False)
    for number in range(min(ROUNDS, len(words) // (2 * REMOVED))):
        copies = csr_array((left[:, None] * points).reshape(len(lane), -1))
        fit = next(fit_path(Examples.of(copies), labels, [C], rounds=(8,)))
        curve.accuracy[number] = np.mean(np.sign(fit.scores[held, lane[held]] * side[held]) + 1) / 2
        weights = fit.weights.T[lanes]
        strongest = [
            np.argsort(np.where(left, sign * weights, np.inf), kind="stable")[:, :REMOVED] for sign in (-1, 1)
        ]
        np.put_along_axis(left, np.hstack(strongest), False, axis=1)
        curve.removed.append((list(names[strongest[0][-1]]), list(names[strongest[1][-1]])))
    return curve


def _chunks(stream: np.ndarray, count: int, size: int, width: int) -> np.ndarray:
    """The word counts of `count` evenly spaced runs of `size` words."""
    starts = np.arange(count) * len(stream) // count
    return np.array([np.bincount(stream[start : start + size], minlength=width) for start in starts], np.int32)
