"""Data sets made of separate problems, each with its own candidates, known texts and questioned texts."""

import posixpath
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath

import pandas as pd
import pyarrow as pa
from pydantic import PositiveInt

from proseprint.corpus.pan_problems import KNOWN, QUESTIONED
from proseprint.corpus.posts import SCHEMA
from proseprint.errors import InputError

COLUMNS = SCHEMA.append(pa.field("role", pa.string())).append(pa.field("problem", pa.string()))


@dataclass(frozen=True)
class Problems:
    """The corpus's PAN problems, and those made from its books.

    `books` are patterns for the end of a path like COLLECTION/AUTHOR/BOOK.txt, and the first that fits any is
    taken. Each of an author's books in turn is known, and the others are asked in passages of `characters`.
    """

    books: tuple[str, ...] = ()
    characters: PositiveInt = 4000
    subsets: dict[str, str] = field(default_factory=dict)  # patterns for problems that also get a mean of their own


def gather_problems(batches: Iterable[pa.Table], problems: Problems) -> pa.Table:
    """The posts of all problems, each with its `problem` and its `role`: train or test."""
    posts = pa.concat_tables(batches).to_pandas()
    kinds = posts["source"].map(posixpath.basename).str.rstrip("+")
    given, others = posts[kinds.isin([KNOWN, QUESTIONED])], posts[~kinds.isin([KNOWN, QUESTIONED])]
    parts = [
        given.assign(
            role=kinds.map({KNOWN: "train", QUESTIONED: "test"}), problem=given["source"].map(posixpath.dirname)
        )
    ]
    for pattern in problems.books:
        if len(books := others.loc[[PurePosixPath(name).match(pattern) for name in others["id"]]]):
            parts += _from_books(books, problems.characters)
            break
    if not sum(map(len, parts)):
        raise InputError(
            "the corpus has no folder with a problem-info.json, and no books like LANGUAGE/AUTHOR/BOOK.txt."
        )
    table = pd.concat([part for part in parts if len(part)]).sort_values(["problem", "role", "id"], kind="stable")
    return pa.Table.from_pandas(table, COLUMNS, preserve_index=False)


def _from_books(books: pd.DataFrame, characters: int) -> Iterator[pd.DataFrame]:
    folders = books["id"].map(posixpath.dirname)
    books = books.assign(
        author=folders.map(posixpath.basename), collection=folders.map(posixpath.dirname)
    ).sort_values("id")
    for collection, own in books.groupby("collection"):
        by_author = own.groupby("author")["id"]
        place, count = by_author.cumcount(), by_author.transform("size")
        for turn in range(int(by_author.size().median())):
            problem, is_known = f"{collection}-{turn + 1}", place == turn % count
            asked = own[~is_known]
            asked = (
                asked.assign(text=[_passages(text, characters) for text in asked["text"]])
                .explode("text")
                .dropna(subset="text")
            )
            asked["id"] += "#" + (asked.groupby("id").cumcount() + 1).astype(str)
            for role, source, part in (("train", KNOWN, own[is_known]), ("test", QUESTIONED, asked)):
                yield part.assign(
                    role=role, problem=problem, source=f"{problem}/{source}", author=f"{problem}/" + part["author"]
                )


def _passages(text: str, characters: int) -> list[str]:
    return [text[start : start + characters].strip() for start in range(0, len(text) - characters + 1, characters)]
