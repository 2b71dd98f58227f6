import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.preprocessing import normalize

from invented import samples, writings
from proseprint.features.counting import Vocabulary
from proseprint.features.counts import Counts
from proseprint.features.standardised import Standardised
from proseprint.features.tf_idf import TfIdf, evenness
from proseprint.features.tokenisers import feature


@pytest.mark.parametrize("power", [0.25, 0.5])
def test_all_terms_get_scikit_learns_idf_and_unseen_ones_count_in_the_length(power):
    training, test = samples(3, 12, ["word2"])
    weighting, matrix = TfIdf.of_all_terms(training.counts, [1], 10**6, power), training.counts.blocks[0]
    idf = TfidfTransformer().fit(matrix[training.counts.rows]).idf_
    counts, seen = matrix[test.counts.rows].toarray(), np.isin(np.arange(matrix.shape[1]), weighting.terms[0])
    expected = normalize(counts ** np.where(seen, power, 0.5) * idf)[:, weighting.terms[0]]
    ours = weighting.apply(test.counts).toarray()
    np.testing.assert_allclose(ours[:, :-1], np.sqrt(5) * expected, rtol=1e-5)
    assert (ours[:, -1] == 1).all()


def test_evenness_is_one_for_a_term_that_falls_at_random_and_low_for_a_burst():
    rng = np.random.default_rng(0)
    lengths = rng.integers(20, 2000, 3000)
    counts = np.array([rng.binomial(lengths, 0.001), rng.binomial(lengths, 0.1 * (np.arange(3000) < 30))])
    assert evenness(counts.sum(axis=1), (counts > 0).sum(axis=1), lengths) == pytest.approx([1, 0], abs=0.04)


def test_the_even_view_discounts_a_subjects_word_beside_a_habit_in_as_many_posts():
    texts = [text + (" habit", " subject" * 6, "", "")[k % 4] for k, text in enumerate(writings(0, 80))]
    vocabulary = Vocabulary(feature("word1", "fingerprint"))
    weighting = TfIdf.of_even_terms(Counts.of(vocabulary.count(texts)), [1], 10**6, 2)
    weights = dict(
        zip(vocabulary.terms().take(weighting.terms[0]).to_pylist(), weighting.term_weights, strict=True)
    )
    assert weights["subject"] < weights["habit"] / 5


def test_standardised_rows_are_dense_z_scores_but_for_the_means_of_rare_terms():
    training, test = samples(3, 12, ["char2", "word1"])
    weighting = Standardised.of(training.counts, [1, 1], 60, 0)
    ours, start = weighting.apply(test.counts).toarray(), 0
    assert 0 < weighting.centred.sum() < ours.shape[1] - 1
    for matrix, terms, centred in zip(training.counts.blocks, weighting.terms, weighting.centred, strict=True):
        known, asked = (
            np.sqrt(normalize(matrix[s.counts.rows].toarray(), "l1"))[:, terms] for s in (training, test)
        )
        spreads = np.vstack([known, np.zeros(len(terms))]).std(axis=0)
        z = (asked - known.mean(axis=0)) / spreads
        left_in = known.mean(axis=0) / spreads * (np.arange(len(terms)) >= centred)
        expected = np.sqrt(5 / 2) * (z + left_in) / np.linalg.norm(z, axis=1, keepdims=True)
        np.testing.assert_allclose(ours[:, start : start + len(terms)], expected, atol=1e-4)
        start += len(terms)
