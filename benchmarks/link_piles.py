"""Piles of accounts whose authors are known, for measuring `link`."""

import json
import re
from collections.abc import Iterator

import pandas as pd
import pyarrow as pa

from harness import Inputs
from proseprint.corpus.keys import keys
from proseprint.corpus.sources import read_posts
from proseprint.datasets.aliases import dated_posts, name_accounts
from proseprint.store import read_frame, write_frame


def blogs(inputs: Inputs, odd: bool) -> pd.DataFrame:
    """The dated posts that stand only once, in order of time."""
    path = inputs.scratch / "dated_posts.parquet"
    if not path.exists():
        write_frame(dated_posts(pa.concat_tables(read_posts(inputs.blogs)).to_pandas()), path)
    posts = read_frame(path)
    return posts[posts["author"].astype(int) % 2 == odd]


def chat(inputs: Inputs, odd: bool) -> pd.DataFrame:
    """`name` and `name_2` are taken for one person."""
    posts = pd.concat(batch.to_pandas() for batch in read_posts(inputs.styles / "irc.csv")).reset_index(drop=True)
    names = posts["author"].fillna("").map(lambda name: re.sub(r"[\W\d_]+$", "", name.lower()))
    return posts.assign(author=names)[(keys(names) % 2 == odd) & (names != "")]


def split_by_day(posts: pd.DataFrame, min_posts: int) -> pd.DataFrame:
    """Each author's earlier and later days are two accounts, if both have `min_posts` posts."""
    day = posts.groupby("author")["date"].rank(method="dense")
    posts = name_accounts(posts, 1 + (day > day.groupby(posts["author"]).transform("max") / 2))
    enough = posts[posts.groupby("account")["text"].transform("size") >= min_posts]
    return enough[enough.groupby("author")["account"].transform("nunique") == 2]


def novels(inputs: Inputs, language: str) -> pd.DataFrame:
    """A book is an account."""
    posts = pd.concat(batch.to_pandas() for batch in read_posts(inputs.styles / "novels" / language))
    return posts.assign(account=posts["id"])


def pan17(inputs: Inputs, odd: bool) -> Iterator[pd.DataFrame]:
    for folder in sorted((inputs.styles / "pan17").glob("problem*"))[not odd :: 2]:
        people = json.loads((folder.parent / "truth" / folder.name / "clustering.json").read_bytes())
        rows = [(str(number), entry["document"]) for number, own in enumerate(people) for entry in own]
        posts = pd.DataFrame(rows, columns=["author", "account"]).sort_values("account")
        yield posts.assign(text=[(folder / name).read_text("utf-8").strip() for name in posts["account"]])
