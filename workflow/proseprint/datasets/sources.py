"""Labelled corpora for simulated cases: which posts of a corpus are used, and their common layout."""

import posixpath
from dataclasses import dataclass
from fnmatch import fnmatch

import pandas as pd
from pydantic import PositiveInt

from proseprint.corpus.keys import keys
from proseprint.corpus.pan_problems import KNOWN, OUTSIDER, QUESTIONED
from proseprint.corpus.quotations import without_quotations
from proseprint.datasets.frames import in_time_order, reasons_to_drop
from proseprint.datasets.passages import passages
from proseprint.datasets.selection import Rule

MAX_POST_LENGTH = 1200  # characters


@dataclass(frozen=True)
class Source:
    """The location of a corpus below the experiment's, and the filters on its posts."""

    path: str = "."  # may hold a wildcard. `sotu` is the demo's corpus
    files: str = "*"  # a pattern for the names of its files
    books: bool = False  # whether those are AUTHOR/BOOK.txt, to be cut into passages
    select: tuple[Rule, ...] = ()
    odd_names: bool = False  # keep only the authors whose names have an odd hash
    even_names: bool = False
    last_year: int | None = None
    min_length: int = 0  # of a post, in characters
    owner_pattern: str | None = None  # a regular expression whose group is the owner in an account's name
    known_posts: PositiveInt = 40


def prepare_posts(posts: pd.DataFrame, source: Source) -> pd.DataFrame:
    """Return the distinct posts that `source` selects, in order of time and at most MAX_POST_LENGTH long.

    `population` separates authors who cannot occur in one case, such as those of two PAN problems. `period` is
    equal for two posts of an author unless the corpus keeps their subjects apart: by book, or by PAN's split.
    `account` is the same, but also tells an owner's real accounts apart.
    """
    posts = posts[[fnmatch(name, source.files) for name in posts["source"]]].dropna(subset="author")
    posts = posts[~posts["author"].str.endswith(OUTSIDER) & (posts["text"].str.len() >= source.min_length)]
    posts = posts.assign(population="", period="")
    if is_pan := posts["source"].str.endswith(KNOWN).any():
        is_questioned = posts["source"].str.contains(QUESTIONED, regex=False)
        posts = posts.assign(population=posts["source"].map(posixpath.dirname), period=is_questioned.astype(str))
        posts = posts.sort_values("period", kind="stable")
    if source.books:
        posts = posts.assign(author=posts["id"].map(posixpath.dirname), period=posts["id"])
    if source.books or is_pan:
        texts = [list(passages(text, MAX_POST_LENGTH * 5 // 6)) for text in posts["text"]]
        posts = posts.assign(group=posts["id"], text=texts).explode("text")
    if source.odd_names or source.even_names:
        posts = posts[keys(posts["author"]) % 2 == source.odd_names]
    if source.last_year:
        posts = posts[pd.to_datetime(posts["date"]).dt.year <= source.last_year]
    posts = posts.assign(account=posts["author"] if source.owner_pattern else posts["period"])
    if source.owner_pattern:
        posts = posts.assign(author=posts["author"].str.extract(source.owner_pattern, expand=False))
    posts = posts.assign(text=posts["text"].map(without_quotations).astype(str).str[:MAX_POST_LENGTH].str.strip())
    posts = in_time_order(posts[reasons_to_drop(posts) == ""].reset_index(drop=True)).reset_index(drop=True)
    return posts.assign(id=posts.index.astype(str))[
        ["id", "author", "group", "text", "population", "period", "account"]
    ]
