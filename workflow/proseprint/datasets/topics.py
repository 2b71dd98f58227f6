"""Finding topics: k-means on a latent semantic analysis of the words that are neither common nor personal."""

import warnings

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from proseprint.errors import InputError
from proseprint.features.counting import Vocabulary
from proseprint.features.tokenisers import feature
from proseprint.features.weighting import commonest

TOPICS, DIMENSIONS = 40, 100
COMMON_WORDS = 500  # mostly function words, which show style and not subject
SHARED_BY = 0.1  # of the authors. A word that fewer use would make a topic of one person's names and spellings
NO_TOPIC = TOPICS  # of a text with none of the remaining words


def find_topics(texts: pd.Series, authors: np.ndarray, seed: int) -> np.ndarray:
    """Number each text's topic. `authors` holds integer codes."""
    counts = Vocabulary(feature("word1", "thesis")).count(texts)
    users = (csr_array((np.ones(len(authors)), (authors, np.arange(len(authors))))) @ counts > 0).sum(axis=0)
    words = commonest(counts.sum(axis=0))[COMMON_WORDS:]
    counts = counts[:, words[users[words] >= max(SHARED_BY * len(set(authors)), 2)]]
    rows = np.flatnonzero(counts.sum(axis=1))
    if min(len(rows), counts.shape[1]) <= DIMENSIONS:
        raise InputError(
            f"too little text to find topics in. It takes over {DIMENSIONS} posts or groups, and as many shared "
            f"words beyond the {COMMON_WORDS} commonest."
        )
    weighted = TfidfTransformer(sublinear_tf=True).fit_transform(counts[rows])
    points = normalize(TruncatedSVD(DIMENSIONS, random_state=seed).fit_transform(weighted))
    topics = np.full(len(texts), NO_TOPIC)
    with warnings.catch_warnings(action="ignore"):  # that there are fewer distinct points than topics
        topics[rows] = KMeans(TOPICS, random_state=seed).fit_predict(points)
    return topics
