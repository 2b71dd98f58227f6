"""The raw scores of simulated accounts, from the functions that `compare` and `link` call."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import comb

import numpy as np
import pandas as pd

from proseprint.calibration.pair_quality import PairQuality
from proseprint.datasets.account_sampling import sample_texts_by_account
from proseprint.datasets.accounts import are_texts, gather_accounts
from proseprint.datasets.simulated_accounts import RANDOM, AccountCase
from proseprint.scorers.pairs import PairScores, score_pairs
from proseprint.scorers.unmasking import unmask


@dataclass(frozen=True)
class AccountScores:
    task: str
    scores: PairScores
    owners: np.ndarray  # of each account
    trials: np.ndarray  # rows of `scores`
    unmasked_trials: np.ndarray  # one of those by one author and one by two, if there are any
    unmasking_accuracies: np.ndarray
    are_texts: bool

    @property
    def is_same(self) -> np.ndarray:
        return np.equal(*self.owners[self.scores.pairs.T])

    @property
    def quality(self) -> PairQuality:
        return PairQuality.from_scores(self.scores)

    @property
    def twin_count(self) -> int:
        """The pairs by one person, scored or not."""
        return sum(comb(size, 2) for size in np.bincount(self.owners))


def score_accounts(case: AccountCase) -> Iterator[AccountScores]:
    """Yield nothing if under three accounts have enough text."""
    sample = sample_texts_by_account(case.posts["account"].tolist(), case.posts["text"].tolist())
    accounts = gather_accounts([sample], case.style_only)
    if len(accounts) < 3:
        return
    table = accounts.table[: len(accounts)]
    owners = pd.factorize(case.posts.groupby("account")["author"].first()[table["name"]])[0]
    pairs = accounts.locate_names([name for pair in case.trials for name in pair]).reshape(-1, 2)
    pairs = pairs[(pairs >= 0).all(axis=1)]
    scores = score_pairs(accounts.texts, accounts.function_words, pairs)
    trials = scores.locate_pairs(*pairs.T)
    unmasked = trials[np.unique(np.equal(*owners[pairs.T]), return_index=True)[1]][: 2 * (case.task == RANDOM)]
    accuracies = [unmask(*(accounts.texts[row] for row in pair)).accuracy.mean() for pair in scores.pairs[unmasked]]
    yield AccountScores(case.task, scores, owners, trials, unmasked, np.array(accuracies), are_texts(table))
