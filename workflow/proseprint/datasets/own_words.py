"""Only a writer's own words are evidence, and only once.

That rules out any passage that stands in more than one text. Pasted quotations, near copies, cross-posts, footers
and templates are all found in this one way.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from proseprint.corpus.keys import keys
from proseprint.corpus.quotations import without_spans
from proseprint.features.word_runs import RUN_WORDS, WordRuns, word_runs

LEAST_REST, ENOUGH_REST = 0.25, 200  # as a share, or in characters. A text with less of its own is a near copy
SCRAP = 40  # characters. Less beside a known passage is an edit of it, and too little to score
PHRASE_WORDS = 13  # so many within a line may be a set phrase, which is a habit
LINE_WORDS = 3  # a line of fewer is a greeting or the like, which is a habit too
SHORT_TEXT = 200  # characters. A shorter text may hold no word run, so it is also matched as one line
EDGE = 12  # characters. A passage so near the start or end of a text may be a header, a footer or a pasted line
_MARKS = re.compile(r"[^\w\s]{0,5}")


class Trimmed(NamedTuple):
    """The texts, each perhaps shorter or empty, and the first text that holds what each has lost."""

    texts: list[str]
    sources: np.ndarray
    runs: np.ndarray  # the hashes of all word runs in the known authors' texts, some more than once

    @property
    def rows(self) -> np.ndarray:
        """Of the texts that are left."""
        return np.flatnonzero([bool(text) for text in self.texts])


def each_passage_once(
    texts: Sequence[str],
    authors: np.ndarray,
    spare: bool = True,
    dates: np.ndarray | None = None,
    bodies: Sequence[str] = (),
) -> Trimmed:
    """A passage stays where it first stands, unless another known author has it and `dates` do not show them later.

    The background has the author -1. Of a copy or a near copy, nothing is left. With `spare`, an author who
    would lose every text keeps them all. `bodies` has the texts without footers, to judge near copies by.
    """
    runs, (_, first, copies) = word_runs(texts), np.unique(keys(texts), return_index=True, return_inverse=True)
    sources, shared = first[copies], _repeated(runs.hashes)
    _, places, numbers = np.unique(runs.hashes[shared], return_index=True, return_inverse=True)
    originals = shared[places][numbers]
    owners = authors[runs.rows[shared]]
    is_rival = (owners >= 0) & (owners != authors[runs.rows[originals]])
    if dates is not None:
        is_rival &= ~(dates[runs.rows[shared]] > dates[runs.rows[originals]])
    disputed = np.isin(numbers, numbers[is_rival])
    is_lost = disputed | (shared != originals)
    lost = runs.take(shared[is_lost])
    kept = _without_runs(texts, lost)
    for row in np.flatnonzero((sources != np.arange(len(texts))) & (authors[sources] == authors)):
        kept[row] = ""
    np.minimum.at(sources, lost.rows, runs.rows[originals[is_lost]])
    is_copy = (sources != np.arange(len(texts))) | np.isin(np.arange(len(texts)), runs.rows[shared[disputed]])
    kept = [
        rest if _is_enough(rest, text) or not copied else ""
        for rest, text, copied in zip(kept, bodies or texts, is_copy, strict=True)
    ]
    spared = ~np.isin(authors, authors[np.flatnonzero(list(map(len, kept)))]) & (authors >= 0) & spare
    kept = [text if is_spared else rest for rest, text, is_spared in zip(kept, texts, spared, strict=True)]
    return Trimmed(kept, sources, runs.hashes[(authors >= 0)[runs.rows]])


def without_shared_lines(texts: Sequence[str], authors: np.ndarray, dates: np.ndarray) -> list[str]:
    """Leave out each line that two authors have, such as a footer that is too short to hold a word run.

    `texts` are in order of `dates`. A line stays in its first text if all the other authors' are dated later.
    A short text also counts as one line.
    """
    lines = pd.Series(texts, dtype=object).map(_list_lines).explode().dropna()
    lines = lines[[len(line.split(None, LINE_WORDS)) >= LINE_WORDS for line in lines]]
    rows = lines.index.to_numpy()
    _, first, numbers = np.unique(keys(lines), return_index=True, return_inverse=True)
    originals = rows[first][numbers]
    is_rival = authors[rows] != authors[originals]
    is_disputed = np.isin(numbers, numbers[is_rival & ~(dates[rows] > dates[originals])])
    lost = lines[is_disputed | (np.isin(numbers, numbers[is_rival]) & (rows != originals))]
    kept, pairs = list(texts), set(lost.items())
    for row in lost.index.unique():
        own_lines = [] if (row, texts[row]) in pairs else texts[row].splitlines()
        kept[row] = "\n".join(line for line in own_lines if (row, line) not in pairs).strip()
    return kept


def _list_lines(text: str) -> list[str]:
    lines = text.splitlines()
    return [*lines, text] if len(lines) > 1 and len(text) < SHORT_TEXT else lines


@dataclass(frozen=True)
class Borrowed:
    """The hashes of the word runs that are in `known` texts, and of those that are `repeated` in the pile."""

    known: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint64))
    repeated: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint64))

    def in_pile(self, texts: Sequence[str]) -> Borrowed:
        """From the pile's distinct texts, or a sample of them."""
        runs = word_runs(texts)
        shared = runs.take(_repeated(runs.hashes))
        rows = pd.Series(shared.rows).groupby(shared.hashes).nunique()
        return replace(self, repeated=rows.index[rows > 1].to_numpy(np.uint64))

    @cached_property
    def _index(self) -> pd.Index:
        return pd.Index(np.append(self.known, self.repeated[~pd.Index(self.repeated).isin(self.known)]))

    def own_words(self, texts: Sequence[str]) -> list[str]:
        """For scoring. A text that is little but a repeated passage keeps it, since it may be the original."""
        runs = word_runs(texts)
        places = self._index.get_indexer(runs.hashes)
        kept = _without_runs(texts, runs.take((places >= 0) & (places < len(self.known))))
        kept = [
            rest if len(rest) >= min(LEAST_REST * len(text), SCRAP) else ""
            for rest, text in zip(kept, texts, strict=True)
        ]
        rows = np.unique(runs.rows[places >= len(self.known)])
        rests = _without_runs(texts, runs.take((places >= 0) & np.isin(runs.rows, rows)))
        for row in rows:
            if kept[row] and _is_enough(rests[row], kept[row]):
                kept[row] = rests[row]
        return kept


def _repeated(hashes: np.ndarray) -> np.ndarray:
    """The places of those that stand more than once. Sorting finds them faster than a table of all would."""
    ordered = np.sort(hashes)
    return np.flatnonzero(pd.Series(hashes, copy=False).isin(ordered[1:][ordered[1:] == ordered[:-1]]))


def _is_enough(rest: str, text: str) -> bool:
    return len(rest) >= min(LEAST_REST * len(text), ENOUGH_REST)


def _without_runs(texts: Sequence[str], runs: WordRuns) -> list[str]:
    """Runs that overlap make a passage. The punctuation that clings to it goes with it."""
    kept, spans = list(texts), dict[int, list[tuple[int, int]]]()
    begins = np.ones(len(runs.rows) + 1, bool)
    begins[1:-1] = (runs.rows[1:] != runs.rows[:-1]) | (runs.starts[1:] > runs.stops[:-1])
    passages = (
        runs.rows[begins[:-1]],
        runs.starts[begins[:-1]],
        runs.stops[begins[1:]],
        np.diff(np.flatnonzero(begins)),
    )
    for row, start, stop, count in np.column_stack(passages).tolist():
        text = texts[row]
        is_inside = start > EDGE and stop < len(text) - EDGE and "\n" not in text[start - 2 : stop + 2]
        if count > PHRASE_WORDS - RUN_WORDS + 1 or not is_inside:
            start -= len(_MARKS.findall(text[max(start - 5, 0) : start][::-1])[0])
            spans.setdefault(row, []).append((start, stop + len(_MARKS.findall(text[stop : stop + 5])[0])))
    for row, own in spans.items():
        rest = without_spans(texts[row], own).strip()
        kept[row] = rest if any(map(str.isalnum, rest)) else ""
    return kept
