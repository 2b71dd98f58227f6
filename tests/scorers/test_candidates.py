"""The search for candidates, against a plain sort of all products."""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy.sparse import random_array

from proseprint.scorers import candidates
from proseprint.scorers.candidates import CANDIDATE_COUNT, RARE_WORD_CANDIDATES, find_candidates, make_search


@pytest.mark.parametrize(("account_count", "split"), [(2, 0), (13, 0), (33, 0), (90, 0), (90, 40), (90, 85)])
@pytest.mark.parametrize("density", [0.01, 0.3])
def test_candidates_are_the_nearest_by_rare_words_and_then_by_cosine(account_count, split, density):
    rng = np.random.default_rng(account_count)
    vectors = rng.normal(size=(account_count, 20))
    rare = random_array((account_count, 200), density=density, rng=rng, format="csr")
    rare.data[:] = rng.uniform(0.9, 1, rare.nnz)  # so that each account is its own nearest
    rows, among = np.arange(split or account_count), np.arange(split, account_count)
    found = find_candidates(SimpleNamespace(common=vectors, discounted=vectors), rare, rows, among)
    shared, products = (rare @ rare.T).toarray(), vectors @ vectors.T
    for row in rows:
        others = among[among != row]
        by_rare = [other for other in others[np.argsort(-shared[row, others])] if shared[row, other] > 0]
        ranked = [*by_rare[:RARE_WORD_CANDIDATES], *others[np.argsort(-products[row, others])]]
        assert set(found[row]) == set(list(dict.fromkeys(ranked))[:CANDIDATE_COUNT])


def test_the_index_finds_each_planted_twin_and_most_other_neighbors(monkeypatch):
    monkeypatch.setattr(candidates, "MAX_EXACT_ACCOUNTS", 0)
    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(1500, 402)).astype(np.float32)
    queries = 0.4 * vectors[:100] + rng.normal(size=(100, 402)).astype(np.float32)
    found, expected = make_search(vectors)(queries, 10), np.argsort(-queries @ vectors.T, axis=1)[:, :10]
    assert found[:, 0].tolist() == list(range(100))
    assert np.mean(list(map(np.isin, expected, found, strict=True))) > 0.8
