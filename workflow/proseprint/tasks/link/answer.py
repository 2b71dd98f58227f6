"""Which pairs of accounts are linked, and which accounts are one person."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit

from proseprint.calibration.bounds import LN_10
from proseprint.calibration.verification import estimate_pair_odds, select_links
from proseprint.corpus.names import fold
from proseprint.datasets.account_sampling import ACCOUNT_CHARACTERS
from proseprint.datasets.accounts import Accounts, are_texts
from proseprint.errors import InputError
from proseprint.plurals import counted, list_names
from proseprint.scorers.pairs import score_pairs
from proseprint.tasks.link.clustering import cluster_accounts
from proseprint.tasks.pairs import make_check, tabulate_ratios

SCORED_COLUMNS = ["first", "second", "score", "log10_lr"]
NEAREST = 10  # pairs that are listed for each account, at least
TEXT_THRESHOLD = 0.3  # the probability from which lone texts are grouped: a clustering gains from likely guesses


class ScoredPairs(NamedTuple):
    """`pairs` has SCORED_COLUMNS, with rows of `accounts`. The counts are of accounts that were cut in two."""

    accounts: pd.DataFrame
    pairs: pd.DataFrame
    halved_count: int = 0
    relinked_count: int = 0


@dataclass(frozen=True)
class Links:
    """`pairs` is best first. `accounts` has a `person` for each: people with several accounts come first."""

    scored: ScoredPairs
    accounts: pd.DataFrame
    pairs: pd.DataFrame
    prior_log_odds: float

    def select_accounts(self, rows: pd.Index) -> Links:
        own = self.accounts.loc[rows]
        pairs = self.pairs[self.pairs["first"].isin(own.index) | self.pairs["second"].isin(own.index)]
        return replace(self, accounts=self.accounts[self.accounts["person"].isin(own["person"])], pairs=pairs)


def score_accounts(accounts: Accounts) -> ScoredPairs:
    """With two piles, only the pairs across them are kept."""
    if len(accounts) < 2:
        return ScoredPairs(accounts.table, pd.DataFrame(np.zeros((0, 4), int), columns=SCORED_COLUMNS))
    piles = accounts.table["pile"].to_numpy()
    split = int(np.sum(piles[: len(accounts)] == 0))
    pairs = tabulate_ratios(score_pairs(accounts.texts, accounts.function_words, split=split))[SCORED_COLUMNS]
    pairs = pairs[piles[pairs["first"]] != piles[pairs["second"]]] if piles.any() else pairs
    rows = np.random.default_rng(0).permutation(len(accounts))
    if not (check := make_check(accounts, rows, [ACCOUNT_CHARACTERS] * 2)):
        return ScoredPairs(accounts.table, pairs)
    is_linked = check.compute_ratios()["log10_lr"][check.is_same] > np.log10(len(check.cohort))
    return ScoredPairs(accounts.table, pairs, len(is_linked), int(is_linked.sum()))


def decide_links(scored: ScoredPairs, prior: float | None = None) -> Links:
    """`prior` is the share of the accounts whose owner has another. With two piles, it is of the smaller."""
    accounts, pairs = scored.accounts, scored.pairs
    usable = accounts[accounts["note"] == ""]
    sizes = np.bincount(usable["pile"], minlength=accounts["pile"].max() + 1)
    if not sizes.all() or sizes.sum() < 2:
        raise InputError(
            " ".join(["There is no pair of accounts to weigh.", *describe_unscored(accounts)])
            + " The accounts are the column `author`, or the one that --by names."
        )
    ends, llrs = pairs[["first", "second"]].to_numpy(), pairs["log10_lr"].to_numpy() * LN_10
    is_texts = are_texts(usable)
    odds = estimate_pair_odds(ends, llrs, sizes, is_texts, prior)
    probabilities, is_linked = expit(llrs + odds), select_links(llrs, odds)
    # Without any link, nothing shows that two of the texts are one person's.
    threshold = (TEXT_THRESHOLD if is_texts else 0.5) if is_linked.any() else 1
    people = pd.Series(cluster_accounts(ends, probabilities * (llrs > 0), len(accounts), threshold))
    accounts = accounts.assign(person=people, accounts=people.groupby(people).transform("size"))
    accounts = accounts.sort_values(["accounts", "pile", "name"], ascending=[False, True, True])
    accounts["person"] = pd.factorize(accounts["person"])[0] + 1
    # In each pair, the account of the first pile or with the lower name comes first.
    ranks = accounts.groupby(["pile", "name"]).ngroup().sort_index().to_numpy()
    first, second = np.take_along_axis(ends, ranks[ends].argsort(axis=1), axis=1).T
    pairs = pairs.assign(first=first, second=second, probability=probabilities, linked=is_linked)
    pairs = pairs.sort_values(["log10_lr", "score"], ascending=False, kind="stable")
    return Links(scored, accounts, pairs[mark_nearest(pairs) | pairs["linked"]], odds)


def mark_nearest(pairs: pd.DataFrame) -> np.ndarray:
    """Of pairs that are best first: which are among the nearest of one of their accounts."""
    ends = pd.Series(pairs[["first", "second"]].to_numpy().ravel())
    return (ends.groupby(ends).cumcount().to_numpy().reshape(-1, 2) < NEAREST).any(axis=1)


def locate_account(accounts: pd.DataFrame, name: str) -> pd.Index:
    """Return the rows of the accounts of that name that can be scored."""
    own = accounts[accounts["name"] == name]
    own = own if len(own) else accounts[accounts["name"].map(fold) == fold(name)]
    if own.empty:
        examples = list_names(sorted(accounts["name"]))
        raise InputError(f"No account is named {name!r}. Some that there are: {examples}.")
    if (own["note"] != "").all():
        raise InputError(f"The account {name} cannot be weighed: {own['note'].iloc[0]}.")
    return own.index[own["note"] == ""]


def describe_unscored(accounts: pd.DataFrame) -> list[str]:
    return [
        f"Not weighed: {counted(len(names), 'account')} ({note}): {list_names(sorted(names))}."
        for note, names in accounts[accounts["note"] != ""].groupby("note")["name"]
    ]
