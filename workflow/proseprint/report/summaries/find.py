"""The table and the summary of `find`."""

from collections.abc import Iterator

import pandas as pd

from proseprint.plurals import counted
from proseprint.report.summaries.cautions import describe_model, describe_notes
from proseprint.tasks.find.ranking import COLUMNS, DetectionResult
from proseprint.tasks.wording import expected, percent

DEFAULT_DEPTHS = (10, 100)


def tabulate_detection(
    result: DetectionResult, prior: float | None, top: int | None, accounts: pd.DataFrame | None = None
) -> pd.DataFrame:
    """Return the first `top` posts or `accounts`, with `summary` and `presence` in `attrs`."""
    table = (result.posts[COLUMNS] if accounts is None else accounts).iloc[:top].reset_index(drop=True)
    summary = list(_describe_leads(result, prior, top if accounts is None else None, accounts is not None))
    if accounts is not None:
        summary[:1] = [
            f"Flagged {accounts['flagged'].sum():,} of {counted(len(accounts), 'account')}."
            + _describe_leader(accounts),
            f"Post by post, without the evidence that a whole account adds: {summary[0]}",
        ]
        if top:
            errors = expected((1 - table["probability"]).sum(), "false lead")
            summary.insert(1, f"Expect {errors} among the first {counted(len(table), 'account')}.")
    summary += [*describe_model(result.model, result.negative_count), *describe_notes(result.posts)]
    table.attrs |= {"summary": summary, "presence": result.detection.presence}
    return table


def _describe_leader(accounts: pd.DataFrame) -> str:
    for row in accounts[accounts["note"] == ""].head(1).itertuples():
        return (
            f" The likeliest is {row.id}, with a probability of {percent(row.probability)}, and "
            f"{row.flagged_posts:,} of its {counted(row.posts, 'post')} flagged."
        )
    return ""


def _describe_leads(
    result: DetectionResult, prior: float | None, top: int | None, is_pooled: bool
) -> Iterator[str]:
    posts = result.posts
    flagged, probabilities = posts[posts["flagged"]], posts["probability_if_present"].dropna()
    if len(flagged):
        errors = expected((1 - flagged["probability"]).sum(), "false lead")
        yield f"Flagged {len(flagged):,} of {len(posts):,} posts. Expect {errors} among them."
    else:
        yield f"None of the {len(posts):,} posts is flagged: none is more likely the author's than not."
    if not len(probabilities):
        return
    depths = sorted({min(depth, len(probabilities)) for depth in (*DEFAULT_DEPTHS, top or DEFAULT_DEPTHS[0])})
    forecasts = ", and ".join(
        f"{expected((1 - probabilities.iloc[:depth]).sum(), 'false lead')} among the first {depth:,}"
        for depth in depths
    )
    if prior:
        yield f"If the author wrote {prior:.2g} of the posts, as you said, expect {forecasts}."
    elif is_pooled:  # The accounts say more about presence than single posts do.
        yield f"If the author is in these posts, expect {forecasts} posts."
    else:
        yield (
            f"The probability that the author is in these posts at all is {percent(result.detection.presence)}, "
            f"starting from even odds. If they are, expect {forecasts}."
        )
    if result.detection.detector.cohort.is_mismatched:
        yield (
            "The background does not suit this case: the known texts and these posts both differ from it as "
            "another genre would. It counts for nothing in the ratios. Use one of their own kind."
        )
    if result.detection.is_ambiguous:
        yield (
            "Nearly all the posts resemble the known ones. They may all be the author's, or only unlike the "
            "model's background. Give the known posts in place of the model, so that it can learn from these posts."
        )
    if len(flagged):
        recall = flagged["probability_if_present"].sum() / probabilities.sum()
        share = (
            "Hardly any" if recall < 0.05 else "Nearly all" if recall >= 0.95 else f"About {10 * recall:.0f} in 10"
        )
        yield f"{share} of their posts would be flagged here."
