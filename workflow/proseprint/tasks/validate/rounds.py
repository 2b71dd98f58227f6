"""Cases of known truth, made from the known texts.

In each round, every author's texts of one stretch of time are held out with their groups, and some authors are held
out wholly. What is left is KNOWN, and what was held out is the pile.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from proseprint.corpus.keys import keys
from proseprint.datasets.folds import deal, fill_missing_groups, one_group_authors, stretches
from proseprint.datasets.passages import spaced, whole_sentences
from proseprint.errors import InputError
from proseprint.tasks.known import Known
from proseprint.tasks.sources import TrainingInput
from proseprint.training.folds import NEVER, LabeledTexts

MOST_ROUNDS = 4
LEAST_AUTHORS, UNSEEN_EACH = 5, 8  # from so many authors on, one in so many is held out wholly in a round
PILE, LEAST_EACH = 2000, 10  # texts in a round, and of each writer if they have so many
Grouped = tuple[str, str | None]  # a text and its group


class Round(NamedTuple):
    """`pile` is in random order, with `author`, `text` and `group`. The background's posts have no author."""

    known: TrainingInput
    pile: pd.DataFrame


def rounds(source: TrainingInput, lengths: np.ndarray | None) -> Iterator[Round]:
    """With `lengths`, the held-out texts are cut or joined to those."""
    texts, names, background = source.texts, source.known.authors, source.background
    folds = _folds(texts)
    count = folds.max() + 1
    writers = pd.factorize(background["author"].to_pandas().fillna(background["key"].to_pandas().astype(str)))[0]
    # A lone writer must stay in training, so only a part of their posts is held out.
    if writers.max(initial=0) == 0:
        writers = np.arange(len(writers)) * count // max(len(writers), 1)
    for number in range(count):
        is_unseen = (texts.authors % UNSEEN_EACH == number) & (len(names) >= LEAST_AUTHORS)
        kept = texts.take(np.flatnonzero((folds != number) & ~is_unseen))
        asked = texts.take(np.flatnonzero((folds == number) | (is_unseen & (folds == NEVER))))
        authors, owners = np.unique(kept.authors, return_inverse=True)
        if np.isin(asked.authors, authors).any():
            known = Known([names[author] for author in authors], keys(kept.texts), [""] * len(owners), owners)
            is_held = writers % count == number
            training = TrainingInput(
                source.scorer, known, replace(kept, authors=owners), background.filter(~is_held)
            )
            yield Round(training, _pile(asked, names, background.filter(is_held), lengths))


def _folds(texts: LabeledTexts) -> np.ndarray:
    """The round in which each text is held out, or NEVER if it is its author's only text or group."""
    groups = fill_missing_groups(texts.groups)
    sizes = pd.Series(groups).groupby(texts.authors).nunique()
    if (sizes < 2).all():
        raise InputError(
            "No author has two texts or groups, so none can be held out. Give each author two documents or more. "
            "Or split them yourself, and expect figures that are too good."
        )
    count = int(np.clip(sizes[sizes > 1].median(), 2, MOST_ROUNDS))
    # A group that several authors share is held out from them all at once.
    is_shared = (pd.Series(texts.authors).groupby(groups).nunique() > 1).any()
    units = groups if is_shared else stretches(texts.authors, groups, count)
    folds = deal(texts.authors, units, [1 / count] * count, 0)
    return np.where(np.isin(texts.authors, one_group_authors(texts.authors, groups)), NEVER, folds)


def _pile(asked: LabeledTexts, names: list[str], others: pa.Table, lengths: np.ndarray | None) -> pd.DataFrame:
    by_writer: dict[str | None, list[Grouped]] = {}
    if len(others):
        by_writer[None] = list(zip(others["text"].to_pylist(), others["author"].to_pylist(), strict=True))
    for text, author, group in zip(asked.texts, asked.authors, asked.groups, strict=True):
        by_writer.setdefault(names[author], []).append((text, str(group) if group >= 0 else None))
    each, rng, rows = max(PILE // len(by_writer), LEAST_EACH), np.random.default_rng(0), []
    for writer, own in by_writer.items():
        posts = own if lengths is None else list(_to_lengths(own, rng.choice(lengths, 200)))
        rows += [(writer, *post) for post in spaced(posts, each)]
    return pd.DataFrame(rows, columns=["author", "text", "group"]).sample(frac=1, random_state=0, ignore_index=True)


def _to_lengths(posts: list[Grouped], lengths: np.ndarray) -> Iterator[Grouped]:
    """One writer's texts, cut or joined to each length in turn. A short end is dropped, unless it is all."""
    wanted, held, is_first = cycle(lengths.tolist()), "", True
    length = next(wanted)
    for text, group in posts:
        held = f"{held}\n{text}" if held else text
        while len(held) >= 2 * length / 3:
            piece = next(whole_sentences(held[: 3 * length + 1], length))
            held, length, is_first = held[held.find(piece) + len(piece) :].strip(), next(wanted), False
            yield piece, group
    if is_first and held:
        yield held, posts[-1][1]
