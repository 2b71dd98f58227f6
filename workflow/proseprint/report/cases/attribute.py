"""The page for `attribute`: counts by author, and every post, account or stretch with its answer."""

from html import escape
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from proseprint.corpus.piles import Pile
from proseprint.plurals import counted
from proseprint.report.canvas import data_uri
from proseprint.report.cases import plots
from proseprint.report.cases.page import FORMS, MOST_LISTED, in_words, write_case
from proseprint.report.cases.posts import excerpts, habits_of, marked
from proseprint.report.listing import Listing
from proseprint.report.provenance import Provenance
from proseprint.tasks.attribute.answers import INCONCLUSIVE
from proseprint.tasks.known import EXCERPT
from proseprint.tasks.model import Model
from proseprint.tasks.wording import weight_of_evidence

MOST_EXPLAINED, DRAWN_TEXTS = 5000, 20
MAX_EXPLAINED_ACCOUNTS = 1000
NOBODY = "none of them"


def write_attributions(
    path: Path,
    model: Model,
    pile: Pile,
    rows: pd.DataFrame,
    table: pd.DataFrame,
    accounts: pd.Series | None,
    provenance: Provenance,
) -> None:
    """`rows` has the answer for each post. With `accounts`, which has each post's, `table` has their answers."""
    posts = rows[:MOST_LISTED]
    explained = _to_explain(posts)
    first = {"Post": posts["id"], "Account": posts["given_author"] if accounts is None else accounts[posts.index]}
    listing = None
    if accounts is not None:
        details = _explain_accounts(model, pile, rows.assign(account=accounts), table)
        listing = _listing("accounts", {"Account": table["id"], "Posts": table["posts"]}, table, details)
    values = _explained(model, rows, posts, explained, pile.texts(explained.index), first, "post")
    _write_page(
        path,
        table,
        provenance,
        title="Who wrote these posts?",
        accounts=listing,
        strips=None,
        rolling=None,
        **values,
    )


def _explain_accounts(model: Model, pile: Pile, rows: pd.DataFrame, table: pd.DataFrame) -> dict[int, str]:
    """An account's ratio is pooled from its posts. It opens to the strongest for its answer, and for another."""
    accounts = table.assign(scored=True, position=np.arange(len(table))).dropna(subset="probability")
    accounts = _to_explain(accounts, MAX_EXPLAINED_ACCOUNTS).set_index("id")
    posts = rows[rows["scored"] & rows["account"].isin(accounts.index)].copy()
    # The prior of a single post plays no part in an account's answer, so each post counts for the likelier writer.
    is_overruled = posts["log10_lr"] < 0
    for pair in (["author", "runner_up"], ["first", "second"]):
        posts.loc[is_overruled, pair] = posts.loc[is_overruled, pair[::-1]].to_numpy()
    posts = posts.assign(log10_lr=posts["log10_lr"].abs()).sort_values("log10_lr", ascending=False)
    answers = posts["account"].map(accounts["author"])
    posts = posts.assign(agrees=posts["author"] == answers)
    counts = posts.groupby("account")["agrees"].agg(["sum", "size"])
    details = {
        row.position: f"<p>{escape(_verdict(row))} The evidence of {row.sum:,} of its "
        f"{counted(row.size, 'scored post')} favours {escape(row.author or NOBODY)}.</p>"
        for row in accounts.join(counts).itertuples()
    }
    shown = posts.drop_duplicates(["account", "agrees"]).sort_values("agrees", ascending=False, kind="stable")
    verdicts = list(map(_verdict, shown.itertuples()))
    texts = marked(model, shown, pile.texts(shown.index), shown[["first", "second"]].to_numpy(), verdicts)
    for post, text in zip(shown.itertuples(), texts, strict=True):
        heading = f"Its strongest post for {escape(post.author or NOBODY)}, {escape(post.id)}"
        details[accounts["position"][post.account]] += f"<h4>{heading}</h4>{text}"
    return details


def write_segments(
    path: Path,
    model: Model,
    pile: Pile,
    segments: pd.DataFrame,
    windows: pd.DataFrame,
    table: pd.DataFrame,
    provenance: Provenance,
) -> None:
    rows, numbers = segments[:MOST_LISTED], segments["post"][:MOST_LISTED].unique()
    whole = dict(zip(numbers, pile.texts(numbers), strict=True))
    # A bound is no more exact than a window, so a segment's first words may be the previous author's.
    rows = rows.assign(excerpt=[_preview_segment(whole[row.post], row) for row in rows.itertuples()])
    first = {"Title": rows["id"], "From about": rows["start"].round(-2), "To about": rows["end"].round(-2)}
    explained = _to_explain(rows)
    texts = [whole[row.post][row.start : row.end].strip() for row in explained.itertuples()]
    values = _explained(model, segments, rows, explained, texts, first, "stretch")
    drawn = rows.groupby("post").size().nlargest(DRAWN_TEXTS).index
    strips = rows[rows["post"].isin(drawn) & rows["scored"]].replace({"author": {"": NOBODY}})
    figure = data_uri(lambda: plots.strips(strips)) if len(strips) else None
    shown = windows[windows["id"] == rows["id"][rows["post"] == drawn[0]].iloc[0]]
    values["rolling"] = data_uri(lambda: plots.draw_window_scores(shown)) if len(shown) else None
    title = "Where does the hand change?"
    _write_page(path, table, provenance, title=title, accounts=None, strips=figure, **values)


def _preview_segment(text: str, segment: Any) -> str:
    middle = text[(segment.start + segment.end) // 2 : segment.end][:EXCERPT]
    return "…" + " ".join(middle.split()[1:] or [middle]) if segment.start else segment.excerpt


def _write_page(path: Path, table: pd.DataFrame, provenance: Provenance, **values: Any) -> None:
    write_case(path, "attribute.html", table.attrs["summary"], 2, provenance, **values)


def _to_explain(rows: pd.DataFrame, limit: int = MOST_EXPLAINED) -> pd.DataFrame:
    """All, or else the surest and the least sure."""
    ranks = rows["probability"].rank(method="first", na_option="top")
    return rows[(ranks <= limit / 2) | (ranks > len(rows) - limit / 2)]


def _explained(
    model: Model,
    all_rows: pd.DataFrame,
    rows: pd.DataFrame,
    explained: pd.DataFrame,
    texts: list[str],
    first: dict,
    unit: str,
) -> dict[str, Any]:
    verdicts = [_verdict(row) for row in explained.itertuples()]
    details = marked(model, explained, texts, explained[["first", "second"]].to_numpy(), verdicts)
    answered, names = all_rows.dropna(subset="probability"), [*model.known.authors, NOBODY]
    groups = answered[answered["note"] != INCONCLUSIVE].groupby("first")["probability"]
    counts = pd.DataFrame({"Answers": groups.size(), "Over 90% sure": groups.agg(lambda own: (own > 0.9).sum())})
    counts = counts.reindex(counts.index.union(range(len(names) - 1)), fill_value=0).rename(index=names.__getitem__)
    surest = explained.assign(text=texts).dropna(subset="probability").sort_values("probability", ascending=False)
    return {
        "unit": unit,
        "authors": Listing(
            "authors", counts.sort_values("Answers", ascending=False).rename_axis("Author").reset_index()
        ),
        "posts": _listing("posts", first, rows, dict(zip(explained.index.tolist(), details, strict=True))),
        "unlisted": len(all_rows) - len(rows),
        "habits": habits_of(
            model, {author: own["text"].tolist() for author, own in surest.groupby("first") if author >= 0}
        ),
        "figure": data_uri(lambda: plots.chances(answered["probability"].to_numpy(), "Answers")),
    }


def _verdict(row: Any) -> str:
    if not row.scored:
        return f"Not scored: {row.note}."
    first, second = (name or "an outsider" for name in (row.author, row.runner_up))
    verdict = weight_of_evidence(row.log10_lr, (first, second), (f"{first} wrote it", f"{second} wrote it"))
    is_overruled = row.log10_lr < 0 and row.note != INCONCLUSIVE
    return verdict + f" The answer is still {first}, who seems to have written more here." * is_overruled


def _listing(name: str, first: dict[str, pd.Series], rows: pd.DataFrame, details: dict[int, str]) -> Listing:
    answer, runner_up = (
        rows[own].mask((rows[own] == "") & rows["probability"].notna(), NOBODY) for own in ("author", "runner_up")
    )
    columns = {
        "Answer": answer.mask(rows["note"] == INCONCLUSIVE, "too close to call"),
        "Chance": rows["probability"].mask(rows["note"] == INCONCLUSIVE),
        "Runner-up": runner_up,
        "Their chance": rows["runner_up_probability"],
        "Evidence": rows["log10_lr"],
        "In words": rows["log10_lr"].map(in_words),
        **({"Text": excerpts(rows)} if "excerpt" in rows else {}),
        "Note": rows["note"].mask(rows["note"] == INCONCLUSIVE, ""),
    }
    return Listing(name, pd.DataFrame(first | columns), details, dict.fromkeys(["Answer", "In words"]), FORMS)
