"""Which authors make a data set, and in what order their posts stand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from proseprint.corpus.screening import Category
from proseprint.errors import InputError


@dataclass(frozen=True)
class Rule:
    """Either the named `authors`, or those who passed screening, narrowed by the other fields."""

    authors: tuple[str, ...] | None = None
    category: Category | None = None
    min_posts: int = 1
    most_prolific: int | None = None
    outside: tuple[Rule, ...] = ()


def select_authors(screened: pd.DataFrame, rules: Sequence[Rule]) -> list[str]:
    """The union of the rules' authors, in ascending order of post count and then of name."""
    ordered = screened.sort_values(["posts", "author"])
    chosen = {author for rule in rules for author in _apply(ordered, rule)}
    return [author for author in ordered["author"] if author in chosen]


def enough_authors(screened: pd.DataFrame, rules: Sequence[Rule]) -> list[str]:
    """As `select_authors`, for a data set, which takes two."""
    authors = select_authors(screened, rules)
    if list(screened["author"]) == [""]:
        raise InputError(
            "the posts have no authors. A table needs an `author` column, and a folder a sub-folder each."
        )
    if len(authors) < 2:
        raise InputError(
            f"it selects {len(authors)} of the corpus's {len(screened)} authors "
            f"({screened['passed'].sum()} passed screening), and needs at least two."
        )
    return authors


def _apply(ordered: pd.DataFrame, rule: Rule) -> Iterable[str]:
    if rule.authors is not None:
        if missing := sorted(set(rule.authors) - set(ordered["author"])):
            raise InputError(f"The corpus has no author {', '.join(missing)}.")
        return rule.authors
    keep = ordered["passed"] & (ordered["posts"] >= rule.min_posts)
    if rule.category:
        keep &= ordered["category"] == rule.category
    keep &= ~ordered["author"].isin(select_authors(ordered, rule.outside))
    found = ordered[keep]
    if rule.most_prolific is not None:
        found = found.nlargest(rule.most_prolific, "posts", keep="first")
    return found["author"]


def gather(batches: Iterable[pa.Table], authors: Sequence[str]) -> pa.Table:
    """The authors' posts: author by author, and within an author by file and place in the file."""
    wanted = pa.array(authors, pa.string())
    posts = pa.concat_tables(batch.filter(pc.is_in(batch["author"], wanted)) for batch in batches)
    keys = pa.table({"rank": pc.index_in(posts["author"], wanted), "source": posts["source"]})
    return posts.take(pc.sort_indices(keys, [("rank", "ascending"), ("source", "ascending")]))
