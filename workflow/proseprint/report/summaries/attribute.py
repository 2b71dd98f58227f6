"""The tables and the summaries of `attribute`."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from proseprint.plurals import counted
from proseprint.report.summaries.cautions import describe_model, describe_notes
from proseprint.tasks.attribute.answers import ACCOUNT_COLUMNS, INCONCLUSIVE, POST_COLUMNS, Attributor
from proseprint.tasks.attribute.passages import SEGMENT_COLUMNS, WINDOW_LENGTH
from proseprint.tasks.wording import expected

MAX_CHANGES = 3  # that the summary lists


def tabulate_posts(attributor: Attributor, posts: pd.DataFrame) -> pd.DataFrame:
    lines = [*_describe_answers(attributor, posts, "post"), *_describe_cross_validation(attributor, posts)]
    return _make_table(attributor, posts[POST_COLUMNS], lines, posts)


def tabulate_accounts(attributor: Attributor, accounts: pd.DataFrame, posts: pd.DataFrame) -> pd.DataFrame:
    return _make_table(
        attributor, accounts[ACCOUNT_COLUMNS], _describe_answers(attributor, accounts, "account"), posts
    )


def tabulate_segments(attributor: Attributor, segments: pd.DataFrame) -> pd.DataFrame:
    counts = segments.groupby("post")["author"].nunique()
    first = f"The hand changes in {(counts > 1).sum():,} of {counted(len(counts), 'text')}."
    changes = segments[segments.groupby("post").cumcount() > 0][:MAX_CHANGES]
    if len(changes):
        listed = (
            f"to {row.author or 'an outsider'} near character {round(row.start, -2):,} in text {row.id}"
            for row in changes.itertuples()
        )
        first += (
            f" It changes {', '.join(listed)}{', and elsewhere' * (len(segments) - len(counts) > MAX_CHANGES)}."
        )
        first += f" Each change is placed to within about {WINDOW_LENGTH:,} characters."
    lines = [first, *_describe_answers(attributor, segments, "stretch", "stretches")]
    return _make_table(attributor, segments[SEGMENT_COLUMNS], lines, segments)


def _make_table(
    attributor: Attributor, table: pd.DataFrame, lines: Iterable[str], posts: pd.DataFrame
) -> pd.DataFrame:
    model, summary = attributor.model, list(lines)
    if attributor.identifier.is_atypical:
        summary.append(
            "These texts are atypical of the known ones, and so harder to attribute: they may be later, on other "
            "subjects or disguised. The probabilities allow for it. Known texts of the same kind would help."
        )
    negative_count = len(model.trained.validation.targets) + len(model.background_keys)
    table.attrs["summary"] = [*summary, *describe_model(model, negative_count), *describe_notes(posts)]
    return table


def _describe_answers(
    attributor: Attributor, rows: pd.DataFrame, unit: str, units: str | None = None
) -> Iterator[str]:
    answered, identifier = rows.dropna(subset="probability"), attributor.identifier
    is_named, errors = answered["author"] != "", 1 - answered["probability"]
    yield (
        f"Named one of {len(attributor.model.known.authors):,} authors for {is_named.sum():,} of "
        f"{counted(len(rows), unit, units)}. Expect {expected(errors[is_named].sum(), 'wrong name')} among them."
    )
    if identifier.is_open:
        is_unsure = answered["note"] == INCONCLUSIVE
        yield (
            f"Put down to none of them: {(~is_named & ~is_unsure).sum():,}. "
            f"Too close to call: {is_unsure.sum():,}. "
            f"Among those, expect {expected(errors[~is_named].sum(), 'error')} where a known author is missed, "
            f"if outsiders wrote {identifier.prevalences[-1]:.0%} of all."
        )
    else:
        yield "Only known authors can be named. If others may have written some, pass --open-set."


def _describe_cross_validation(attributor: Attributor, posts: pd.DataFrame) -> Iterator[str]:
    """Of the held-out known texts that are about as long as `posts`, or of all if none is."""
    validation, lengths = attributor.model.trained.validation, posts["length"][posts["scored"]]
    shortest, longest = lengths.quantile([0.05, 0.95])
    is_similar = (shortest / 2 <= validation.lengths) & (validation.lengths <= 2 * longest)
    if len(is_correct := validation.is_correct[is_similar] if is_similar.any() else validation.is_correct):
        share, count = np.mean(is_correct), len(is_correct)
        yield f"In cross-validation, {share:.0%} of {count:,} known samples of this length got their author."
