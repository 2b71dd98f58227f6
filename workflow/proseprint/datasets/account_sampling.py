"""A bounded sample of each account's posts, from a stream of any length."""

import sys
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from proseprint.corpus.keys import add_keys, keys
from proseprint.corpus.names import account_fields
from proseprint.corpus.posts import table_of, with_columns
from proseprint.datasets.frames import in_time_order
from proseprint.datasets.passages import passages, spaced
from proseprint.errors import InputError

ACCOUNT_CHARACTERS = 24_000  # that are kept of an account
MIN_POST_CHARACTERS = 40  # that a post counts for
PASSAGE_LENGTH = 1500  # characters, or up to twice that
MAX_PASSAGES = ACCOUNT_CHARACTERS // PASSAGE_LENGTH  # of one post
MAX_CHARACTERS = 800_000_000  # of all that is kept


def assign_accounts(batches: Iterable[pa.Table], by: str | None) -> Iterator[pa.Table]:
    """The `account` is the column `by`, or else the author. A post that has none is an account by itself."""
    seen, pooled = Counter[str](), False
    columns = account_fields(by) if by else ["author"]
    for batch in batches:
        names = pc.utf8_trim_whitespace(pc.coalesce(*(batch[name] for name in columns))).to_pylist()
        pooled = pooled or any(names)
        for row, name in enumerate(batch["id"].to_pylist() if not all(names) else []):
            if not names[row]:
                seen[name] += 1
                names[row] = name if seen[name] == 1 else f"{name} ({seen[name]})"
        yield with_columns(batch, account=names)
    if by and not pooled:
        raise InputError(f"No post has a value in the column {by!r} of --by.")


def sample_accounts(
    batches: Iterable[pa.Table], max_accounts: int | None = None, required: Collection[str] = ()
) -> pd.DataFrame:
    """Return the posts with the lowest keys of each `account`, in order of time, with the account as `author`.

    `posts`, `first_date`, `last_date` and `is_partial` describe all of an account's posts. With `max_accounts`,
    only the accounts whose names have the lowest keys are kept, and the `required` ones.
    """
    held: list[pa.Table] = []
    statistics, size, capacity, start = [], 0, 100_000_000, 0
    for batch in batches:
        sizes = batch.append_column("size", pa.array(_measure_sizes(batch))).group_by("account")
        statistics.append(sizes.aggregate([([], "count_all"), ("date", "min"), ("date", "max"), ("size", "sum")]))
        batch = batch.select(["account", "date", "day", "text", "key", "source"])
        held.append(
            split_long_posts(batch.append_column("row", pa.array(start + np.arange(len(batch)))), MAX_PASSAGES)
        )
        start += len(batch)
        if (size := size + held[-1]["text"].nbytes) > capacity:
            held = [_select_posts(pa.concat_tables(held), max_accounts, required)]
            size = held[0]["text"].nbytes
            capacity = max(capacity, 3 * size // 2)
    posts = _select_posts(pa.concat_tables(held), max_accounts, required)
    posts = posts.sort_by([("source", "ascending"), ("row", "ascending")])
    totals = pa.concat_tables(statistics).group_by("account")
    totals = totals.aggregate([("count_all", "sum"), ("date_min", "min"), ("date_max", "max"), ("size_sum", "sum")])
    totals = totals.rename_columns(["account", "posts", "first_date", "last_date", "size"]).to_pandas()
    totals["is_partial"] = totals.pop("size") > ACCOUNT_CHARACTERS
    sample = posts.to_pandas().merge(totals, "left", "account").rename(columns={"account": "author"})
    return in_time_order(sample)


def sample_texts_by_account(accounts: Sequence[str], texts: Sequence[str]) -> pd.DataFrame:
    """`sample_accounts` for posts that are in memory, and in order of time."""
    return sample_accounts([add_keys(table_of(texts, account=list(accounts)))])


def split_long_posts(posts: pa.Table, max_passages: int = sys.maxsize) -> pa.Table:
    """A long text is sampled from all its length, so that it cannot crowd out the account's others."""
    long = pc.greater(pc.utf8_length(posts["text"]), 2 * PASSAGE_LENGTH)
    texts = posts["text"].filter(long).to_pylist()
    pieces = [spaced(list(passages(text, PASSAGE_LENGTH)), max_passages) for text in texts]
    if not pieces:
        return posts
    cut = posts.filter(long).drop_columns("text").take(np.repeat(np.arange(len(pieces)), list(map(len, pieces))))
    parts = [part for own in pieces for part in own]
    cut = cut.drop_columns("key").append_column("key", pa.array(keys(parts)))
    cut = cut.append_column("text", pa.array(parts, pa.large_string())).select(posts.column_names)
    return pa.concat_tables([posts.filter(pc.invert(long)), cut])


def _measure_sizes(posts: pa.Table) -> np.ndarray:
    return pc.utf8_length(posts["text"]).to_numpy().clip(min=MIN_POST_CHARACTERS)


def _select_posts(posts: pa.Table, max_accounts: int | None, required: Collection[str]) -> pa.Table:
    if max_accounts is not None:
        names = posts["account"].unique().to_numpy(zero_copy_only=False)
        selected = [*names[np.argsort(keys(names))[:max_accounts]], *required]
        posts = posts.filter(pc.is_in(posts["account"], pa.array(selected, pa.string())))
    rows = posts.select(["account", "key", "date"]).to_pandas().assign(size=_measure_sizes(posts))
    rows = rows.sort_values(["key", "date"], kind="stable").drop_duplicates(["account", "key"])
    kept = rows[rows.groupby("account", sort=False)["size"].cumsum() <= ACCOUNT_CHARACTERS]
    if kept["size"].sum() > MAX_CHARACTERS:
        raise make_limit_error(f"{MAX_CHARACTERS:,} characters")
    return posts.filter(np.isin(np.arange(len(posts)), kept.index))


def make_limit_error(limit: str) -> InputError:
    return InputError(f"link weighs at most {limit} at once. Run it in shards: see experiments/link-pile.yaml.")
