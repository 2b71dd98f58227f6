"""Exact n-gram counts."""

from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numba import uint32, uint64
from scipy.sparse import csr_array

from proseprint.compiled import kernel
from proseprint.errors import InputError
from proseprint.features.interner import Interner, extend_array
from proseprint.features.tokenisers import Feature
from proseprint.features.tokens import MARKS, tokenise_texts

CHUNK_CHARACTERS = 2**16  # small enough for a chunk's arrays to stay in the processor's cache
MIN_CAPACITY = 2**23  # entries. NumPy asks for huge pages at such a size, and unused ones take no memory
USUAL_WORD = 8  # letters, at most
MAX_NON_ZEROS = 2**31 - 1


class Vocabulary:
    """The terms of one feature, numbered in order of first appearance."""

    def __init__(self, feature: Feature) -> None:
        self.feature, self.words, self.grams = feature, Interner(USUAL_WORD), Interner(feature.n)

    def count(self, texts: Iterable[str], grow: bool = True) -> csr_array:
        """A row a text and a column a term, plus a last column that counts all unknown terms.

        With `grow`, new terms join the vocabulary, and the last column is empty.
        """
        columns, counts, offsets = np.empty(0, np.int32), np.empty(0, np.int32), [np.zeros(1, np.int32)]
        row_counts, total = np.zeros(0, np.int32), 0
        for chunk in chunks(texts):
            tokens, bounds = tokenise_texts(chunk, self.feature, self.words, grow)
            starts, firsts = _windows(bounds, self.feature.n)
            terms = self.grams.number(tokens, starts, starts + self.feature.n, grow)
            if total + len(terms) > MAX_NON_ZEROS:
                raise InputError(f"One feature's matrix is limited to {MAX_NON_ZEROS:,} non-zero counts.")
            if len(row_counts) <= self.grams.size:
                row_counts = np.zeros(2 * self.grams.size + 1, np.int32)
            if len(columns) <= total + len(terms):
                capacity = max(4 * total + len(terms) + 1, MIN_CAPACITY)
                columns, counts = extend_array(columns[:total], capacity), extend_array(counts[:total], capacity)
            offsets.append(_tally(terms, firsts, row_counts, columns, counts, total))
            total = int(offsets[-1].max(initial=total))
        for array in (columns, counts):
            array.resize(total, refcheck=False)
        row_offsets = np.concatenate(offsets)
        return csr_array((counts, columns, row_offsets), (len(row_offsets) - 1, self.grams.size + 1))

    def word_names(self) -> pa.Array:
        return _join(_characters(self.words.pool), self.words.offsets, "")

    def terms(self) -> pa.Array:
        """Each term as text, with `<post>` and `</post>` for the marks."""
        if self.feature.role:
            names = self.word_names()
        else:
            names = _characters(np.arange(self.grams.pool.max(initial=MARKS) - MARKS + 1))
        names = pa.concat_arrays([pa.array(["<post>", "</post>"], pa.large_string()), names])
        return _join(names.take(self.grams.pool), self.grams.offsets, " " if self.feature.role else "")


def _characters(codes: np.ndarray) -> pa.Array:
    """Code points as one string each."""
    text = codes.astype(np.uint32).tobytes().decode("utf-32-le", "replace").encode()
    starts = np.flatnonzero(np.frombuffer(text + b"\0", np.uint8) & 0xC0 != 0x80)
    return pa.LargeStringArray.from_buffers(len(codes), pa.py_buffer(starts), pa.py_buffer(text))


def _join(parts: pa.Array, offsets: np.ndarray, separator: str) -> pa.Array:
    return pc.binary_join(pa.LargeListArray.from_arrays(offsets, parts), pa.scalar(separator, parts.type))


def chunks(texts: Iterable[str]) -> Iterator[list[str]]:
    chunk: list[str] = []
    size = 0
    for text in texts:
        chunk.append(text)
        size += len(text) + 1
        if size >= CHUNK_CHARACTERS:
            yield chunk
            chunk, size = [], 0
    yield chunk


@kernel
def _windows(offsets: np.ndarray, n: int) -> tuple[np.ndarray, np.ndarray]:
    """Where each n-gram starts, and each text's first n-gram."""
    starts = np.empty(offsets[-1], np.int64)
    firsts = np.zeros(len(offsets), np.int64)
    for text in range(len(offsets) - 1):
        first = offsets[text]
        own = starts[firsts[text] :][: max(offsets[text + 1] - first - n + 1, 0)]
        for i in range(len(own)):
            own[i] = first + i
        firsts[text + 1] = firsts[text] + len(own)
    return starts[: firsts[-1]], firsts


@kernel
def _tally(
    terms: np.ndarray,
    firsts: np.ndarray,
    row_counts: np.ndarray,
    columns: np.ndarray,
    counts: np.ndarray,
    size: int,
) -> np.ndarray:
    """Append rows to the `columns` and `counts` of a CSR matrix of `size` entries, and return where each row ends.

    `row_counts` has a zero for each term, before and after.
    """
    stops, is_new = np.empty(len(firsts) - 1, np.int32), np.empty(len(terms), np.bool_)
    for row in range(len(stops)):
        row_start = size
        # In one loop, the address of each store would wait for a load that misses the cache.
        for k in range(uint64(firsts[row]), uint64(firsts[row + 1])):
            count = row_counts[terms[k]]
            row_counts[terms[k]], is_new[k] = count + 1, count == 0
        for k in range(uint64(firsts[row]), uint64(firsts[row + 1])):
            columns[uint64(size)] = terms[k]
            size += is_new[k]
        for entry in range(uint64(row_start), uint64(size)):
            term = uint32(columns[entry])
            counts[entry], row_counts[term] = row_counts[term], 0
        stops[row] = size
    return stops
