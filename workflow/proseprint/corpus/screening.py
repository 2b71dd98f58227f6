"""Signs that a blog has several writers (Dreier 2009, III.A.3)."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

Category = Literal["signed", "unsigned", "some_signed", "conflicted"]

# RE2 matches a pattern that ends in `$` backwards, so a long post costs no more than a short one.
SIGNATURE = r"\s(?P<marks>[!~*-]+)\s*(?P<word>\w+)\s*$"


@dataclass(frozen=True)
class Screening:
    """An author passes if they are in one of `categories` and over neither threshold."""

    categories: tuple[Category, ...] = ("unsigned", "some_signed")
    max_mean_posts_per_day: float = 2.0
    max_posts_in_a_day: int = 11


def screen(batches: Iterable[pa.Table], rules: Screening | None) -> pd.DataFrame:
    """One row an author, with their counts, signature category and verdict. Without rules, all pass."""
    posts = pa.concat_tables(_measure(batch) for batch in batches).to_pandas()
    posts["author"] = posts["author"].fillna("")  # counted as one blog, which never passes
    # The thesis's "day" is a run of posts with the same date string, not a distinct date.
    before = posts.groupby("author")["day"].shift()
    posts["new_day"] = posts["day"].isna() | (posts["day"] != before)
    posts["run"] = posts.groupby("author")["new_day"].cumsum()
    authors = posts.groupby("author").agg(
        posts=("words", "size"),
        words=("words", "sum"),
        days=("run", "max"),
        signed_posts=("signature", "count"),
        signatures=("signature", "nunique"),
    )
    authors["mean_posts_per_day"] = authors["posts"] / authors["days"]
    authors["max_posts_in_a_day"] = posts.groupby(["author", "run"]).size().groupby("author").max()
    authors["category"] = np.select(
        [authors["signatures"] == 0, authors["signatures"] > 1, authors["signed_posts"] == authors["posts"]],
        ["unsigned", "conflicted", "signed"],
        "some_signed",
    )
    authors["over_threshold"], authors["passed"] = False, True
    if rules:
        authors["over_threshold"] = (authors["mean_posts_per_day"] > rules.max_mean_posts_per_day) | (
            authors["max_posts_in_a_day"] > rules.max_posts_in_a_day
        )
        authors["passed"] = authors["category"].isin(rules.categories) & ~authors["over_threshold"]
    authors["passed"] &= authors.index != ""
    return authors.reset_index()


def _measure(batch: pa.Table) -> pa.Table:
    texts = batch["text"].combine_chunks()
    found = pc.extract_regex(texts, SIGNATURE)
    marks, word = (part.cast(pa.string()) for part in found.flatten())
    signatures = pc.binary_join_element_wise(marks, word, "")
    return (
        batch.select(["author", "day"])
        .append_column("signature", signatures)
        .append_column("words", pa.array(_count_words(texts)))
    )


def _count_words(texts: pa.LargeStringArray) -> np.ndarray:
    """Runs between ASCII white space, counted on the bytes. Cleaned posts neither start nor end with any."""
    offsets = np.frombuffer(texts.buffers()[1], np.int64)[texts.offset :][: len(texts) + 1]
    blank = np.frombuffer(texts.buffers()[2], np.uint8)[offsets[0] : offsets[-1]] <= ord(" ")
    # A bit for each byte after which a word starts, summed up to each offset a byte of bits at a time.
    bits = np.append(np.packbits(blank[:-1] > blank[1:], bitorder="little"), np.uint8(0))
    place, rest = np.divmod(offsets - offsets[0], 8)
    before = np.cumsum(np.bitwise_count(bits), dtype=np.int32)[place] - np.bitwise_count(bits[place] >> rest)
    return np.diff(before.astype(np.int64)) + (np.diff(offsets) > 0)
