"""Out-of-vocabulary (OOV) words, which show that query texts are on other subjects than the training texts."""

from dataclasses import dataclass

import numpy as np

from proseprint.features.counts import Counts

MAX_WORDS, MAX_EXCESS = 500, 3  # limits on the contribution of one text


@dataclass(frozen=True)
class WordCoverage:
    """The words of the training texts, and the OOV rate that more texts like them would have."""

    block: int  # of the counts, which holds the words
    is_seen: np.ndarray
    expected_rate: float

    @classmethod
    def fit(cls, counts: Counts, features: tuple[str, ...]) -> WordCoverage:
        """The expected rate is Good and Turing's: the share of the words that occur in a single text."""
        block = features.index("word1") if "word1" in features else 0
        occurrences, texts = counts.frequencies(block)
        return cls(block, texts > 0, (occurrences[texts == 1].sum() + 1) / (occurrences.sum() + 1))

    def count_oov_words(self, counts: Counts) -> np.ndarray:
        """Return (texts, 2): the observed and the expected number. Both are limited, so that no text dominates."""
        matrix, words = counts.blocks[self.block][counts.rows], counts.lengths(self.block)
        seen = matrix @ np.pad(self.is_seen, (0, matrix.shape[1] - len(self.is_seen))).astype(np.int32)
        expected = self.expected_rate * words
        observed = np.minimum(words - seen, MAX_EXCESS * (expected + 1))
        return np.column_stack([observed, expected]) / np.maximum(words / MAX_WORDS, 1)[:, None]
