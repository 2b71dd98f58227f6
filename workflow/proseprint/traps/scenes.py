"""The people of a trap: one target, some strangers, and a background by yet others."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from proseprint.datasets.simulated_cases import COLUMNS
from proseprint.datasets.sources import Source, prepare_posts
from proseprint.errors import InputError

HIDDEN, STRANGERS, BACKGROUND = 40, 600, 400  # posts
MOST_WRITERS = 25  # of the strangers, and of the background
LEAST_AUTHORS = 10


@dataclass(frozen=True)
class Scene:
    """`posts` is the corpus in order of time. Everyone but the target is in the random order of `others`."""

    posts: pd.DataFrame
    target: str
    others: list[str]
    size: int  # of a known sample
    number: int

    def of(self, author: str, shuffled: bool = True) -> pd.DataFrame:
        own = self.posts[self.posts["author"] == author]
        return own.sample(frac=1, random_state=self.number) if shuffled else own

    def split(self, authors: list[str], asked: int, later: bool = False) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Known and other posts by these authors. If `later`, the first are known and the last asked."""
        known, rest = [], []
        for own in (self.of(author, not later) for author in authors):
            first = own[: self.size]
            known.append(first[first["period"] == first["period"].iloc[0]] if later else first)
            rest.append(own[self.size :].tail(asked))
        return pd.concat(known)[COLUMNS], pd.concat(rest)[COLUMNS]

    @cached_property
    def known(self) -> pd.DataFrame:
        return self.split([self.target], HIDDEN)[0]

    @cached_property
    def hidden(self) -> pd.DataFrame:
        return self.split([self.target], HIDDEN)[1]

    def crowd(self, authors: list[str], count: int) -> pd.DataFrame:
        """About as many posts by each, from all of their time."""
        own = self.posts[self.posts["author"].isin(authors)].sample(frac=1, random_state=self.number)
        return own.groupby("author").head(-(-count // len(authors))).sort_index()[COLUMNS]

    @property
    def outsiders(self) -> list[str]:
        """The first three of `others` are kept to be known authors beside the target."""
        return self.others[3::2][:MOST_WRITERS]

    @cached_property
    def strangers(self) -> pd.DataFrame:
        return self.crowd(self.outsiders, STRANGERS)

    @cached_property
    def background(self) -> pd.DataFrame:
        return self.crowd(self.others[4::2][:MOST_WRITERS], BACKGROUND)

    @property
    def pile(self) -> pd.DataFrame:
        return pd.concat([self.hidden, self.strangers])


def scenes(posts: pd.DataFrame, source: Source, count: int, seed: int) -> Iterator[Scene]:
    """For `count` targets, or for as many authors as have enough posts."""
    posts = prepare_posts(posts, source)
    posts = posts[posts.groupby("author")["text"].transform("size") >= source.known_posts + HIDDEN]
    if len(authors := sorted(posts["author"].unique())) < LEAST_AUTHORS:
        raise InputError(f"it takes {LEAST_AUTHORS} authors with {source.known_posts + HIDDEN} posts each.")
    rng = np.random.default_rng(seed)
    for number, target in enumerate(rng.permutation(authors)[:count].tolist()):
        others = [name for name in rng.permutation(authors).tolist() if name != target]
        yield Scene(posts, target, others, source.known_posts, number)
