"""Laying out known texts so that a model can be trained on them, and tried on those that it did not see."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from proseprint.datasets.folds import BLOCKS, deal, fill_missing_groups, stretches, units
from proseprint.datasets.passages import LONGEST, SHORTEST, cut_texts, spaced, whole_sentences
from proseprint.scorers.base import BACKGROUND

FOLDS = 5
PASSAGES_PER_AUTHOR = 25  # of the median author, where the texts are long enough to cut
NEVER = -1  # the fold of a text that is not held out
ENOUGH_HELD_OUT = 1500  # known authors' texts; no more folds are fitted than give this many
PROBED_LENGTHS = (60, 250, 1000, 4000)
PROBES_OF_A_LENGTH = 100  # over all authors and folds
RARE_LENGTH = 0.05  # the share of texts under which a length counts as missing


@dataclass(frozen=True)
class LabeledTexts:
    """Texts with their authors and groups as integer codes, which are -1 for the background and for no group."""

    texts: Sequence[str]
    authors: np.ndarray
    groups: np.ndarray

    def take(self, rows: np.ndarray) -> LabeledTexts:
        return LabeledTexts([self.texts[row] for row in rows], self.authors[rows], self.groups[rows])

    def concatenate(self, others: LabeledTexts) -> LabeledTexts:
        """The groups of the two stay apart."""
        groups = np.where(others.groups < 0, -1, others.groups + self.groups.max() + 1)
        return LabeledTexts(
            [*self.texts, *others.texts], np.append(self.authors, others.authors), np.append(self.groups, groups)
        )


class Probes(NamedTuple):
    """Texts to try the models on. Each has the author and fold of the part in `rows`."""

    texts: list[str]
    rows: np.ndarray
    counted: np.ndarray  # whether it may stand for a questioned text. A recut one does only at a rare length


def split_long_texts(known: LabeledTexts) -> LabeledTexts:
    """Long texts in parts, so that an author of one or two can be held out. The parts of a text share a group."""
    characters = np.bincount(known.authors + 1, list(map(len, known.texts)))[known.authors + 1]
    parts, rows = cut_texts(known.texts, (characters // BLOCKS).clip(SHORTEST, LONGEST).astype(int))
    was_cut = np.bincount(rows)[rows] > 1
    groups = np.where(was_cut, fill_missing_groups(known.groups)[rows], known.groups[rows])
    return LabeledTexts(parts, known.authors[rows], groups)


def cut_training_passages(parts: LabeledTexts, folds: np.ndarray) -> tuple[list[str], np.ndarray]:
    """Long texts look alike beside short ones, whoever wrote them. So all authors' texts are cut to one size.

    It is the size that gives the median known author enough passages to learn from. Texts may still be far
    shorter. So an author with next to none of the usual length has theirs joined, or cut again, to that length.
    """
    characters = np.bincount(parts.authors + 1, list(map(len, parts.texts)))[1:]
    size = np.clip(np.median(characters[characters > 0]) // PASSAGES_PER_AUTHOR, 2 * SHORTEST, LONGEST)
    texts, rows = cut_texts(parts.texts, np.full(len(parts.texts), int(size)))
    lengths, authors = pd.Series([len(text) for text in texts]).clip(lower=1), parts.authors[rows]
    medians = lengths.groupby(authors).median()
    usual = max(int(medians.get(BACKGROUND, np.exp(np.log(medians).median()))), PROBED_LENGTHS[0])
    shares = (
        pd.Series(_is_near_length(usual, lengths.to_numpy()))
        .groupby(authors)
        .mean()
        .drop(BACKGROUND, errors="ignore")
    )
    unusual = np.isin(parts.authors, shares.index[shares < RARE_LENGTH])
    found = [(text, row) for text, row in zip(texts, rows.tolist(), strict=True) if not unusual[row]]
    for own in _group_by_author_and_fold(np.flatnonzero(unusual), parts, folds):
        found += [(text, own[0]) for text in _recut_texts(parts, own, usual)]
    return [text for text, _ in found], np.array([row for _, row in found])


def _is_near_length(length: int, lengths: np.ndarray) -> np.ndarray:
    return (length / 2 <= lengths) & (lengths < 2 * length)


def _group_by_author_and_fold(rows: np.ndarray, parts: LabeledTexts, folds: np.ndarray) -> list[np.ndarray]:
    return [rows[own] for own in pd.Series(rows).groupby([parts.authors[rows], folds[rows]]).indices.values()]


def _recut_texts(parts: LabeledTexts, rows: np.ndarray, length: int) -> list[str]:
    """The texts in `rows` end to end, in pieces of this length."""
    return list(whole_sentences("\n".join(parts.texts[row] for row in rows), length))


def make_probes(parts: LabeledTexts, folds: np.ndarray) -> Probes:
    """The held-out texts, and more that are cut or joined from them at each length that their author lacks.

    So every model is tried on everyone at every length.
    """
    held, lengths = np.flatnonzero(folds != NEVER), np.array([len(text) for text in parts.texts])
    found, rows, counted = [parts.texts[row] for row in held.tolist()], list(held), [True] * len(held)
    sets = _group_by_author_and_fold(held, parts, folds)
    quota, known = -(-PROBES_OF_A_LENGTH // max(len(sets), 1)), held[parts.authors[held] >= 0]
    for length in PROBED_LENGTHS:
        alike = _is_near_length(length, lengths)
        is_rare = alike[known].sum() < RARE_LENGTH * len(known)
        for own in sets:
            enough = own[np.cumsum(lengths[own]) - lengths[own] < quota * length]
            if (lacking := quota - alike[own].sum()) > 0 and lengths[enough].sum() >= length:
                pieces = spaced(_recut_texts(parts, enough, length), lacking)
                found += pieces
                rows += [own[0]] * len(pieces)
                counted += [is_rare] * len(pieces)
    return Probes(found, np.array(rows, int), np.array(counted, bool))


def assign_folds(authors: np.ndarray, groups: np.ndarray, seed: int) -> np.ndarray:
    """Each text's fold, or NEVER. An author's only text is never held out, and nor are folds beyond need.

    Texts that follow each other are held out together, since a neighbour in time makes a text too easy.
    """
    # With more folds than an author has groups, a fold would hold out one author and not the next. The model then
    # leans away from whoever is held out, and looks worse than chance.
    pairs = np.unique(np.column_stack([authors, units(authors, groups)])[authors >= 0], axis=0)
    count = int(np.clip(np.median(np.unique(pairs[:, 0], return_counts=True)[1]), 2, FOLDS))
    folds = deal(authors, stretches(authors, groups, count), [1 / count] * count, seed)
    spread = np.unique(np.column_stack([authors, folds]), axis=0)[:, 0]
    names, counts = np.unique(spread, return_counts=True)
    folds[np.isin(authors, names[counts == 1])] = NEVER
    held = np.cumsum(np.bincount(folds[(folds != NEVER) & (authors >= 0)], minlength=count))
    return np.where(folds <= np.searchsorted(held, ENOUGH_HELD_OUT), folds, NEVER)


def count_sources(authors: np.ndarray, groups: np.ndarray) -> float:
    """The texts, or groups of them, by which the median author is known. At 1, held-out scores are optimistic."""
    sources = fill_missing_groups(groups)
    owners = np.unique(np.column_stack([authors, sources])[authors >= 0], axis=0)[:, 0]
    return float(np.median(np.unique(owners, return_counts=True)[1]))
