"""The page for `find`: the accounts if it pooled by them, and every post by rank."""

from html import escape
from pathlib import Path

import numpy as np
import pandas as pd

from proseprint.calibration.bounds import LN_10
from proseprint.corpus.piles import Pile
from proseprint.report.canvas import data_uri
from proseprint.report.cases import plots
from proseprint.report.cases.page import FORMS, MOST_LISTED, in_words, write_case
from proseprint.report.cases.pairs import render_pairs
from proseprint.report.cases.posts import excerpts, habits_of, marked
from proseprint.report.listing import Listing
from proseprint.report.provenance import Provenance
from proseprint.tasks.accounts import ComparedAccounts
from proseprint.tasks.find.ranking import DetectionResult
from proseprint.tasks.wording import weight_of_evidence

LEAST_EXPLAINED, MOST_EXPLAINED = 1000, 20_000  # posts. Between those, it is twice as many as are flagged


def write_findings(
    path: Path,
    pile: Pile,
    result: DetectionResult,
    table: pd.DataFrame,
    accounts: pd.Series | None,
    compared: ComparedAccounts | None,
    provenance: Provenance,
) -> None:
    """With `accounts`, which has each post's, `table` is their ranking."""
    model, detection = result.model, result.detection
    name = model.known.authors[model.targets[0]]
    posts = result.posts[: MOST_LISTED if accounts is not None else min(len(table), MOST_LISTED)]
    explained = posts[: int(np.clip(2 * posts["flagged"].sum(), LEAST_EXPLAINED, MOST_EXPLAINED))]
    texts, authors = pile.texts(explained.index), np.tile([0, -1], (len(explained), 1))
    verdicts = [
        _verdict(post.log10_lr, name) if post.scored else f"Not scored: {post.note}."
        for post in explained.itertuples()
    ]
    rows = {
        "Rank": np.arange(len(posts)) + 1,
        "Post": posts["id"],
        "Account": posts["author"] if accounts is None else accounts[posts.index],
        "Flagged": posts["flagged"],
        "Chance": posts["probability"],
        "Evidence": posts["log10_lr"],
        "In words": posts["log10_lr"].map(in_words),
        "Text": excerpts(posts),
        "Note": posts["note"],
    }
    details = dict(enumerate(marked(model, explained, texts, authors, verdicts)))
    samples = {
        "The posts in question": result.posts["log10_lr"].dropna().to_numpy(),
        "Known posts, tried as if they were in question": detection.known_llrs / LN_10,
    }
    line = detection.llr_threshold / LN_10 if posts["flagged"].any() else None
    filters = dict.fromkeys(["Flagged", "In words", *["Account"] * (accounts is not None)])
    account_listing = None
    if accounts is not None:
        post_details = dict(zip(explained["id"], details.values(), strict=True))
        pair_details = _explain_accounts(compared, table, model.trained.counter.style_only) if compared else {}
        account_listing = _list_accounts(table, name, pair_details, post_details)
    write_case(
        path,
        "find.html",
        table.attrs["summary"],
        2 if accounts is None else 3,
        provenance,
        title=f"Which posts are by {name}?",
        name=name,
        accounts=account_listing,
        posts=Listing("posts", pd.DataFrame(rows), details, filters, FORMS),
        unlisted=len(result.posts) - len(posts),
        habits=habits_of(model, {0: texts})[name],
        figure=data_uri(lambda: plots.histograms(samples, "Posts", line)),
        has_line=line is not None,
    )


def _verdict(log10_lr: float, name: str) -> str:
    return weight_of_evidence(log10_lr, (name, "someone else"), (f"{name} wrote it", "someone else wrote it"))


def _explain_accounts(compared: ComparedAccounts, table: pd.DataFrame, style_only: bool) -> dict[str, str]:
    """Return the pair scorer's evidence for each compared account that `table` lists."""
    is_listed = compared.names.isin(table["id"])
    names = compared.names[is_listed]
    sides, ratios = (["the known posts", other] for other in names), table.set_index("id")["log10_lr"][names]
    rendered = render_pairs(compared.accounts, compared.pairs[is_listed], sides, ratios, style_only)
    return dict(zip(names, rendered, strict=True))


def _list_accounts(
    table: pd.DataFrame, name: str, pair_details: dict[str, str], post_details: dict[str, str]
) -> Listing:
    """An account opens to the pair scorer's evidence and to its best post, as far as those were explained."""
    details = {}
    for index, row in enumerate(table.itertuples()):
        if not row.note and (row.id in pair_details or row.best_post in post_details):
            details[index] = pair_details.get(row.id) or f"<p>{escape(_verdict(row.log10_lr, name))}</p>"
            if row.best_post in post_details:
                details[index] += f"<h4>Its best post, {escape(row.best_post)}</h4>{post_details[row.best_post]}"
    rows = {
        "Rank": np.arange(len(table)) + 1,
        "Account": table["id"],
        "Flagged": table["flagged"],
        "Chance": table["probability"],
        "Evidence": table["log10_lr"],
        "In words": table["log10_lr"].map(in_words),
        "Posts": table["posts"],
        "Flagged posts": table["flagged_posts"],
        "Best post": table["best_post"],
        "Note": table["note"],
    }
    return Listing("accounts", pd.DataFrame(rows), details, {"Flagged": None}, FORMS)
