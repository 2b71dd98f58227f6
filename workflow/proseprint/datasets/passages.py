"""Cutting long texts, so that an author known by one or two can still be trained on and held out."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

import numpy as np
import pyarrow as pa

ENOUGH_POSTS = 20
SHORTEST, LONGEST = 300, 5000  # characters in a passage
ALWAYS_CUT = 20_000
_SENTENCE_END = re.compile(r"[.!?][\"'”’»)]*\s|[\n。]")


def cut_long_posts(posts: pa.Table) -> pa.Table:
    """An author with few posts gets about ENOUGH_POSTS passages. Those of one text share a group."""
    names, authors, groups, texts = (posts[column].to_pylist() for column in ("id", "author", "group", "text"))
    counts, characters = Counter(authors), Counter[str | None]()
    for author, text in zip(authors, texts, strict=True):
        characters[author] += len(text)
    rows, columns = [], {"id": [], "group": [], "text": []}  # type: ignore[var-annotated]
    for row, (name, author, group, text) in enumerate(zip(names, authors, groups, texts, strict=True)):
        size = min(max(characters[author] // ENOUGH_POSTS, SHORTEST), LONGEST)
        cut = len(text) >= 2 * size and (counts[author] < ENOUGH_POSTS or len(text) > ALWAYS_CUT)
        for number, passage in enumerate(passages(text, size) if cut else [text], 1):
            rows.append(row)
            columns["id"].append(f"{name}#{number}" if cut else name)
            columns["group"].append(group or (f"{name} (row {row + 1})" if cut else None))
            columns["text"].append(passage)
    result = posts.drop_columns(list(columns)).take(pa.array(rows, pa.int64()))
    return (
        pa.table({name: columns.get(name) or result[name] for name in posts.column_names}, schema=posts.schema)
        if rows
        else posts
    )


def cut_texts(texts: Sequence[str], sizes: np.ndarray) -> tuple[list[str], np.ndarray]:
    """Each text as passages of one to two times its size, or whole if it is shorter. And the row of each."""
    pieces = [
        list(passages(text, size)) if len(text) >= 2 * size else [text]
        for text, size in zip(texts, sizes.tolist(), strict=True)
    ]
    return list(chain.from_iterable(pieces)), np.repeat(np.arange(len(texts)), list(map(len, pieces)))


def whole_sentences(text: str, size: int) -> Iterator[str]:
    """Pieces of about this size that start and end as a short post would. Only a far longer sentence is cut."""
    start = 0
    while len(text) - start >= 2 * size:
        end = _SENTENCE_END.search(text, start + 2 * size // 3, start + 3 * size)
        stop = end.end() if end else text.rfind(" ", start + size // 2, start + size) + 1 or start + size
        yield text[start:stop].strip()
        start = stop
    if rest := text[start:].strip():
        yield rest


def spaced[Item](texts: list[Item], count: int) -> list[Item]:
    """At most `count` of them, evenly spaced."""
    count = min(count, len(texts))
    return [texts[(2 * k + 1) * len(texts) // (2 * count)] for k in range(count)]


def passages(text: str, size: int) -> Iterator[str]:
    """Near-equal pieces that end with a paragraph, a sentence or a word, if one ends close by."""
    return (text[start:stop].strip() for start, stop in pairwise(passage_bounds(text, size)))


def passage_bounds(text: str, size: int) -> list[int]:
    count = len(text) // size
    cuts = [0]
    for target in (len(text) * k // count for k in range(1, count)):
        ends = (text.rfind(mark, target - size // 3, target) for mark in ("\n", ". ", "。", " "))
        cuts.append(next((end + 1 for end in ends if end > 0), target))
    return [*cuts, len(text)]
