"""The summary of `explore`."""

from collections.abc import Iterator, Sequence

import numpy as np

from proseprint.plurals import counted, list_names
from proseprint.tasks.explore.exploration import Exploration
from proseprint.tasks.explore.geometry import DISTANCES

RELIABLE_WORDS = 2000  # of a text. Below that, Delta is unsteady (Eder 2017)


def describe_exploration(result: Exploration, distance: str, contrast: Sequence[str] | None) -> Iterator[str]:
    texts, shares = result.texts, result.variance["share"]
    word_count = result.frequencies.shape[1]
    yield f"Compared {len(texts):,} texts by {DISTANCES[distance]} on the {word_count:,} most frequent words."
    authors = texts["author"].fillna("").to_numpy(object)
    has_peer = texts["author"].duplicated(keep=False).to_numpy() & (authors != "")
    if has_peer.any() and texts["author"].nunique() > 1:
        nearest = result.distances_to_others.to_numpy().argmin(axis=1)
        yield (
            f"Of the {has_peer.sum():,} texts whose author has another, "
            f"{np.sum(has_peer & (authors[nearest] == authors)):,} are nearest to one by that author."
        )
    yield f"The first two principal components hold {shares[:2].sum():.0%} of the variance."
    if result.zeta is not None and contrast:
        first, second = (", ".join(words[:5]) for words in (result.zeta["word"], result.zeta["word"][::-1]))
        yield (
            f"By Zeta on segments of {result.segment_words:,} words, {contrast[0]} prefers: {first}. "
            f"{contrast[1]} prefers: {second}."
        )
    if len(short := texts.index[texts["words"] < RELIABLE_WORDS]):
        yield (
            f"Do not trust the neighbors of {counted(len(short), 'text')} of under {RELIABLE_WORDS:,} words, since "
            f"short texts cluster together whoever wrote them: {list_names(short.tolist())}."
        )
    if result.empty_count:
        yield f"Left out {counted(result.empty_count, 'text')} with no words."
