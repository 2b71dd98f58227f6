import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from invented import writings
from proseprint import InputError, compare
from proseprint.corpus.piles import Pile
from proseprint.corpus.reading import Reader
from proseprint.datasets.account_sampling import assign_accounts, sample_accounts

FIRST, SAME, OTHER = writings(70, 20), writings(70, 20, seed=1), writings(71, 20)


@pytest.mark.parametrize("method", ["fingerprint", "unmasking"])
def test_one_author_is_told_from_two(pile, method):
    one, two = (compare(FIRST, second, pile, method=method) for second in (SAME, OTHER))
    assert list(one) == ["score", "log10_lr", "same_author"]
    assert (one["same_author"].item(), two["same_author"].item()) == (True, False)
    assert sum(one.attrs["curve"]) < sum(two.attrs["curve"])


def test_the_sides_can_change_places(pile):
    assert compare(FIRST, OTHER[:5], pile).equals(compare(OTHER[:5], FIRST, pile))


def test_a_background_without_authors_serves(background):
    one, two = (compare(FIRST, second, background) for second in (SAME, OTHER))
    assert one["log10_lr"].item() > 0 > two["log10_lr"].item()
    assert "could not be checked" in " ".join(one.attrs["summary"])


def test_dates_that_cannot_be_read_are_named(pile):
    assert "'01/02/2004' is ambiguous" in " ".join(
        compare(FIRST, SAME, pile.assign(date="01/02/2004")).attrs["summary"]
    )


@pytest.mark.xfail(reason="the two invented writers get a log10 LR of 1.2")
def test_one_long_text_a_side_serves(pile):
    first, same, other = (" ".join(writings(author, 60, seed)) for author, seed in ((70, 0), (70, 1), (71, 0)))
    assert (
        compare([first], [same], pile)["log10_lr"].item() > 0 > compare([first], [other], pile)["log10_lr"].item()
    )


@pytest.mark.xfail(reason="the score rises by 0.4")
def test_a_word_that_only_the_two_sides_have_counts(pile):
    first, marked, unlike = (
        [f"{text} {word}" for text in side] for side, word in ((FIRST, "zyxw"), (OTHER, "zyxw"), (OTHER, "qjhf"))
    )
    assert compare(first, marked, pile)["score"].item() > compare(first, unlike, pile)["score"].item() + 0.5


def test_a_shared_footer_makes_no_author_and_is_shown(pile):
    answer = compare(*([f"{text} Sent from my Telephone" for text in side] for side in (FIRST, OTHER)), pile)
    assert answer["log10_lr"].item() < 0.5
    assert "does not suit this case" in answer.attrs["summary"][1]
    assert "Telephone" in answer.attrs["summary"][2]


def test_wrapping_and_curly_quotes_change_no_score(pile):
    straight = [[text.replace("a ", "a' ") for text in side] for side in (FIRST, OTHER)]
    typeset = ([text.replace("'", "’").replace("o ", "o\n") for text in side] for side in straight)
    assert compare(*typeset, pile)["score"].item() == pytest.approx(
        compare(*straight, pile)["score"].item(), abs=0.1
    )


def test_copies_are_no_evidence(pile):
    quoted = writings(72, 10)
    assert compare(FIRST + quoted, quoted + OTHER, pile).equals(compare(FIRST, OTHER, pile))
    with pytest.raises(InputError, match="also stands in the other"):
        compare(FIRST, FIRST, pile)


def test_the_authors_own_blog_is_left_out_of_the_background(pile):
    own = pd.DataFrame({"author": "them", "text": FIRST + writings(70, 20, seed=2)})
    assert compare(FIRST, SAME, pd.concat([pile, own])).equals(compare(FIRST, SAME, pile))
    assert compare(own[:20], SAME, pd.concat([pile, own[20:]])).equals(compare(FIRST, SAME, pile))


def test_a_large_background_is_sampled_by_author(monkeypatch, pile):
    monkeypatch.setattr("proseprint.corpus.posts.BATCH_POSTS", 30)
    streams = (Pile.of(posts, Reader(), "").stream("") for posts in (pile, pile[::-1]))
    samples = [sample_accounts(assign_accounts(batches, None), 5) for batches in streams]
    assert samples[0]["author"].value_counts().tolist() == [20] * 5
    assert set(samples[0]["text"]) == set(samples[1]["text"])


def test_an_inconclusive_answer_is_no_exclusion(pile):
    answers = pd.concat(compare(FIRST, writings(author, 4, words=16), pile) for author in range(71, 79))
    is_weak = answers["log10_lr"].abs() < 0.5
    assert is_weak.any()
    assert answers["same_author"].isna().equals(is_weak)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"method": "guess"}, "Unknown method"),
        ({"second": ["", " "]}, "Every post of second is empty"),
        ({"first": pd.DataFrame({"author": ["a", "b"], "text": ["x", "y"]})}, "2 authors"),
        ({"second": ["Thanks, see you."]}, "has 16 characters"),
        ({"second": ["Это совсем другое письмо. " * 9]}, "second is in CYRILLIC letters"),
        ({"first": [Path("a.txt")]}, "must be one path"),
        ({"background": None}, "needs a background: texts by other people.*20 writers"),
        ({"background": FIRST}, "nothing but short, empty or quoted posts, and posts by"),
    ],
)
def test_bad_input_is_named(pile, change, message):
    with pytest.raises(InputError, match=message):
        compare(**{"first": FIRST, "second": SAME, "background": pile} | change)


def test_the_command_prints_one_row_and_draws_the_curve(tmp_path, pile, open_page):
    pile.to_csv(tmp_path / "others.csv")
    (tmp_path / "<b>a.txt").write_text("<i> " + " ".join(FIRST))
    pd.DataFrame({"text": [" ".join(SAME)]}).to_json(tmp_path / "b.jsonl", orient="records", lines=True)
    command = "compare", "<b>a.txt", "b.jsonl", "--background", "others.csv", "--report", "page.html"
    done = subprocess.run(
        [sys.executable, "-m", "proseprint", *command], cwd=tmp_path, capture_output=True, text=True
    )
    header, row = done.stdout.splitlines()
    assert (header, row.split(",")[2]) == ("score,log10_lr,same_author", "True")
    assert "if one person wrote both as if two people wrote them" in done.stderr
    page = open_page(tmp_path / "page.html")
    assert "<b>a.txt" in page.inner_text("#inputs")
    assert page.eval_on_selector_all("img", "all => all.length == 2 && all.every(image => image.naturalWidth > 0)")
