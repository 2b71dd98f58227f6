import re
import unicodedata

import numpy as np
import pandas as pd
import pytest

from invented import writings
from proseprint import InputError, find
from proseprint.datasets import backgrounds
from proseprint.training import cohort


def said(table):
    return " ".join(table.attrs["summary"])


@pytest.mark.parametrize("clean", [True, False])
def test_the_authors_posts_come_first_and_are_flagged(known, pile, background, clean):
    found = find(known, pile, background if clean else None)
    assert list(found)[:4] == ["id", "score", "log10_lr", "flagged"]
    assert found["score"].is_monotonic_decreasing
    assert (found["author"].head(20) == "0").sum() >= 17
    assert (found["flagged"] & (found["author"] != "0")).sum() <= 6
    assert "in 10 of their posts would be flagged here" in said(found)
    assert "false lead" in said(found)


@pytest.mark.parametrize("clean", [True, False])
@pytest.mark.xfail(reason="7 posts of the author are missed")
def test_the_flags_have_few_errors_of_either_kind(known, pile, background, clean):
    found = find(known, pile, background if clean else None)
    assert (found["flagged"] != (found["author"] == "0")).sum() <= 6


@pytest.mark.parametrize("clean", [True, False])
def test_an_absent_author_gets_nothing_flagged(known, pile, background, clean):
    assert not find(known, pile[pile["author"] != "0"], background if clean else None)["flagged"].any()


@pytest.mark.parametrize("seed", range(3))
def test_two_known_groups_and_a_small_pile_flag_few_when_the_author_is_absent(seed):
    weak = pd.DataFrame({"text": writings(0, 24, seed, words=5), "group": ["a", "b"] * 12})
    strangers = [text for author in range(1, 13) for text in writings(author, 5, seed, words=5)]
    assert find(weak, strangers)["flagged"].sum() <= 6


def test_a_pile_that_is_a_third_the_targets_does_not_spoil_the_search(known, pile):
    crowded = pd.concat([pile, pd.DataFrame({"author": "0", "text": writings(0, 170, seed=9)})])
    found = find(known, crowded)
    assert (found["author"].head(190) == "0").mean() > 0.93
    assert found["flagged"][found["author"] == "0"].mean() > 0.75


def test_posts_outside_the_cohort_are_scored_like_those_in_it(known, pile, monkeypatch):
    whole = find(known, pile).set_index("id")
    monkeypatch.setattr(cohort, "MAX_QUERY_POSTS", 200)
    sampled = find(known, pile).set_index("id")
    assert sampled["score"].corr(whole["score"]) > 0.9
    assert (sampled["author"].head(20) == "0").sum() >= 17


def test_presence_is_answered_apart_from_the_false_leads_if_present(known, pile):
    present, absent = find(known, pile, top=100), find(known, pile[pile["author"] != "0"], top=100)
    assert absent.attrs["presence"] < 0.5 < present.attrs["presence"]
    assert present["probability"].tolist() == pytest.approx(
        present.attrs["presence"] * present["probability_if_present"]
    )
    forecast = int(re.search(r"about (\d+) false leads among the first 100", said(present))[1])
    assert 1 / 1.5 <= (present["author"] != "0").sum() / forecast <= 1.5


def test_a_prior_changes_no_ratio(known, pile):
    estimated, given = find(known, pile), find(known, pile, prior=0.3)
    assert given["log10_lr"].equals(estimated["log10_lr"])
    assert given.attrs["presence"] == 1


def test_order_ids_authors_threads_and_batches_change_no_score(known, pile, monkeypatch):
    monkeypatch.setattr(backgrounds, "SAMPLE_POSTS", 200)
    first = find(known, pile).set_index("id")["score"]
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    monkeypatch.setattr("proseprint.corpus.posts.BATCH_POSTS", 77)
    second = find(known, pile.assign(id=pile["id"] + "x", author="nobody")[::-1]).set_index("id")["score"]
    np.testing.assert_allclose(second[first.index + "x"], first, atol=1e-3)


def test_empty_posts_and_copies_stay_in_the_list_unscored(known, pile, background):
    extra = pd.DataFrame({"id": ["blank", "copy"], "text": [" \n", f"  {known[3].upper()}"]})
    found = find(known, pd.concat([extra, pile]), background).set_index("id")
    assert found["note"].tail(2).to_dict() == {"blank": "empty", "copy": "copy of the known post 4"}
    assert found.tail(2)["score"].isna().all()
    assert not found.tail(2)["flagged"].any()


def test_unicode_forms_and_line_ends_change_no_score(known, pile, background):
    def save(texts, form, line_end):
        return [
            "\ufeff" * (form == "NFD")
            + unicodedata.normalize(form, t.replace("e", "é").replace("a ", f"a{line_end}"))
            for t in texts
        ]

    plain, other = (
        find(*(save(t, *way) for t in (known, pile["text"], background)))
        for way in (("NFC", "\n"), ("NFD", "\r\n"))
    )
    assert plain.equals(other)


def test_one_long_known_text_works_and_is_pointed_out(known, pile):
    found = find([" ".join(known)], pile)
    assert (found["author"].head(20) == "0").sum() >= 12
    assert "single text or group" in said(found)


@pytest.mark.parametrize("count", [1, 5])
def test_a_small_sample_is_ranked_and_called_small(known, pile, count):
    found = find(known[:count], pile)
    assert found["score"].notna().all()
    assert found.index[found["author"] == "0"].to_numpy().mean() < len(pile) / 3
    assert "too small" in said(found)


def test_identical_texts_give_no_nan(known):
    found = find(known, ["ba ba ba"] * 9, ["di di"] * 9)
    assert found["score"].nunique() == 1
    assert np.isfinite(found[["score", "log10_lr"]]).all(axis=None)


def test_prior_and_top_tune_the_list(known, pile, background):
    few, many = (find(known, pile, background, prior=prior)["flagged"].sum() for prior in (1e-9, 0.9))
    assert few == 0 < 20 < many
    assert len(find(known, pile, background, top=7)) == 7


def test_accounts_are_ranked_by_their_pooled_evidence(known, pile):
    accounts = find(known, pile.rename(columns={"author": "User"}), by="user")
    assert accounts["id"][accounts["flagged"]].tolist() == [accounts["id"][0]] == ["0"]
    assert accounts["posts"].tolist() == [20] * 20


def test_among_several_known_authors_one_must_be_named(several, pile):
    assert (find(several, pile, author="3")["author"].head(20) == "3").sum() >= 16
    with pytest.raises(InputError, match=r"by 0, 1, 2, 3, 4\. Say whom to find with --author"):
        find(several, pile)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"posts": []}, "posts holds no posts"),
        ({"known": ["", " "]}, "Every post of known is empty"),
        ({"posts": ["one post"]}, "--background"),
        ({"prior": 5}, "between 0 and 1"),
        ({"by": "site"}, "value in 'site' to pool by"),
        ({"columns": {"group": "thraed"}}, "No table has the column 'thraed'"),
    ],
)
def test_what_is_missing_is_named(known, pile, change, message):
    with pytest.raises(InputError, match=message):
        find(**{"known": known, "posts": pile} | change)


@pytest.mark.parametrize("transform", [str.upper, str.title, lambda text: f"{text.upper()} SO TRUE"])
def test_reposts_in_another_case_leave_the_originals_on_top(known, pile, transform):
    originals = pile[pile["author"] == "0"]
    reposts = originals.assign(id=originals["id"] + " again", author="x", text=originals["text"].map(transform))
    found = find(known, pd.concat([pile, reposts]))
    assert (found[found["author"] != "x"]["author"].head(20) == "0").sum() >= 17


def test_the_earlier_of_two_known_copies_is_trained_on_in_any_row_order(known, pile):
    originals = pd.DataFrame({"text": known, "date": "2020-01-01"})
    copies = pd.DataFrame({"text": originals["text"].str.upper(), "date": "2021-01-01"})
    expected, found = (find(own, pile)["score"] for own in (originals, pd.concat([copies, originals])))
    np.testing.assert_allclose(found, expected, atol=1e-4)
