"""Putting a round to the pair scorer, as `compare` would."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from proseprint.datasets.account_sampling import sample_texts_by_account
from proseprint.datasets.accounts import gather_accounts
from proseprint.tasks.pairs import MAX_COHORT_ACCOUNTS, Comparisons
from proseprint.tasks.validate.rounds import Round

MAX_SIDES = 5  # of one writer's held-out texts


def run_compare(held_out: Round, side_size: int | None) -> Iterator[pd.DataFrame]:
    """Set each author's known texts against each writer's held-out ones, which are taken `side_size` at a time.

    The authors are divided into two halves. Each, with the background, is the cohort for the pairs of the other.
    """
    source, pile = held_out.known, held_out.pile
    names, background = np.array(source.known.authors), source.background.to_pandas()
    known = pd.DataFrame({"writer": names[source.texts.authors], "text": source.texts.texts}).assign(side="known")
    others = pd.DataFrame({"writer": background["author"].fillna(background["id"]), "text": background["text"]})
    writers = pile["author"].fillna(pile["group"]).fillna(pile["text"])
    numbers = pile.groupby(writers).cumcount() // (side_size or len(pile))
    questioned = pile.assign(writer=writers, side=numbers.astype(str))[numbers < MAX_SIDES]
    posts = pd.concat([known, others.assign(side="background"), questioned])
    posts["account"] = posts["side"] + " " + posts["writer"]
    sample = sample_texts_by_account(posts["account"].tolist(), posts["text"].tolist())
    accounts = gather_accounts([sample], source.scorer.style_only)
    table = accounts.table[: len(accounts)].join(posts.groupby("account")[["side", "writer"]].first(), "name")
    is_questioned = table["side"].str.isdigit()
    for tested in filter(len, (names[::2], names[1::2])):
        is_cohort = ~table["writer"].isin(tested) & table["writer"].isin(table["writer"][~is_questioned])
        cohort = [accounts.texts[row] for row in table.index[is_cohort & ~is_questioned][:MAX_COHORT_ACCOUNTS]]
        sides = table[~is_cohort].reset_index()
        first, second = (np.flatnonzero(is_questioned[sides["index"]] == value) for value in (False, True))
        if len(cohort) > 1 and len(first) and len(second):
            pairs = np.column_stack([first.repeat(len(second)), np.tile(second, len(first))])
            texts = [accounts.texts[row] for row in sides["index"]]
            ratios = Comparisons(texts, pairs, cohort, accounts.function_words).compute_ratios()["log10_lr"]
            author, writer = sides["writer"].to_numpy()[pairs.T]
            columns = {"author": author, "own": author == writer, "unseen": ~np.isin(writer, names)}
            yield pd.DataFrame({"log10_lr": ratios, **columns})
