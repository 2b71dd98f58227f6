"""Every run of eight words in some texts, as a hash. Two texts that share one most likely share a passage."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numba import uint64

from proseprint.compiled import kernel
from proseprint.features.counting import chunks
from proseprint.features.tokenisers import Role, fingerprint_role
from proseprint.features.tokens import code_points, map_characters
from proseprint.parallel import thread_map

RUN_WORDS = 8  # shorter runs often recur by chance
GAP, APOSTROPHE, UNSPACED = 0, 1, 1 << 30  # as in `_fold`
UNSPACED_SCRIPTS = ("\u0e00", "\u0eff"), ("\u1000", "\u109f"), ("\u1780", "\u17ff")  # Thai, Lao, Burmese, Khmer
_BASE = uint64(0x9E3779B97F4A7C15)


class WordRuns(NamedTuple):
    """In order of text and place. Run `k` is `texts[rows[k]][starts[k]:stops[k]]`."""

    hashes: np.ndarray
    rows: np.ndarray
    starts: np.ndarray
    stops: np.ndarray

    def take(self, which: np.ndarray) -> WordRuns:
        return WordRuns(*(column[which] for column in self))


def word_runs(texts: Sequence[str], modulus: int = 1) -> WordRuns:
    """Return the runs whose hashes `modulus` divides, by their upper halves.

    Case, punctuation and spacing play no part. Where a script has no spaces, a letter counts as half a word.
    """
    groups = list(chunks(texts))

    def hash_chunk(work: tuple[list[str], int]) -> tuple:
        chunk, first_row = work
        letters, offsets = map_characters(code_points("".join(chunk)), _fold), np.cumsum([0, *map(len, chunk)])
        return _hash_runs(letters, offsets, first_row, np.uint32(modulus))

    parts = thread_map(hash_chunk, zip(groups, accumulate(map(len, groups), initial=0), strict=False))
    return WordRuns(*map(np.concatenate, zip(*parts, strict=True)))


def _fold(character: str) -> int:
    if character in "'’":
        return APOSTROPHE
    role = fingerprint_role(character)
    if any(first <= character <= last for first, last in UNSPACED_SCRIPTS) or (
        role == Role.SINGLE and character.isalnum()
    ):
        return ord(character) | UNSPACED
    return ord(character.casefold()[0]) if role == Role.LETTER else GAP


@kernel
def _hash_runs(letters: np.ndarray, offsets: np.ndarray, first_row: int, modulus: np.uint32) -> tuple:
    size = len(letters) + 1
    hashes, words = np.empty(size, np.uint64), np.empty(size, np.uint64)
    rows, starts, stops = np.empty(size, np.int32), np.empty(size, np.int32), np.empty(size, np.int32)
    firsts, lasts, halves = np.empty(size, np.int32), np.empty(size, np.int32), np.empty(size, np.int32)
    found = 0
    for row in range(len(offsets) - 1):
        count, inside = 0, False
        for place, code in enumerate(letters[offsets[row] : offsets[row + 1]]):
            if code <= APOSTROPHE:
                inside = inside and code == APOSTROPHE
                continue
            if not inside or code >= UNSPACED:
                words[count], firsts[count], halves[count] = 0, place, 1 if code >= UNSPACED else 2
                count += 1
            words[count - 1], lasts[count - 1] = (words[count - 1] ^ code) * _BASE, place + 1
            inside = code < UNSPACED
        for first in range(count):
            word, length, key = first, 0, uint64(0)
            while word < count and length < 2 * RUN_WORDS:
                key, length = ((key ^ key >> uint64(32)) + words[word]) * _BASE, length + halves[word]
                word += 1
            if length >= 2 * RUN_WORDS and (modulus == 1 or (key >> uint64(32)) % modulus == 0):
                hashes[found], rows[found] = key, first_row + row
                starts[found], stops[found] = firsts[first], lasts[word - 1]
                found += 1
    return hashes[:found].copy(), rows[:found].copy(), starts[:found].copy(), stops[:found].copy()
