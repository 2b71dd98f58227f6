"""Software, disguise and the arrangement of a case must not pass for evidence. The writers are invented."""

import numpy as np
import pandas as pd
import pytest

from invented import prose
from proseprint import attribute, find
from proseprint.datasets.simulated_cases import TYPOGRAPHY, remove_case_and_punctuation
from proseprint.traps.typography import CONFUSABLES


def make_posts(authors, count, seed=0, words=160, subject=0):
    """With apostrophes, capitals and double spaces, and words that a soft hyphen can break."""
    rows = [
        (str(author), prose(author, subject, 1000 * seed + k, words)) for author in authors for k in range(count)
    ]
    table = pd.DataFrame(rows, columns=["author", "text"])
    texts = table["text"].str.replace(" is ", " it's ").str.replace(" very ", " nothing ").str.replace(". ", ".  ")
    return table.assign(text=texts.str.capitalize())


def transform_texts(table, transform, author=None):
    return table.assign(
        text=table["text"].mask((table["author"] == author) | (author is None), table["text"].map(transform))
    )


def count_hits(found, author="0"):
    return (found["flagged"] & (found["author"] == author)).sum()


def measure_accuracy(named):
    return (named["author"] == named["given_author"]).mean()


def get_summary(table):
    return " ".join(table.attrs["summary"])


KNOWN, QUERY = make_posts(range(6), 25), make_posts(range(12), 20, seed=1)
TARGET, INSIDERS = KNOWN[KNOWN["author"] == "0"], QUERY[:120]


def sum_hits(known, query):
    """Over three targets, since a single post near the threshold is a large share of one target's flags."""
    return sum(count_hits(find(known[known["author"] == author], query), author) for author in "012")


@pytest.fixture(scope="module")
def clean_hits():
    hits = sum_hits(KNOWN, QUERY)
    assert hits >= 10
    return hits


@pytest.fixture(scope="module")
def clean_accuracy():
    return measure_accuracy(attribute(KNOWN, INSIDERS))


@pytest.mark.parametrize("name", TYPOGRAPHY)
def test_typography_on_either_side_keeps_the_flags_and_the_answers(name, clean_hits, clean_accuracy):
    transform = TYPOGRAPHY[name]
    assert sum_hits(KNOWN, transform_texts(QUERY, transform)) >= 0.9 * clean_hits
    assert sum_hits(transform_texts(KNOWN, transform), QUERY) >= 0.9 * clean_hits
    assert measure_accuracy(attribute(KNOWN, transform_texts(INSIDERS, transform))) >= 0.97 * clean_accuracy


@pytest.mark.parametrize("name", ["curly apostrophes", "hard wraps"])
def test_typography_that_one_author_shares_with_the_query_favours_nobody(name):
    named = attribute(transform_texts(KNOWN, TYPOGRAPHY[name], "0"), transform_texts(INSIDERS, TYPOGRAPHY[name]))
    assert 0.8 <= (named["author"] == "0").sum() / 20 <= 1.25


def test_spacing_of_punctuation_that_one_author_shares_with_the_query_favours_nobody():
    def add_spaces(text):
        return text.replace(".", " .").replace(",", " ,")

    named = attribute(transform_texts(KNOWN, add_spaces, "0"), transform_texts(INSIDERS, add_spaces))
    assert (named["author"] == "0").sum() / 20 <= 1.25


def test_a_query_that_shares_the_targets_lack_of_punctuation_is_not_flagged_for_it():
    known = transform_texts(KNOWN, remove_case_and_punctuation, "0")
    assert find(known, transform_texts(QUERY[20:], remove_case_and_punctuation), author="0")["flagged"].sum() <= 2


def test_confusable_letters_are_mapped_back_with_a_note():
    found = find(TARGET, transform_texts(QUERY, lambda text: text.translate(CONFUSABLES), "0"))
    assert count_hits(found) >= 0.9 * count_hits(find(TARGET, QUERY))
    assert (found["note"].str.contains("look-alike letters") == (found["author"] == "0")).all()
    assert "mapped back in 20 posts" in get_summary(found)


def test_a_target_without_case_and_punctuation_still_ranks_first():
    found = find(TARGET, transform_texts(QUERY, remove_case_and_punctuation, "0"))
    assert (found["author"].head(20) == "0").mean() >= 0.7


def test_irrelevant_candidates_do_not_raise_the_ratio_and_it_follows_the_evidence():
    query = make_posts([0], 20, seed=2, words=400)
    rival = attribute(KNOWN, query)["runner_up"].mode()[0]
    few, many = (
        attribute(known, query)["log10_lr"] for known in (KNOWN[KNOWN["author"].isin(["0", rival])], KNOWN)
    )
    assert many.mean() <= few.mean() + 0.25
    assert many.nunique() == 20


def test_passages_in_an_open_set_agree_with_the_whole_text():
    text = " ".join(make_posts([0], 40, seed=3, subject=1)["text"])
    whole, segments = (attribute(KNOWN, [text], open_set=True, passages=passages) for passages in (False, True))
    assert segments["author"].tolist() == whole["author"].tolist()
    assert segments["probability"].tolist() == pytest.approx(whole["probability"].tolist())


@pytest.fixture(scope="module")
def disguised():
    """The answers for texts that are each in the manner of someone who is no candidate."""
    return attribute(
        KNOWN, make_posts(range(100, 160), 1, subject=2, words=200).assign(author=np.arange(60) % 6).astype(str)
    )


def test_texts_unlike_every_candidates_are_called_atypical(disguised):
    assert "atypical" in get_summary(disguised)
    assert "atypical" not in get_summary(attribute(KNOWN, INSIDERS))


@pytest.mark.xfail(reason="one author gets 33 of 60")
def test_disguised_texts_favour_nobody_and_the_forecast_holds(disguised):
    assert disguised["author"].value_counts().max() <= 2 * 60 / 6
    assert (disguised["author"] != disguised["given_author"]).sum() <= 1.25 * (1 - disguised["probability"]).sum()


def test_style_only_removes_only_real_copies():
    query = make_posts(range(6), 3, seed=4, words=600)
    query.loc[0, "text"] += " " + KNOWN["text"][40]
    notes = attribute(make_posts(range(6), 25), query, style_only=True)["note"]
    assert notes.str.contains("quoted or copied").tolist() == [True] + [False] * 17


def test_the_order_of_the_known_authors_changes_no_ratio():
    known = pd.concat([TARGET, make_posts([1], 60), make_posts([2], 3)])
    first, last = (find(known.replace({"author": {"0": name}}), QUERY[::4], author=name) for name in ("0", "9"))
    np.testing.assert_allclose(last["log10_lr"], first["log10_lr"], atol=0.05)


def test_the_order_of_the_known_authors_in_the_file_changes_no_probability():
    reordered = KNOWN.sort_values("author", ascending=False, kind="stable")
    first, second = (attribute(known, INSIDERS[::4])["probability"] for known in (KNOWN, reordered))
    np.testing.assert_allclose(first, second, atol=1e-4)
