"""Dealing posts into folds so that each author is spread evenly and no group is torn."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
import pandas as pd

BLOCKS = 10


def fill_missing_groups(groups: np.ndarray) -> np.ndarray:
    """Give each post whose code is -1 a group of its own."""
    return np.where(groups < 0, _make_unused_codes(groups), groups)


def _make_unused_codes(groups: np.ndarray) -> np.ndarray:
    return groups.max(initial=-1) + 1 + np.arange(len(groups))


def units(authors: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Number the sets of posts that must stay together.

    `authors` and `groups` are integer codes, with -1 for a post in no group. Such a post is a unit by itself.
    An author whose posts are all in one group could not be split, so they get contiguous blocks.
    """
    result, unused = fill_missing_groups(groups), _make_unused_codes(groups)
    for author in one_group_authors(authors, groups):
        rows = np.flatnonzero(authors == author)
        for block in np.array_split(rows, min(BLOCKS, len(rows))):
            result[block] = unused[block[0]]
    return result


def stretches(authors: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    """Join each known author's units, in their order, into `count` groups of about one size."""
    numbers, firsts, places, sizes = np.unique(
        units(authors, groups), return_index=True, return_inverse=True, return_counts=True
    )
    order = pd.DataFrame({"author": authors[firsts], "size": sizes}).iloc[np.argsort(firsts)]
    by_author = order.groupby("author")["size"]
    stretch = ((by_author.cumsum() - order["size"] / 2) * count // by_author.transform("sum")).sort_index()
    joined = numbers.max() + 1 + authors[firsts] * count + stretch.to_numpy(int)
    return np.where((authors[firsts] < 0) | (by_author.transform("size").sort_index() <= count), numbers, joined)[
        places
    ]


def one_group_authors(authors: np.ndarray, groups: np.ndarray) -> list[int]:
    """The authors whose estimates are optimistic, because one group holds all their posts."""
    seen: dict[int, set[int]] = defaultdict(set)
    for author, group in zip(authors.tolist(), groups.tolist(), strict=True):
        seen[author].add(group)
    return [author for author, own in seen.items() if len(own) == 1 and -1 not in own]


def deal(authors: np.ndarray, groups: np.ndarray, shares: Sequence[float], seed: int) -> np.ndarray:
    """The fold of each post. Fold `k` gets about `shares[k]` of each author's posts.

    Units come in random order, and each goes where its main author is furthest below their share. An author's
    first unit goes to the largest fold, and no fold gets a second while another has none.
    """
    members: dict[int, list[int]] = defaultdict(list)
    for row, unit in enumerate(units(authors, groups).tolist()):
        members[unit].append(row)
    queue = list(members.values())
    author_of = authors.tolist()
    held: dict[int, list[int]] = defaultdict(lambda: [0] * len(shares))
    totals = [0] * len(shares)
    folds = [0] * len(authors)
    for index in np.random.default_rng(seed).permutation(len(queue)).tolist():
        rows = queue[index]
        main, size = author_of[rows[0]], 1
        if len(rows) > 1:
            main, size = Counter(author_of[row] for row in rows).most_common(1)[0]
        *_, fold = min(
            (count > 0, (count + size / 2) / shares[k], totals[k], k) for k, count in enumerate(held[main])
        )
        totals[fold] += len(rows)
        for row in rows:
            held[author_of[row]][fold] += 1
            folds[row] = fold
    return np.array(folds, np.int64)
