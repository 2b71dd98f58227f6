import random
import textwrap
import time
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proseprint.preprocessing.canonical_text import canonicalize_text, fold_text, is_obfuscated

ENGLISH = 'A well-known cook--or so I hear - said: "it\'s a pre- and post-war dish..."\n\nSee -- a cup is -5 off.'
RUSSIAN = "А у нас во дворе растёт орех, а сор с крыльца мы не убираем."
GREEK = "Ο σκύλος και ο γάτος είναι στο σπίτι."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("‘it’s’ ‚a‛ ‹b› 5′ donʼt don´t", "'it's' 'a' 'b' 5' don't don't"),
        ("“a” „b‟ «c» 5″", '"a" "b" "c" 5"'),
        ("well…", "well..."),
        ("a—b a--b a–b a‑b a−b", "a-b a-b a-b a-b a-b"),
        ("a — b -- c – d - e", "a - b - c - d - e"),
        (" a\r\nb\tc  d\xa0e\u2009f\u2028g\u3000", "a b c d e f g"),
        ("\ufeffsyl\xadlable \u2066name\u2069 \u200b end\u200e", "syllable name end"),
        ("cafe\u0301 ﬁne Ｗｉｄｅ＂", 'café fine Wide"'),
        ("❤\ufe0f", "❤"),
        ("", ""),
    ],
)
def test_typography_is_normalized_and_not_flagged(text, expected):
    assert canonicalize_text(text) == expected
    assert not is_obfuscated(text)


def test_line_wrapping_does_not_change_the_result():
    results = {canonicalize_text(textwrap.fill(ENGLISH, width)) for width in range(10, 100)}
    assert results == {canonicalize_text(ENGLISH)}


@pytest.mark.parametrize(
    "text",
    [
        RUSSIAN,
        GREEK,
        "Я купил a copy of Linux, а он в XIX веке считал в Excelе и слал SMSки.",
        "The Russian word сор means litter, and а means but.",
        "TNFα rose with ΔT, ρ and 5 μM of dye (TдT)",
        "Işık ılık, Þórður á æði",
        "می\u200cروم क्\u200dष",
        "👩🏽\u200d🔬 👨\u200d👩\u200d👧",
    ],
)
def test_ordinary_text_is_unchanged(text):
    assert canonicalize_text(text) == text
    assert canonicalize_text(unicodedata.normalize("NFD", text)) == text
    assert not is_obfuscated(text)


@pytest.mark.parametrize(
    ("text", "letters", "substitutes"),
    [
        (ENGLISH, "aeo", "аео"),
        (ENGLISH, "aceiopsxyAIS", "асеіорѕхуАІЅ"),
        (ENGLISH, "aoA", "аοΑ"),
        ("a sea too", "aeo", "аео"),
        ("to go", "o", "ο"),
        ("a nice café, or кафе", "a", "а"),
        (RUSSIAN, "аеорсуА", "aeopcyA"),
        (GREEK, "οΟ", "oO"),
    ],
)
def test_confusable_letters_are_restored_and_flagged(text, letters, substitutes):
    obfuscated = text.translate(str.maketrans(letters, substitutes))
    assert canonicalize_text(obfuscated) == canonicalize_text(text)
    assert is_obfuscated(obfuscated)


@pytest.mark.parametrize("text", [ENGLISH, RUSSIAN])
@pytest.mark.parametrize("character", "\u200b\u200c\u200d\u2060\ufeff\u034f\U000e0041")
def test_invisible_characters_in_words_are_removed_and_flagged(text, character):
    assert canonicalize_text(character.join(text)) == canonicalize_text(text)
    assert is_obfuscated(character.join(text))


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.text() | st.text("aostаоѕжёοαλ  \n--—´″ŉ¨\u0301\u0323\u0345\u200b\u200c\u200d\ufe0fی👩"))
def test_canonicalization_is_idempotent(text):
    canonical = canonicalize_text(text)
    assert canonicalize_text(canonical) == canonical


@pytest.mark.parametrize("unit", ["- ", "\u200b", "\u200d", "\xad", "\u0301\u0323", "\u0301\u200d", "tо", "а "])
def test_repetitive_input_does_not_take_quadratic_time(unit):
    text = "nоte" + unit * 50_000
    start_time = time.process_time()
    canonicalize_text(text)
    is_obfuscated(text)
    assert time.process_time() - start_time < 3


@given(st.text(st.characters(max_codepoint=0x260), max_size=12))
def test_the_shortcuts_for_latin_text_change_nothing(text):
    # A last character outside those ranges, which neither function acts on, forces the general path.
    assert fold_text(f"{text}一") == fold_text(f"{text}x").removesuffix("x") + "一"
    assert is_obfuscated(text) == is_obfuscated(f"{text} 一")


def test_latin_text_gets_the_form_that_an_ignorable_character_forces_by_the_general_path():
    rng, alphabet = random.Random(0), [*map(chr, (*range(0x250), *range(0x2010, 0x2028))), *" -ae" * 30]
    for text in ("".join(rng.choices(alphabet, k=12)) for _ in range(3000)):
        assert canonicalize_text(text) == canonicalize_text(text + "\u200b")
