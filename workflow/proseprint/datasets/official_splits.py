"""Data sets whose training and test posts are given by the corpus, as files."""

from collections.abc import Iterable
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from proseprint.errors import InputError


@dataclass(frozen=True)
class Sets:
    """Names of source files. Any of `test` may be absent, and one that ends in `+` also holds outsiders."""

    train: str
    test: tuple[str, ...] = ()
    background: str | None = None


def gather_sets(batches: Iterable[pa.Table], sets: Sets) -> pa.Table:
    """The posts of these sets, training first, each with its `role`: train, background or test."""
    roles = {sets.train: "train"} | ({sets.background: "background"} if sets.background else {})
    names = pa.array([*roles, *sets.test])
    posts = pa.concat_tables(batch.filter(pc.is_in(batch["source"], names)) for batch in batches)
    if missing := set(roles) - set(pc.unique(posts["source"]).to_pylist()):
        raise InputError(f"The corpus has no set named {min(missing)}.")
    posts = posts.take(pc.sort_indices(pc.index_in(posts["source"], names)))
    posts = posts.append_column("role", pa.array(roles.get(name, "test") for name in posts["source"].to_pylist()))
    known = pc.unique(posts.filter(pc.field("role") == "train")["author"])
    return posts.filter((pc.field("role") != "background") | ~pc.field("author").isin(known))
