"""What a post is, and how its text is cleaned."""

import datetime
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import pyarrow as pa

from proseprint.errors import InputError

MAX_POST_CHARACTERS = 10_000_000
BATCH_CHARACTERS = 4_000_000
BATCH_POSTS = 50_000
_LONE = re.compile("[\ud800-\udfff]")


class Post(NamedTuple):
    """One text. `day` is the date as the source spells it, and `source` the file that it came from."""

    id: str
    text: str
    author: str | None = None
    group: str | None = None
    date: datetime.date | None = None
    day: str | None = None
    source: str = ""
    account: str | None = None  # the column that the user pools by
    quoted: bool | None = None  # true if marked quotations were cut from the text


_TYPES = {"text": pa.large_string(), "date": pa.date32(), "quoted": pa.bool_()}
SCHEMA = pa.schema((name, _TYPES.get(name, pa.string())) for name in Post._fields)


def clean(text: str) -> str:
    """Remove what depends on how a text was saved: line ends, Unicode form, NULs, a BOM and padding."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text or "\ufeff" in text:
        text = text.replace("\0", "").replace("\ufeff", "")
    return unicodedata.normalize("NFC", text.strip())


def batched(posts: Iterable[Post]) -> Iterator[pa.Table]:
    """Clean the posts and pack them into tables of bounded size."""
    batch: list[Post] = []
    characters = 0
    for post in posts:
        batch.append(post)
        characters += len(post.text)
        if characters >= BATCH_CHARACTERS or len(batch) >= BATCH_POSTS:
            yield _table(batch)
            batch, characters = [], 0
    if batch:
        yield _table(batch)


def table_of(texts: Sequence[str], **columns: Any) -> pa.Table:
    """A table of posts with these texts, cleaned. A column that is not given is empty."""
    if len(longest := max(texts, key=len)) > MAX_POST_CHARACTERS:
        name = columns["id"][texts.index(longest)]
        raise InputError(f"Post {name} has more than {MAX_POST_CHARACTERS:,} characters, the limit.")
    columns["text"] = list(map(clean, texts))
    return pa.table([columns.get(field.name, pa.nulls(len(texts), field.type)) for field in SCHEMA], schema=SCHEMA)


def _table(batch: list[Post]) -> pa.Table:
    columns = dict(zip(Post._fields, zip(*batch, strict=True), strict=True))
    try:
        return table_of(columns.pop("text"), **columns)
    except UnicodeEncodeError:  # half an emoji from a cut JSON string, or a file name in no encoding
        return _table(
            [Post._make(_LONE.sub("\ufffd", x) if isinstance(x, str) else x for x in post) for post in batch]
        )


def numbered(source: str, number: int) -> str:
    """The ID of a post that has none."""
    return f"{source}:{number}" if source else str(number)


def with_columns(posts: pa.Table, **columns: Any) -> pa.Table:
    for name, values in columns.items():
        posts = posts.set_column(SCHEMA.get_field_index(name), name, pa.array(values, SCHEMA.field(name).type))
    return posts
