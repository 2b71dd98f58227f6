"""The tables and the summary of `link`."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from proseprint.datasets.accounts import are_texts
from proseprint.plurals import counted
from proseprint.tasks.link.answer import TEXT_THRESHOLD, Links, describe_unscored
from proseprint.tasks.pairs import MIN_HALVED
from proseprint.tasks.wording import expected, rounded

PILES = np.array(["old", "new"])
DATES = ["first_date", "last_date"]
FEW_ACCOUNTS = 20
UNJOINED = "the other accounts of the two people are too unlike"


def tabulate_pairs(links: Links, summary: Iterable[str]) -> pd.DataFrame:
    pairs = links.pairs.reset_index(drop=True)
    a, b = (links.scored.accounts.loc[pairs[end]].reset_index() for end in ("first", "second"))
    dates = [
        own[DATES].astype(pd.StringDtype("pyarrow")).add_prefix(prefix) for own, prefix in ((a, "a_"), (b, "b_"))
    ]
    table = pd.DataFrame({"a": a["name"], "b": b["name"]}).join(
        [pairs[["score", "log10_lr", "probability", "linked"]], *dates]
    )
    people = links.accounts.query("accounts > 1").groupby("person")["name"].agg(list).tolist()
    table.attrs |= {"summary": list(summary), "people": people}
    return table


def tabulate_people(links: Links) -> pd.DataFrame:
    accounts = links.accounts.sort_values("person", kind="stable").rename(columns={"name": "account"})
    table = accounts[["account", "person", "accounts", "posts", "note"]]
    table = table.assign(pile=PILES[accounts["pile"]]) if links.scored.accounts["pile"].any() else table
    return table.join(accounts[DATES].astype(pd.StringDtype("pyarrow")))


def mark_unjoined_links(links: Links) -> np.ndarray:
    first, second = (links.accounts["person"].reindex(links.pairs[end]).to_numpy() for end in ("first", "second"))
    return links.pairs["linked"].to_numpy() & (first != second)


def describe_links(links: Links, prior: float | None, excluded: pd.DataFrame | None = None) -> Iterator[str]:
    accounts, scored = links.accounts, links.scored
    linked, usable = links.pairs[links.pairs["linked"]], accounts[accounts["note"] == ""]
    new = "" if excluded is None else "new "
    if len(linked):
        yield (
            f"Linked {counted(len(linked), new + 'pair')} among {len(usable):,} accounts. "
            f"Expect {expected((1 - linked['probability']).sum(), 'false link')} among them."
        )
    elif new:
        yield f"No new pair of the {len(usable):,} accounts is linked."
    else:
        yield f"No pair of the {len(usable):,} accounts is linked: nobody has two, or they show too little to tell."
    if excluded is not None:
        seen, seen_links = counted(len(excluded), "pair"), counted(excluded["linked"].sum(), "link")
        yield f"Left out as already seen: {seen}, with {seen_links}."
    if len(joined := accounts.query("accounts > 1")):
        people = counted(joined["person"].nunique(), "person", "people")
        guesses = f" Lone texts are grouped from a probability of {TEXT_THRESHOLD:.0%}, and so less surely."
        yield f"{len(joined):,} accounts are joined into {people}." + guesses * are_texts(usable)
    if unjoined_count := mark_unjoined_links(links).sum():
        yield f"The grouping leaves out {counted(unjoined_count, 'link')}, where {UNJOINED}."
    pair_count = rounded(1 + np.exp(-links.prior_log_odds))
    source = "which follows from --prior" if prior else "as estimated from this pile"
    yield f"The probabilities assume that one in {pair_count} of all pairs of accounts is one person's, {source}."
    if scored.halved_count:
        yield (
            f"As a check, {scored.halved_count:,} accounts were cut into an earlier and a later half, and "
            f"{scored.relinked_count / scored.halved_count:.0%} were linked again. Two real accounts are often "
            "further apart, so a missing link shows little."
        )
    else:
        yield (
            "The ratios could not be checked on this pile, so they rest on the corpora that proseprint was "
            f"calibrated on. A check takes {2 * MIN_HALVED} accounts with two posts or more each."
        )
    if len(usable) < FEW_ACCOUNTS:
        yield "So few accounts show little of what is usual. Add other people's texts of the same kind."
    yield from describe_unscored(accounts)
