"""The accounts of one or two piles, each with a bounded sample of its own words in order of time."""

import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa

from proseprint.corpus.keys import keys
from proseprint.corpus.piles import Pile
from proseprint.datasets.account_sampling import assign_accounts, make_limit_error, sample_accounts
from proseprint.datasets.copied_posts import find_copied_posts
from proseprint.datasets.own_words import each_passage_once, without_shared_lines
from proseprint.features.function_words import function_words_of, hide_content

MIN_CHARACTERS = 100  # of an account
MAX_ACCOUNTS = 100_000  # with enough text
# Bytes a character after compression. People's writing takes about .5, and hardly ever under this.
TEMPLATE_BYTES, COMPRESSED_CHARACTERS = 0.25, 3000
TOO_LITTLE, BORROWED = "too little text", "too little text that is not quoted, copied or repeated"
TEMPLATED = "written from a template"


@dataclass(frozen=True)
class Accounts:
    """`table` has a row for every account: its `pile`, `name`, sizes, dates, and a `note` if it cannot be scored.

    Those with no note come first, in an order that depends only on their piles and on `texts`, their passages.
    """

    table: pd.DataFrame
    texts: list[list[str]]
    function_words: list[str]

    def __len__(self) -> int:
        return len(self.texts)

    def locate_names(self, names: Sequence[str]) -> np.ndarray:
        """Return the index in `texts` for each of `names`, or -1. The accounts must be of one pile."""
        return pd.Index(self.table["name"][: len(self)]).get_indexer(names)


def read_accounts(piles: Sequence[Pile], by: str | None, style_only: bool) -> Accounts:
    samples, streams = [], []
    for pile in map(Pile.keeping, piles):
        samples.append(sample_accounts(assign_accounts(pile.stream("Reading"), by)))
        streams.append(assign_accounts(pile.stream("Checking copies"), by))
        if by is None and are_texts(samples[-1]):
            pile.check_author_column()
    del pile  # Its batches are then freed as soon as its stream ends.
    accounts = gather_accounts(samples, style_only, streams)
    del samples
    pa.default_memory_pool().release_unused()
    return accounts


def gather_accounts(
    samples: Sequence[pd.DataFrame], style_only: bool = False, piles: Sequence[Iterable[pa.Table]] = ()
) -> Accounts:
    """From the results of `sample_accounts`. One name in two `samples` stands for two accounts.

    `piles` has the batches that each sample was drawn from, in which a copied passage may have its original.
    """
    posts = pd.concat([own.assign(pile=number) for number, own in enumerate(samples)], ignore_index=True)
    copied = [part.assign(is_context=True) for part in find_copied_posts(posts, piles)]
    posts = pd.concat([posts.assign(is_context=False), *copied], ignore_index=True)
    pa.default_memory_pool().release_unused()
    posts = posts.rename(columns={"author": "name"}).assign(size=posts["text"].str.len() * ~posts["is_context"])
    groups = posts.groupby(["pile", "name"])
    table = (
        groups[["posts", "first_date", "last_date"]]
        .first()
        .astype({"posts": int})
        .assign(size=groups["size"].sum())
        .reset_index()
    )
    if (table["size"] >= MIN_CHARACTERS).sum() > MAX_ACCOUNTS:
        raise make_limit_error(f"{MAX_ACCOUNTS:,} accounts")
    # Copies are found in order of time, so that a passage stays with the account that had it first.
    dates = pd.to_datetime(posts["date"]).to_numpy()
    order, owners = np.argsort(dates, kind="stable"), groups.ngroup().to_numpy()
    kept = np.empty(len(posts), object)
    kept[order] = _remove_copies(posts["text"].iloc[order].tolist(), owners[order], dates[order])
    kept[posts["is_context"]] = ""
    words = function_words_of(kept[np.argsort(posts["key"].to_numpy())].tolist())
    parts = np.split(kept[np.argsort(owners, kind="stable")], np.cumsum(groups.size())[:-1])
    own = [list(filter(None, part)) for part in parts]
    sizes = np.array([sum(map(len, part)) for part in own])
    reasons = [table.pop("size") < MIN_CHARACTERS, sizes < MIN_CHARACTERS, list(map(_is_templated, own))]
    table = table.assign(characters=sizes, note=np.select(reasons, [TOO_LITTLE, BORROWED, TEMPLATED], ""))
    own = [list(hide_content(part, words)) for part in own] if style_only else own
    table = table.iloc[np.lexsort([keys(map("".join, own)), table["pile"], table["note"] != ""])]
    return Accounts(table.reset_index(drop=True), [own[row] for row in table.index[table["note"] == ""]], words)


def _remove_copies(texts: list[str], owners: np.ndarray, dates: np.ndarray) -> list[str]:
    """Lines go last, since removing them first would break the word runs of a copy and leave its shortest lines."""
    bodies = without_shared_lines(texts, owners, dates)
    trimmed = each_passage_once(texts, owners, spare=False, dates=dates, bodies=bodies)
    return without_shared_lines(trimmed.texts, owners, dates)


def are_texts(accounts: pd.DataFrame) -> bool:
    """Whether this is a corpus of lone texts rather than of accounts."""
    return bool((accounts["posts"] == 1).all())


def _is_templated(texts: list[str]) -> bool:
    """A bot fills in a few patterns, so its posts compress far better than a person's."""
    sample = " ".join(" ".join(text[: COMPRESSED_CHARACTERS // 6] for text in texts[:100]).split())
    sample = sample[:COMPRESSED_CHARACTERS]
    return len(zlib.compress(sample.encode())) < TEMPLATE_BYTES * len(sample)
