"""Texts with their content words hidden. The folder of this name lists each language's function words."""

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numba import uint64
from scipy.sparse import csr_array

from proseprint.compiled import kernel
from proseprint.features.counting import Vocabulary, chunks
from proseprint.features.interner import Interner
from proseprint.features.tokenisers import Feature, Role, fingerprint_role
from proseprint.features.tokens import code_points, map_characters
from proseprint.preprocessing.canonical_text import canonicalize_text

PLACEHOLDER = ord("x")
SAMPLED_TEXTS = 300
LEAST_TEXTS = 0.1  # the share of the texts that must be in a language
LEAST_WORDS = 0.15  # the share of a text's words that its language's list must hold. Running text has twice that


@cache
def _lists() -> dict[str, frozenset[str]]:
    files = sorted(Path(__file__).with_suffix("").glob("*.txt"))
    return {file.stem: frozenset(file.read_text("utf-8").split()) for file in files}


def _role(character: str) -> Role:
    """A picture can show a subject, so it is a word. Punctuation and white space are never hidden."""
    category = unicodedata.category(character)
    if category == "So":
        return Role.SINGLE
    return fingerprint_role(character) if category[0] in "LMN" else Role.SPACE


def _lower(character: str) -> int:
    return ord(character.lower()[0])


def function_words_of(texts: Sequence[str]) -> list[str]:
    """Those of the texts' main languages, and none if they have no list.

    The lists cannot just be joined, since `die`, `war` and `hat` are function words in German and not in English.
    """
    vocabulary = Vocabulary(Feature(1, _role, prepare=None, recode=_lower))
    counts = vocabulary.count(map(canonicalize_text, texts[:: len(texts) // SAMPLED_TEXTS + 1]))
    terms, lists = [*vocabulary.terms().to_pylist(), ""], list(_lists().values())
    hits = (counts @ csr_array([[term in words for words in lists] for term in terms], dtype=np.int32)).toarray()
    recognised = hits.max(axis=1) > LEAST_WORDS * counts.sum(axis=1)
    votes = np.bincount(hits.argmax(axis=1)[recognised], minlength=len(lists))
    chosen = np.flatnonzero(votes >= LEAST_TEXTS * len(hits))
    return sorted({word for language in chosen for word in lists[language]})


def hide_content(texts: Iterable[str], function_words: Sequence[str]) -> list[str]:
    """Every other word, and every number, becomes `x`. Nothing of it remains, not even its length or case."""
    kept, bounds = Interner(8), np.cumsum([0, *map(len, function_words)])
    kept.number(code_points("".join(function_words)), bounds[:-1], bounds[1:], grow=True)
    hidden: list[str] = []
    for chunk in filter(None, chunks(texts)):
        characters = code_points("\0".join(text.replace("\0", "") for text in chunk))
        starts, stops = _word_spans(map_characters(characters, _role))
        content = kept.number(map_characters(characters, _lower), starts, stops, grow=False) == kept.size
        hidden += (
            _replace(characters, starts[content], stops[content])
            .tobytes()
            .decode("utf-32-le", "replace")
            .split("\0")
        )
    return hidden


@kernel
def _word_spans(roles: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    starts, stops = np.empty(len(roles) + 1, np.int64), np.empty(len(roles) + 1, np.int64)
    begun = ended = 0
    previous = Role.SPACE.value
    for index in range(len(roles)):
        role = int(np.int64(roles[index]))
        boundary = (role != previous) | (role == Role.SINGLE.value)
        starts[uint64(begun)] = stops[uint64(ended)] = index
        begun += boundary & (role != Role.SPACE.value)
        ended += boundary & (previous != Role.SPACE.value)
        previous = role
    stops[ended] = len(roles)
    return starts[:begun], stops[:begun]


@kernel
def _replace(characters: np.ndarray, starts: np.ndarray, stops: np.ndarray) -> np.ndarray:
    result = np.empty_like(characters)
    size = done = 0
    for word in range(len(starts) + 1):
        for place in range(done, starts[word] if word < len(starts) else len(characters)):
            result[size] = characters[place]
            size += 1
        if word < len(starts):
            result[size] = PLACEHOLDER
            size, done = size + 1, stops[word]
    return result[:size]
