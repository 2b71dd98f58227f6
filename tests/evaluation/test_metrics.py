import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn.metrics import average_precision_score, precision_recall_fscore_support

from proseprint.evaluation.assessment import assess
from proseprint.evaluation.metrics import Ranking, mean_interval
from proseprint.evaluation.outcome import Outcome
from proseprint.evaluation.profiles import profile_authors


@given(st.lists(st.tuples(st.integers(-3, 3), st.booleans()), min_size=1, max_size=30))
def test_average_precision_is_scikit_learns_even_with_ties(posts):
    scores, own = map(np.array, zip((0, True), *posts, strict=True))
    assert Ranking.of(scores, own).average_precision == pytest.approx(average_precision_score(own, scores))


def test_posts_read_per_find_is_the_cost_of_finding_half():
    own = np.array([0, 1, 0, 0, 0, 1, 0, 1, 0, 1], bool)
    assert Ranking.of(-np.arange(10), own).posts_read_per_find == pytest.approx(3)


def test_the_interval_is_near_the_normal_one():
    values = np.random.default_rng(0).normal(size=400)
    assert mean_interval(values) == pytest.approx((values.mean() - 0.098, values.mean() + 0.098), abs=0.015)


def test_authors_are_assessed_as_scikit_learn_does_and_only_if_tested():
    rng = np.random.default_rng(0)
    truth, scores = rng.choice(["a", "b", "outsider"], 50), rng.normal(size=(3, 50))
    manifest = pd.DataFrame({"author": truth, "side": "test", "round": 0, "characters": 80})
    table = pa.table(
        {"author": ["a", "b", "untested"], "view": [""] * 3, "train_posts": [5] * 3, "scores": list(scores)}
    )
    authors = assess(Outcome.of(manifest, table), "find")["author_scores"]
    assert list(authors["author"]) == ["a", "b"]
    for row, flagged in zip(authors.itertuples(), scores[:2] > 0, strict=True):
        expected = precision_recall_fscore_support(truth == row.author, flagged, average="binary")[:3]
        assert (row.precision, row.recall, row.f_score) == pytest.approx(expected)


def test_a_profile_has_length_richness_and_the_overused_word():
    words = csr_array(np.array([[500, 500, 0]] * 4 + [[5, 0, 5]] * 4))
    profiles = profile_authors(words, pa.array(["the", "tat", "that"]), pd.Series(["a"] * 4 + ["b"] * 4))
    assert profiles["distinctive_terms"].tolist() == ["tat", "that"]
    assert profiles["median_words"].tolist() == [1000, 10]
    assert profiles["distinct_per_1000_words"].tolist() == pytest.approx([2, np.nan], nan_ok=True)
