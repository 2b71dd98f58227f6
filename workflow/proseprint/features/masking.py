"""Hiding the words that may give a subject away."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from pydantic import NonNegativeInt

from proseprint.features.counting import Vocabulary
from proseprint.features.distinctive_terms import distinctive_terms
from proseprint.features.tokenisers import Role, feature
from proseprint.features.weighting import commonest

WORDS = feature("word1", "pan")


@dataclass(frozen=True)
class Mask:
    """Words become `*`, in every post alike. Punctuation and layout stay."""

    beyond_commonest: NonNegativeInt | None = None  # all but this many
    most_telling: NonNegativeInt = 0  # this many of each author's


def mask_words(texts: Sequence[str], training: pd.DataFrame, mask: Mask) -> list[str]:
    """The words are chosen on `training`, which has a `text` and an `author`, or none in the background."""
    vocabulary = Vocabulary(WORDS)
    counts = vocabulary.count(training["text"])
    terms = vocabulary.terms()
    by_author = list(training.groupby("author").indices.values())
    hidden = set(terms.take(np.concatenate(distinctive_terms(counts, by_author, mask.most_telling))).to_pylist())
    common = set(terms.take(commonest(counts.sum(axis=0), limit=mask.beyond_commonest)).to_pylist())

    def rewrite(match: re.Match[str]) -> str:
        word = match[0].lower()
        return "*" if word in hidden or (mask.beyond_commonest is not None and word not in common) else match[0]

    assert WORDS.role
    letters = "".join(character for character in set().union("a", *texts) if WORDS.role(character) == Role.LETTER)
    pattern = re.compile(f"[{re.escape(letters)}]+")
    return [pattern.sub(rewrite, text) for text in texts]
