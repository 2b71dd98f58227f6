"""What makes two texts copies of each other."""

import hashlib
from collections.abc import Iterable

import numpy as np
import pyarrow as pa

_SPACES = b" \t\n\r\v\f"


def keys(texts: Iterable[str]) -> np.ndarray:
    """A 64-bit hash of each text, the same for copies that differ only in case or white space."""
    digests = [hashlib.sha256(text.lower().encode().translate(None, _SPACES)).digest() for text in texts]
    return np.frombuffer(b"".join(digests), "<u8")[::4].copy()


EMPTY = keys([""])[0]


def add_keys(posts: pa.Table) -> pa.Table:
    """Return `posts` with the column `key`."""
    has_keys = "key" in posts.column_names
    return posts if has_keys else posts.append_column("key", pa.array(keys(posts["text"].to_pylist())))
