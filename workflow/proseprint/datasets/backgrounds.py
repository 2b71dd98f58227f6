"""Bounded samples of a stream of posts, to stand for the average author. Each post comes with its `key`."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from proseprint.corpus.keys import EMPTY
from proseprint.corpus.posts import SCHEMA

SAMPLE_POSTS, SAMPLE_CHARACTERS, SAMPLED_LENGTH = 20_000, 15_000_000, 100_000
NO_POSTS = SCHEMA.append(pa.field("key", pa.uint64())).empty_table()


def sample_texts(batches: Iterable[pa.Table], without: np.ndarray) -> pa.Table:
    """The distinct texts with the lowest keys, less those `without`. Neither order nor IDs play a part."""
    held, size, ceiling = [NO_POSTS], 0, np.iinfo(np.uint64).max
    for batch in batches:
        found = batch["key"].to_numpy()
        held.append(batch.filter((found <= ceiling) & (found != EMPTY) & ~np.isin(found, without)))
        if (size := size + held[-1].nbytes) > SAMPLE_CHARACTERS:
            kept, is_full = _lowest_keys(pa.concat_tables(held))
            held, size, ceiling = [kept], 0, kept["key"][-1].as_py() if is_full else ceiling
    return _lowest_keys(pa.concat_tables(held))[0]


def _lowest_keys(posts: pa.Table) -> tuple[pa.Table, bool]:
    """As many distinct texts as a sample may hold, each as its likeliest original, and whether there were more."""
    casing = np.asarray(pc.utf8_is_lower(posts["text"])) + 2 * np.asarray(pc.utf8_is_upper(posts["text"]))
    precedence = pa.table({"key": posts["key"], "date": posts["date"], "casing": casing, "text": posts["text"]})
    order = pc.sort_indices(precedence, [(name, "ascending") for name in precedence.column_names]).to_numpy()
    order = order[np.unique(posts["key"].to_numpy()[order], return_index=True)[1]]
    lengths = pc.utf8_length(posts["text"]).to_numpy()[order].clip(max=SAMPLED_LENGTH)
    room = min(int(np.sum(np.cumsum(lengths) <= SAMPLE_CHARACTERS)), SAMPLE_POSTS)
    kept = posts.take(order[:room])
    if (lengths[:room] == SAMPLED_LENGTH).any():
        kept = kept.set_column(
            SCHEMA.get_field_index("text"), "text", pc.utf8_slice_codeunits(kept["text"], 0, SAMPLED_LENGTH)
        )
    return kept, room < len(order)
