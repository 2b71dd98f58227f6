"""Texts as arrays of integer tokens, with no string object per token."""

import sys
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from numba import uint64

from proseprint.compiled import kernel
from proseprint.features.interner import Interner
from proseprint.features.tokenisers import Feature, Role

START, END = 0, 1
MARKS = 2  # a character's or word's token is its number plus this


def tokenise_texts(
    texts: Sequence[str], feature: Feature, words: Interner, grow: bool
) -> tuple[np.ndarray, np.ndarray]:
    """Return `(values, offsets)`. The tokens of text `k` are `values[offsets[k]:offsets[k + 1]]`.

    Words are numbered by `words`, and characters by code point.
    """
    if feature.prepare:
        texts = list(map(feature.prepare, texts))
    values = code_points("".join(texts))
    offsets = np.cumsum([0, *map(len, texts)])
    if feature.recode:
        values = map_characters(values, feature.recode)
    if feature.role:
        letters, starts, stops, offsets = _find_words(values, offsets, map_characters(values, feature.role))
        values = words.number(letters, starts, stops, grow)
    return _mark(values, offsets, feature.marked)


def code_points(text: str) -> np.ndarray:
    """Writable like all other arrays, or numba would compile each kernel twice."""
    return np.frombuffer(bytearray(text, "utf-32-le", "surrogatepass"), np.uint32)


def map_characters(characters: np.ndarray, rule: Callable[[str], int]) -> np.ndarray:
    """Apply `rule` to each code point. It is evaluated once for each character that the process meets."""
    table = _get_table(rule)
    values, is_complete = _look_up_characters(characters, table)
    if is_complete:
        return values
    codes = np.unique(characters[table[characters] == 0])
    table[codes] = [rule(chr(code)) + 1 for code in codes.tolist()]
    return _look_up_characters(characters, table)[0]


@cache
def _get_table(rule: Callable[[str], int]) -> np.ndarray:
    """By code point: the value of `rule` plus 1, or 0 if it has not been evaluated."""
    return np.zeros(sys.maxunicode + 1, np.uint32)


@kernel
def _look_up_characters(characters: np.ndarray, table: np.ndarray) -> tuple[np.ndarray, bool]:
    values = np.empty_like(characters)
    for i in range(len(characters)):
        values[i] = table[characters[i]] - 1
    highest = np.uint32(0)
    for i in range(len(values)):
        highest = max(highest, values[i])
    return values, highest != 2**32 - 1


@kernel
def _find_words(
    characters: np.ndarray, offsets: np.ndarray, roles: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """The words' letters end to end, where each word starts and stops in them, and each text's first word."""
    letters = np.empty(len(characters) + 1, np.uint32)
    bounds = np.empty(len(characters) + 1, np.int64)
    firsts = np.zeros(len(offsets), np.int64)
    kept = found = 0
    for text in range(len(offsets) - 1):
        previous = Role.SPACE.value
        for index in range(uint64(offsets[text]), uint64(offsets[text + 1])):
            code, role = characters[index], int(np.int64(roles[index]))
            if role == Role.IGNORED.value:
                continue
            # Word lengths are unpredictable, so write always and advance by a condition, without branching.
            letters[uint64(kept)], bounds[uint64(found)] = code, kept
            inside = role != Role.SPACE.value
            found += inside & ((role != previous) | (role == Role.SINGLE.value))
            kept += inside
            previous = role
        firsts[text + 1] = found
    bounds[found] = kept
    return letters, bounds[:found], bounds[1 : found + 1], firsts


@kernel
def _mark(values: np.ndarray, offsets: np.ndarray, marked: bool) -> tuple[np.ndarray, np.ndarray]:
    moved = offsets + 2 * marked * np.arange(len(offsets))
    tokens = np.empty(moved[-1], np.uint32)
    for text in range(len(offsets) - 1):
        source, target = values[offsets[text] : offsets[text + 1]], tokens[moved[text] + marked :]
        for i in range(len(source)):
            target[i] = source[i] + MARKS
        if marked:
            tokens[moved[text]], tokens[moved[text + 1] - 1] = START, END
    return tokens, moved
