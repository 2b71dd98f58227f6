"""Why a post scored as it did: the parts of its text that speak for and against an author."""

import re
from collections.abc import Sequence
from itertools import chain, zip_longest

import numpy as np

from proseprint.calibration.scores import align_views, average_views
from proseprint.tasks.model import Model

MARKED_CHARACTERS = 20_000  # of a post
TERMS_EACH = 60  # of the words, and of the pairs of words
BATCH_PIECES = 20_000
# Up to four words, ending early at punctuation. A word is cut at 30 characters, for scripts without spaces.
_PIECE = re.compile(r"\s*(?:[^\s.,;:!?。、]{1,30}[ \t]*){0,4}[.,;:!?。、]*\s*")


def weighed_pieces(model: Model, texts: Sequence[str], authors: np.ndarray) -> list[list[tuple[str, float]]]:
    """Each text in pieces, each with how much the score of its neighbourhood falls without it.

    That holds for any scorer. A row of `authors` has the target that the text is marked for, and then the one that
    it is marked against, or -1.
    """
    trained = model.trained
    pieces = [[piece for piece in _PIECE.findall(text[:MARKED_CHARACTERS]) if piece] for text in texts]
    rows, weights = np.repeat(np.arange(len(texts)), list(map(len, pieces))), [np.zeros(0)]
    threes = list(chain.from_iterable(zip(["", *own], own, [*own[1:], ""], strict=False) for own in pieces))
    for start in range(0, len(rows), BATCH_PIECES):
        own, batch = rows[start : start + BATCH_PIECES], threes[start : start + BATCH_PIECES]
        variants = [text for before, piece, after in batch for text in (before + piece + after, before + after)]
        counts = trained.counter.count_terms(variants)
        # Both variants are normalized at one length, so that only their terms differ.
        values = trained.norm.normalize_scores(trained.fitted.scores(counts), counts.lengths(0)[::2].repeat(2))
        scores = average_views(align_views(values, trained.views))
        gains = np.column_stack([scores[::2] - scores[1::2], np.zeros(len(own))])
        weights.append(np.take_along_axis(gains, authors[own], axis=1) @ [1, -1])
    found = iter(np.concatenate(weights).tolist())
    return [
        [*((piece, next(found)) for piece in own), (text[MARKED_CHARACTERS:], 0.0)]
        for own, text in zip(pieces, texts, strict=True)
    ]


def favourite_words(model: Model, targets: Sequence[int]) -> list[list[str]]:
    """For each target, the words and pairs of words that speak most for them, best first."""
    vocabularies = enumerate(model.trained.counter.vocabularies.items())
    terms = {block: own.terms() for block, (name, own) in vocabularies if name in ("word1", "word2")}
    found = []
    for target in targets:
        best = model.trained.fitted.favourite_terms(target, TERMS_EACH)
        ranked = (own.take(best[block]).to_pylist() for block, own in terms.items() if block in best)
        found.append(list(filter(None, chain.from_iterable(zip_longest(*ranked)))))
    return found
