from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from invented import corpus
from proseprint.features.counting import Vocabulary
from proseprint.features.counts import Counts
from proseprint.features.tokenisers import feature
from proseprint.scorers.base import Sample, Task
from proseprint.scorers.language import Katz, KneserNey, WittenBell, orders

LETTERS = 4
TRIGRAMS = np.random.default_rng(0).permutation(list(product(range(LETTERS), repeat=3)))
COUNTS = st.lists(st.sampled_from([0, 0, 0, 1, 1, 2, 3, 9]), min_size=len(TRIGRAMS), max_size=len(TRIGRAMS))


def fast(model, counts):
    return model.probabilities(np.array(counts), orders(TRIGRAMS), 1 / LETTERS)


def kneser_ney(counts, gram):
    """Chen and Goodman's recursion, on a dictionary of the seen n-grams."""
    if not gram:
        return 1 / LETTERS
    lower = kneser_ney(Counter(seen[1:] for seen in counts), gram[1:])
    once, twice = (list(counts.values()).count(r) + 1 for r in (1, 2))
    discount, alike = once / (once + 2 * twice), [c for seen, c in counts.items() if seen[:-1] == gram[:-1]]
    return (max(counts.get(gram, 0) - discount, 0) + discount * len(alike) * lower) / sum(alike) if alike else lower


def witten_bell(counts, gram):
    if not gram:
        return 1 / LETTERS
    ends = Counter(seen[1:] for seen in Counter(counts).elements())
    lower, alike = witten_bell(ends, gram[1:]), [c for seen, c in counts.items() if seen[:-1] == gram[:-1]]
    return (counts.get(gram, 0) + len(alike) * lower) / (sum(alike) + len(alike)) if alike else lower


@pytest.mark.parametrize(("model", "obvious"), [(KneserNey(), kneser_ney), (WittenBell(), witten_bell)])
@given(counts=COUNTS)
def test_interpolation_matches_the_recursion(model, obvious, counts):
    grams = list(map(tuple, TRIGRAMS))
    seen = {gram: count for gram, count in zip(grams, counts, strict=True) if count}
    np.testing.assert_allclose(fast(model, counts), [obvious(seen, gram) for gram in grams])


@pytest.mark.parametrize("model", [Katz(), KneserNey(), WittenBell()])
@given(counts=COUNTS)
def test_each_context_has_a_distribution(model, counts):
    counts = np.array(counts) * (TRIGRAMS[:, 2] > 0)  # as in real use, some token is never seen
    probabilities = fast(model, counts)
    assert probabilities.min() > 0
    np.testing.assert_allclose(np.bincount(TRIGRAMS[:, :2] @ [LETTERS, 1], probabilities), 1)


def test_katz_discounts_rare_counts_by_good_turing_and_leaves_the_rest():
    types = {1: 600, 2: 150, 3: 60, 4: 30, 5: 16, 6: 10}
    counts = np.repeat([0, *types], [50, *types.values()])
    estimated = (
        Katz().probabilities(counts, orders(np.arange(len(counts))[:, None]), 1 / len(counts)) * counts.sum()
    )
    common = 6 * types[6] / types[1]
    for r in range(1, 6):
        ratio = (r + 1) * types[r + 1] / types[r] / r
        assert estimated[counts == r] == pytest.approx(r * (ratio - common) / (1 - common))
    assert estimated[counts == 6] == pytest.approx(6)
    assert estimated[counts == 0].sum() == pytest.approx(types[1])


@pytest.mark.parametrize("model", [Katz(), KneserNey(), WittenBell()])
def test_a_post_is_scored_alike_whatever_else_was_counted(model):
    texts, authors = corpus(3, 30)
    training = np.flatnonzero(np.arange(90) % 3)

    def scores(more):
        vocabulary = Vocabulary(feature("char4", "thesis"))
        counts = Counts.of(vocabulary.count(texts + more)[:, :-1])
        posts = Sample(counts.take(training), authors[training], np.full(60, -1))
        task = Task(posts, np.arange(3), tokens=[vocabulary.grams.pool.reshape(-1, 4)])
        return model.fit(task)(counts.take(np.arange(0, 90, 3))).values

    np.testing.assert_allclose(scores([]), scores(["Zwölf fremde Zeichen!"]), atol=1e-3)
    assert np.mean(scores([]).argmax(axis=1) == authors[::3]) > 0.9
