"""The search for each account's candidates: the few other accounts that are worth scoring against it."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array
from threadpoolctl import threadpool_limits
lazy import faiss

from proseprint.parallel import thread_count, thread_map
from proseprint.scorers.profiles import Profiles, list_row_blocks

CANDIDATE_COUNT, RARE_WORD_CANDIDATES = 32, 12  # of each account, and those of them chosen by their rare words
MAX_EXACT_ACCOUNTS = 12_000  # among more, the index is faster
SUBVECTOR_LENGTH, CODE_BITS, TRAINING_ROWS, SHORTLIST_LENGTH = 4, 4, 1000, 64  # of the index


@threadpool_limits.wrap(limits=1, user_api="blas")
def find_candidates(profiles: Profiles, rare: csr_array, rows: np.ndarray, among: np.ndarray) -> np.ndarray:
    """Return a row of candidates from `among`, a contiguous range, for each of `rows`."""
    count = min(CANDIDATE_COUNT, len(among) - (among[0] in rows))
    search, by_term = make_search(profiles.discounted[among[0] : among[-1] + 1]), rare[among].T.tocsr()

    def search_block(block: slice) -> np.ndarray:
        own = rows[block]
        nearest, shared = search(profiles.common[own], min(count + 1, len(among))), rare[own] @ by_term
        candidates = np.empty((len(own), count), int)
        for index, (start, stop) in enumerate(pairwise(shared.indptr)):
            columns, products = shared.indices[start:stop], shared.data[start:stop]
            if (rest := len(columns) - RARE_WORD_CANDIDATES - (among[0] <= own[index] <= among[-1])) > 0:
                columns = columns[products > np.partition(products, rest - 1)[rest - 1]]
            distinct = dict.fromkeys(among[np.append(columns, nearest[index])].tolist())
            distinct.pop(own[index], None)
            candidates[index] = list(distinct)[:count]
        return candidates

    return np.vstack(thread_map(search_block, list_row_blocks(len(rows))))


def make_search(vectors: np.ndarray) -> Callable[[np.ndarray, int], np.ndarray]:
    """Return a function of queries and a count, which gives the `vectors` with the largest products, best first.

    Many vectors are product-quantized (Jégou et al. 2011), and only a shortlist is multiplied exactly. Graphs and
    inverted lists lose a quarter of the nearest twins or more, since profiles have no clusters to follow.
    """
    if len(vectors) <= MAX_EXACT_ACCOUNTS:
        return lambda queries, count: _rank_columns(queries @ vectors.T, count)
    width = vectors.shape[1] // SUBVECTOR_LENGTH * SUBVECTOR_LENGTH
    index = faiss.IndexPQFastScan(width, width // SUBVECTOR_LENGTH, CODE_BITS, faiss.METRIC_INNER_PRODUCT)
    faiss.omp_set_num_threads(thread_count())
    index.train(vectors[:: len(vectors) // TRAINING_ROWS, :width])
    for block in list_row_blocks(len(vectors)):
        index.add(vectors[block, :width])

    def search_index(queries: np.ndarray, count: int) -> np.ndarray:
        faiss.omp_set_num_threads(1)  # of the calling thread
        shortlists = index.search(queries[:, :width], SHORTLIST_LENGTH)[1]
        products = np.array([vectors[own] @ query for own, query in zip(shortlists, queries, strict=True)])
        return np.take_along_axis(shortlists, _rank_columns(products, count), axis=1)

    return search_index


def _rank_columns(scores: np.ndarray, count: int) -> np.ndarray:
    best = np.argpartition(scores, -count, axis=1)[:, -count:]
    return np.take_along_axis(best, np.argsort(-np.take_along_axis(scores, best, axis=1), axis=1), axis=1)
