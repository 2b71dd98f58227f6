"""The rules by which each method cuts a text into characters or words."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from proseprint.errors import InputError

FEATURE_NAME = re.compile(r"(char|word|shape|edge)([1-9][0-9]?)")
EDGE = 20  # characters at each end of a post


class Role(IntEnum):
    """What a character is to a word tokeniser."""

    SPACE = 0  # ends a word
    IGNORED = 1  # left out, without ending a word
    LETTER = 2  # a run of these is a word
    SINGLE = 3  # a word by itself
    MARK = 4  # a run of these is a word too


@dataclass(frozen=True)
class Feature:
    """N-grams of words if there is a `role` for each character, or else of characters.

    `prepare` rewrites each text first, and `recode` then each character. With `marked`, a start and an end token
    stand around each text.
    """

    n: int
    role: Callable[[str], Role] | None = None
    prepare: Callable[[str], str] | None = str.lower
    recode: Callable[[str], int] | None = None
    marked: bool = False


def _is_letter(character: str) -> bool:
    # Combining marks count, or words in Hindi and Arabic would fall apart.
    return unicodedata.category(character)[0] in "LMN"


def _thesis_role(character: str) -> Role:
    if _is_letter(character):
        return Role.LETTER
    return Role.SPACE if character.isspace() else Role.IGNORED


def _thesis(unit: str, n: int) -> Feature:
    """Dreier 2009, III.B: lower case, punctuation deleted from words, and marks for n >= 2."""
    return Feature(n, _thesis_role if unit == "word" else None, marked=n >= 2)


def _pan_word_role(character: str) -> Role:
    return Role.LETTER if _is_letter(character) or character == "_" else Role.SPACE


def _pan_ngram_role(character: str) -> Role:
    return Role.SINGLE if character in ".,:;?!" else _pan_word_role(character)


def _pan(unit: str, n: int) -> Feature:
    """Mikros and Perifanos 2011, section 2: lower case, and in longer n-grams each punctuation mark is a word."""
    return Feature(n, None if unit == "char" else _pan_word_role if n == 1 else _pan_ngram_role)


def fingerprint_role(character: str) -> Role:
    if character.isspace():
        return Role.SINGLE if character == "\n" else Role.SPACE
    if unicodedata.east_asian_width(character) == "W" and not "가" <= character <= "힣":
        return Role.SINGLE  # Chinese, Japanese and emoji have no spaces to go by; Korean has
    return Role.LETTER if _is_letter(character) else Role.MARK


def _fingerprint(unit: str, n: int) -> Feature:
    """Case is kept, and a line break or a run of punctuation is a word."""
    return Feature(n, fingerprint_role if unit == "word" else None, prepare=None, marked=n >= 2)


def _grammar(unit: str, n: int) -> Feature:
    """For a language model of words and punctuation: lower case, and marks at every n."""
    return Feature(n, fingerprint_role if unit == "word" else None, marked=True)


def _shape(character: str) -> int:
    """A for a capital, a for any other letter and 0 for a digit, which leaves layout and punctuation."""
    if not _is_letter(character):
        return ord(character)
    return ord("0" if character.isnumeric() else "A" if character.isupper() else "a")


def _edges(text: str) -> str:
    """Where greetings and farewells stand."""
    return f"{text[:EDGE]}\0{text[-EDGE:]}"


@dataclass(frozen=True)
class Tokeniser:
    """`feature("char", 3)` gives the method's char3, and `all` names the features that it uses."""

    feature: Callable[[str, int], Feature]
    all: tuple[str, ...]
    is_canonical: bool = False  # whether texts are put in canonical form first. The papers' methods do not


TOKENISERS = {
    "thesis": Tokeniser(_thesis, ("char2", "char3", "char4", "word1", "word2", "word3")),
    "pan": Tokeniser(_pan, ("char2", "char3", "word1", "word2", "word3")),
    "fingerprint": Tokeniser(_fingerprint, ("char2", "char3", "char4", "word1", "word2"), is_canonical=True),
    "grammar": Tokeniser(_grammar, ("word1", "word2", "word3"), is_canonical=True),
}


def feature(name: str, tokeniser: str) -> Feature:
    """The feature that a name such as `char3` stands for."""
    if not (match := FEATURE_NAME.fullmatch(name)):
        raise InputError(f"Unknown feature {name!r}. Name features like char3, word1, char3+word1 or all.")
    unit, n = match[1], int(match[2])
    if unit == "shape":
        return Feature(n, prepare=None, recode=_shape, marked=True)
    if unit == "edge":
        return Feature(n, prepare=_edges, marked=True)
    return TOKENISERS[tokeniser].feature(unit, n)


def parts(name: str, tokeniser: str) -> dict[str, Feature]:
    """The single features of a name such as `char3+word1` or `all`."""
    return {part: feature(part, tokeniser) for part in split_feature_name(name, tokeniser)}


def split_feature_name(name: str, tokeniser: str) -> Sequence[str]:
    return TOKENISERS[tokeniser].all if name == "all" else name.split("+")
