import pytest
from hypothesis import given
from hypothesis import strategies as st

from proseprint.corpus.posts import Post, batched
from proseprint.corpus.screening import Screening, screen


def screened(texts, days=None, rules=None):
    days = days or [str(k) for k in range(len(texts))]
    posts = [Post(str(k), text, "a", day=day) for k, (text, day) in enumerate(zip(texts, days, strict=True))]
    return screen(batched(posts), rules or Screening()).iloc[0]


@pytest.mark.parametrize(
    ("texts", "category"),
    [
        (["hi ~Kim", "bye ~ Kim  "], "signed"),
        (["hi ~Kim", "bye"], "some_signed"),
        (["hi ~Kim", "bye ~kim"], "conflicted"),
        (["hi ~Kim", "bye -Kim"], "conflicted"),
        (["well-known", "hi ~Kim Lee", "hi ~Zoë"], "unsigned"),
    ],
)
def test_signature_categories(texts, category):
    assert screened(texts)["category"] == category


def test_a_day_is_a_run_of_equal_dates():
    blog = screened(["x"] * 5, ["mon", "mon", "tue", "mon", "mon"])
    assert (blog["days"], blog["max_posts_in_a_day"], blog["passed"]) == (3, 2, True)


def test_thresholds_come_from_the_rules():
    assert screened(["x"] * 3, ["mon"] * 3)["over_threshold"]
    assert not screened(["x"] * 3, ["mon"] * 3, Screening(max_mean_posts_per_day=3))["over_threshold"]


@given(st.lists(st.text("aé \n\t", max_size=12), min_size=1, max_size=5))
def test_words_are_counted_as_split_counts_them(texts):
    assert screened(texts)["words"] == sum(len(text.split()) for text in texts)
