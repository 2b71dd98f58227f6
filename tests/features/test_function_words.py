import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from invented import writings
from proseprint.features.function_words import function_words_of, hide_content

ENGLISH = "The war was over, and I don't think that they will die for it."
GERMAN = "Die Katze war nicht da, aber sie hat es auch nicht gewollt."


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        (ENGLISH, "The x was over, and I don't x that they will x for it."),
        (GERMAN, "Die x war nicht da, aber sie hat es auch nicht x."),
        ("Я не знаю, что он там делал.", "Я не x, что он там x."),
        ("我的猫很好。", "我的x很x。"),
        ("We had 12 of THEM 🍕!\n\n  Yes...", "We had x of THEM x!\n\n  Yes..."),
    ],
)
def test_only_the_function_words_of_the_texts_own_language_stay(text, hidden):
    assert hide_content([text], function_words_of([text])) == [hidden]


def test_a_corpus_may_mix_languages_but_a_stray_text_adds_none():
    assert "war" in function_words_of([ENGLISH, GERMAN] * 20)
    assert "war" not in function_words_of([ENGLISH] * 40 + [GERMAN])


def test_a_language_without_a_list_keeps_no_word():
    assert function_words_of(writings(0, 20, syllables=["qx", "zw", "vq"])) == []


@given(st.lists(st.text("abAé1 ,\n'", max_size=30), max_size=5))
def test_hiding_is_as_a_regular_expression_does_it_and_can_be_repeated(texts):
    kept = ["a", "ab", "é"]
    expected = [re.sub(r"\w+", lambda word: word[0] if word[0].lower() in kept else "x", text) for text in texts]
    assert hide_content(texts, kept) == expected == hide_content(expected, kept)
