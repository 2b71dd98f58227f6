import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proseprint.corpus.quotations import without_quotations
from proseprint.datasets.own_words import Borrowed, each_passage_once, without_shared_lines
from proseprint.features.word_runs import word_runs

LONG = "The ferry left at dawn, and nobody on the quay had thought to bring the mail bags down."
OWN = "Well I never heard of such a thing in all my years on this island, truly."
OTHER = "Somebody should write to the harbour master about it before the winter storms come."


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("abAB ,\n", max_size=60), max_size=4))
def test_runs_are_equal_just_where_their_words_are(texts):
    expected = []
    for row, text in enumerate(texts):
        words = list(re.finditer(r"\w+", text))
        for first, last in zip(words, words[7:], strict=False):
            key = tuple(re.findall(r"\w+", text[first.start() : last.end()].lower()))
            expected.append((key, row, first.start(), last.end()))
    runs = word_runs(texts)
    assert list(zip(*runs[1:], strict=True)) == [run[1:] for run in expected]
    keys = [run[0] for run in expected]
    assert len(set(zip(keys, runs.hashes, strict=True))) == len(set(keys)) == len(set(runs.hashes))


@pytest.mark.parametrize(
    ("text", "own"),
    [
        ("> theirs\n>> older\nmine", "mine"),
        ("mine\n&gt;theirs\n\nmore", "mine\n\nmore"),
        ("[QUOTE=ann]a [quote]b[/quote] c[/QUOTE] mine", "mine"),
        ('so<blockquote cite="x">theirs</blockquote>no', "so no"),
        (">_< oops\n>:( and 2 > 1", ">_< oops\n>:( and 2 > 1"),
        (">»Ja«\n>... so\nAB> theirs\nmine\n-- \nSent from my phone", "mine"),
        ("[quote] is a tag", "[quote] is a tag"),
    ],
)
def test_marked_quotations_go(text, own):
    assert without_quotations(text) == own


def test_a_passage_is_kept_once_unless_two_known_authors_have_it():
    texts = [LONG, f"{LONG.upper()} {OWN}", LONG + " Edit", f"{OTHER} Mine is this, and this too, and that.", OTHER]
    assert each_passage_once(texts[:3], np.zeros(3, int)).texts == [LONG, OWN, ""]
    assert each_passage_once(texts[:2], np.array([0, -1])).texts == [LONG, OWN]
    disputed = each_passage_once([OWN, *texts[3:], LONG], np.array([0, 0, 1, 1]))
    assert disputed.texts == [OWN, "Mine is this, and this too, and that.", "", LONG]


def test_an_author_of_nothing_but_copies_can_still_be_trained_on():
    assert each_passage_once([LONG, LONG, OWN], np.array([0, 1, 1])).texts == [LONG, "", OWN]


@pytest.mark.parametrize("quote", [LONG, "渡し船は夜明けに出たが桟橋の誰も郵便袋を下ろそうとは思わなかった"])
def test_a_pasted_known_passage_goes_with_its_quotation_marks(quote):
    borrowed = Borrowed(each_passage_once([quote], np.zeros(1, int)).runs)
    assert borrowed.own_words([f'You said: "{quote}" {OWN}', quote, OWN]) == [f"You said: {OWN}", "", OWN]


def test_a_set_phrase_within_a_text_stays():
    text = f"{OWN} And nobody on the quay had thought to bring, it seems, any sense. {OTHER}"
    assert Borrowed(each_passage_once([LONG], np.zeros(1, int)).runs).own_words([text]) == [text]


def test_a_piles_footer_goes_and_its_near_copies_stay_whole():
    footer, pile = "\nSent from the mobile app of the Island Forum, get yours today", [OWN, OTHER]
    pile = [*(text + footer for text in pile), LONG, LONG + " Edit"]
    assert Borrowed().in_pile(pile).own_words(pile) == [OWN, OTHER, LONG, LONG + " Edit"]


def test_a_short_line_goes_if_two_authors_have_it_unless_dates_show_the_first():
    texts = ["Hi,\nOne.\nSent by Postbox", "Hi,\nTwo.\nsent by postbox", "Three.\nYours, as ever", "Yours, as ever"]
    authors, undated, dates = np.array([0, 1, 0, 0]), np.full(4, "NaT", "M8[D]"), np.arange(4).astype("M8[D]")
    assert without_shared_lines(texts, authors, undated) == ["Hi,\nOne.", "Hi,\nTwo.", *texts[2:]]
    assert without_shared_lines(texts, authors, dates) == [texts[0], "Hi,\nTwo.", *texts[2:]]
    assert without_shared_lines(texts, 0 * authors, undated) == texts
    assert without_shared_lines(["so true\nmy friend"] * 2, np.arange(2), undated[:2]) == ["", ""]
    assert without_shared_lines([], authors[:0], dates[:0]) == []
