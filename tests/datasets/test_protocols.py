import datetime
from itertools import islice

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from proseprint.datasets import topics
from proseprint.datasets.folds import deal
from proseprint.datasets.frames import reasons_to_drop
from proseprint.datasets.java_random import digits
from proseprint.datasets.protocols import PROTOCOLS, split
from proseprint.errors import InputError


def posts(count=100, **columns):
    basics = {"id": range(count), "author": np.repeat(["a", "b"], count // 2), "group": None, "date": None}
    return pd.DataFrame({**basics, "text": [f"text {k}" for k in range(count)], **columns})


def test_the_stream_is_javas():
    assert list(islice(digits(1), 10)) == [5, 8, 7, 3, 4, 4, 4, 6, 8, 8]


def test_random_tests_a_fifth_of_each_author_and_follows_the_seed():
    first, again, other = (split(posts(), PROTOCOLS["random"], seed) for seed in (1, 1, 2))
    assert first[first["side"] == "test"]["author"].value_counts().tolist() == [10, 10]
    assert first.equals(again)
    assert not first.equals(other)


def test_each_dropped_post_has_its_reason():
    table = posts()
    table.loc[[0, 1, 2, 3, 99], "text"] = ["", "twice", "twice", "both", "both"]
    manifest = split(table, PROTOCOLS["random"], 1)
    dropped = manifest[manifest["side"] == "dropped"]["reason"]
    assert dropped.to_dict() == {0: "empty", 2: "repeat", 3: "shared", 99: "shared"}
    assert "dropped" not in set(split(table, PROTOCOLS["thesis"], 1)["side"])


def test_chronological_goes_by_date_or_else_by_position():
    falling = [datetime.date(2004, 12, 31) - datetime.timedelta(k) for k in range(100)]
    by_date = split(posts(date=falling), PROTOCOLS["chronological"], 0)
    by_position = split(posts(), PROTOCOLS["chronological"], 0)
    assert list(np.flatnonzero(by_date["side"] == "test")) == [*range(10), *range(50, 60)]
    assert list(np.flatnonzero(by_position["side"] == "test")) == [*range(40, 50), *range(90, 100)]


@pytest.mark.parametrize("protocol", ["random", "chronological"])
def test_no_group_straddles_a_split(protocol):
    manifest = split(posts(group=[f"g{k // 7}" for k in range(100)]), PROTOCOLS[protocol], 1)
    assert manifest.groupby("group")["side"].nunique().max() == 1


def test_an_author_with_one_group_is_split_into_blocks():
    manifest = split(posts(group=np.repeat(["x", "y"], 50)), PROTOCOLS["random"], 1)
    blocks = (manifest["side"] == "test").to_numpy().reshape(20, 5)
    assert sorted(blocks.sum(axis=1)) == [0] * 16 + [5] * 4


def test_too_few_posts_is_an_error():
    with pytest.raises(InputError, match="too few posts"):
        split(posts(2), PROTOCOLS["random"], 1)


@given(st.lists(st.integers(0, 3), min_size=1, max_size=60), st.integers(2, 5))
def test_folds_are_even_for_each_author(authors, count):
    authors = np.array(authors)
    folds = deal(authors, np.full(len(authors), -1), [1 / count] * count, 0)
    assert all(np.ptp(np.bincount(folds[authors == author], minlength=count)) <= 1 for author in set(authors))


def test_topical_tests_each_author_on_other_subjects(monkeypatch):
    monkeypatch.setattr(topics, "TOPICS", 10)
    monkeypatch.setattr(topics, "COMMON_WORDS", 5)
    monkeypatch.setattr(topics, "DIMENSIONS", 12)
    rng, subjects = np.random.default_rng(0), np.tile(np.arange(10), 20)
    texts = [" ".join(f"s{subject}w{word} a b c d e" for word in rng.integers(20, size=30)) for subject in subjects]
    manifest = split(posts(200, text=texts), PROTOCOLS["topical"], 1)
    assert manifest.groupby(["author", subjects])["side"].nunique().max() == 1
    assert manifest[manifest["side"] == "test"]["author"].value_counts().tolist() == [20, 20]


def test_topical_refuses_too_little_text():
    with pytest.raises(InputError, match="too little text"):
        split(posts(), PROTOCOLS["topical"], 1)


def test_a_copy_in_other_case_or_spacing_is_a_repeat():
    posts = pd.DataFrame({"author": list("aabb"), "text": ["One  post", "one post", "ONE POST ", "two"]})
    assert reasons_to_drop(posts).tolist() == ["shared", "shared", "shared", ""]
    assert reasons_to_drop(posts[:2]).tolist() == ["", "repeat"]
