"""The page for `link`: the people found, each link with its shared habits, and a map and a tree of the accounts."""

from pathlib import Path

import numpy as np
import pandas as pd

from proseprint.datasets.accounts import Accounts
from proseprint.report.canvas import data_uri
from proseprint.report.cases import plots
from proseprint.report.cases.page import FORMS, in_words, write_case
from proseprint.report.cases.pairs import render_pairs
from proseprint.report.listing import Listing
from proseprint.report.provenance import Provenance
from proseprint.report.summaries.link import PILES, UNJOINED, mark_unjoined_links
from proseprint.scorers.profiles import Profiles
from proseprint.tasks.link.answer import Links

LEAST_EXPLAINED, MOST_EXPLAINED = 200, 3000  # pairs
DRAWN, DRAWN_EACH = 40, 8  # accounts, and those of one person


def write_links(
    path: Path, links: Links, table: pd.DataFrame, accounts: Accounts, style_only: bool, provenance: Provenance
) -> None:
    pairs, names = links.pairs.reset_index(drop=True), accounts.table["name"]
    if accounts.table["pile"].any():
        names = names + " (" + PILES[accounts.table["pile"]] + ")"
    people = links.accounts.assign(name=names)
    explained = pairs[: int(np.clip(2 * pairs["linked"].sum(), LEAST_EXPLAINED, MOST_EXPLAINED))]
    rows = {
        "Rank": pairs.index + 1,
        "Account": table["a"],
        "Other account": table["b"],
        "Linked": pairs["linked"],
        "Chance": pairs["probability"],
        "Evidence": pairs["log10_lr"],
        "In words": pairs["log10_lr"].map(in_words),
        "Note": np.where(mark_unjoined_links(links), f"not joined: {UNJOINED}", ""),
    }
    ends = explained[["first", "second"]].to_numpy()
    sides = names.to_numpy()[ends].tolist()
    details = dict(enumerate(render_pairs(accounts, ends, sides, explained["log10_lr"], style_only)))
    joined = people[people["accounts"] > 1].groupby("person")
    found = joined.agg(Accounts=("name", "size"), Posts=("posts", "sum"), Names=("name", ", ".join))
    found["Also linked, but not joined"] = _list_other_links(links, names)
    left_out = people[people["note"] != ""][["name", "posts", "note"]]
    write_case(
        path,
        "link.html",
        table.attrs["summary"],
        2,
        provenance,
        title="Which accounts are the same person?",
        people=Listing("people", found.rename_axis("Person").reset_index()),
        pairs=Listing("pairs", pd.DataFrame(rows), details, dict.fromkeys(["Linked", "Account"]), FORMS),
        left_out=Listing(
            "left-out", left_out.set_axis(["Account", "Posts", "Reason"], axis=1), filters={"Reason": None}
        ),
        **_draw_figures(links, accounts, names),
    )


def _list_other_links(links: Links, names: pd.Series) -> pd.Series:
    """By person: the accounts that are linked to one of theirs, but were not joined to them."""
    apart = links.pairs[mark_unjoined_links(links)][["first", "second"]].to_numpy()
    people = links.accounts["person"].reindex(apart.ravel()).to_numpy()
    return names[apart[:, ::-1].ravel()].groupby(people).agg(lambda own: ", ".join(own.unique()))


def _draw_figures(links: Links, accounts: Accounts, names: pd.Series) -> dict[str, object]:
    """Of the accounts in the best pairs."""
    ends = links.pairs[["first", "second"]].to_numpy()
    people = links.accounts.query("accounts > 1")["person"].reindex(pd.unique(ends.ravel()))
    people = people[people.groupby(people.fillna(-people.index.to_series())).cumcount() < DRAWN_EACH][:DRAWN]
    if len(rows := people.index) < 3:
        return {"drawn": 0}
    profiles = Profiles.from_texts([accounts.texts[row] for row in rows], accounts.function_words)
    likeness, places = profiles.common @ profiles.common.T, rows.get_indexer(ends.ravel()).reshape(-1, 2)
    is_drawn = (places >= 0).all(axis=1)
    ratios = links.pairs["log10_lr"].to_numpy()[is_drawn]
    between = np.full(likeness.shape, min(ratios.min(), -1.0))
    between[*places[is_drawn].T] = between[*places[is_drawn].T[::-1]] = ratios
    labels, persons = names[rows].tolist(), people.fillna(0).astype(int).to_numpy()
    return {
        "drawn": len(rows),
        "map": data_uri(lambda: plots.account_map(likeness, labels, persons)),
        "tree": data_uri(lambda: plots.account_tree(between, labels, persons)),
    }
