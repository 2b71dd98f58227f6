"""What might make an author stand out: post length, vocabulary and favourite words (Dreier 2009, IV.B.4)."""

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.sparse import csr_array
from scipy.special import gammaln

from proseprint.features.distinctive_terms import distinctive_terms

SAMPLE_WORDS = 1000
TELLING_TERMS = 6


def profile_authors(words: csr_array, terms: pa.Array, authors: pd.Series) -> pd.DataFrame:
    """One row an author, from a matrix of word counts with one row a post."""
    lengths, groups = words.sum(axis=1), authors.groupby(authors).indices
    telling = distinctive_terms(words, list(groups.values()), TELLING_TERMS)
    profiles = []
    for (author, rows), best in zip(groups.items(), telling, strict=True):
        own = words[rows]
        profiles.append(
            {
                "author": author,
                "median_words": np.median(lengths[rows]),
                "distinct_per_1000_words": _richness(np.bincount(pd.factorize(own.indices)[0], own.data)),
                "distinctive_terms": ", ".join(terms.take(best).to_pylist()),
            }
        )
    return pd.DataFrame(profiles)


def _richness(counts: np.ndarray) -> float:
    """The distinct words to expect among SAMPLE_WORDS drawn without replacement, whatever the text's length."""
    total = counts.sum()
    if total < SAMPLE_WORDS:
        return np.nan

    def log_draws(pool: np.ndarray) -> np.ndarray:
        return gammaln(pool + 1) - gammaln(np.maximum(pool - SAMPLE_WORDS + 1, 0))

    return float((1 - np.exp(log_draws(total - counts) - log_draws(total))).sum())
