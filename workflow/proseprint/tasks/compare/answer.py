"""Whether two bodies of text are by one person: the pair scorer on one pair, with the background as its cohort."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from proseprint.corpus.piles import Pile
from proseprint.corpus.posts import with_columns
from proseprint.datasets.account_sampling import assign_accounts, sample_accounts
from proseprint.datasets.accounts import BORROWED, MIN_CHARACTERS, TOO_LITTLE, Accounts, gather_accounts
from proseprint.datasets.own_words import Borrowed
from proseprint.errors import InputError
from proseprint.features.word_runs import word_runs
from proseprint.scorers.unmasking import Curve, unmask
from proseprint.tasks.compare.scripts import measure_scripts
from proseprint.tasks.pairs import MAX_COHORT_ACCOUNTS, METHODS, Comparisons, compare_accounts, make_check

SIDES = ["\0A", "\0B"]  # no account of a file has such a name
MIN_SCRIPT_SHARE = 0.1  # of the background's letters, in a side's main script
MIN_UNIQUE_LENGTH = 200  # characters. Two people may well write a shorter text alike
NO_BACKGROUND = (
    "compare needs a background: texts by other people, which show how alike two strangers usually are. Take 20 "
    "writers or more, with about as much text each as A and B, in the same language, genre and period: other users "
    "of the forum, other senders in the mailbox, or other authors of the time. Pass them with --background."
)


@dataclass(frozen=True)
class Comparison:
    accounts: Accounts
    rows: np.ndarray  # of the two sides in `accounts`
    ratio: pd.Series  # a row of `tabulate_ratios`
    curve: Curve
    check: Comparisons | None  # the background's own pairs
    check_log10_lrs: np.ndarray
    posts: pd.DataFrame  # the sample of the sides and the background, before any passage was left out

    @property
    def sides(self) -> list[list[str]]:
        return [self.accounts.texts[row] for row in self.rows]

    @property
    def background(self) -> list[str]:
        return [text for row, own in enumerate(self.accounts.texts) if row not in self.rows for text in own]


def compare_piles(first: Pile, second: Pile, background: Pile | None, method: str, style_only: bool) -> Comparison:
    if method not in METHODS:
        raise InputError(f"Unknown method {method!r}. Choose from {', '.join(METHODS)}.")
    if background is None:
        raise InputError(NO_BACKGROUND)
    sides = list(map(_read_side, (first, second), SIDES, strict=True))
    posts = pd.concat([sample_accounts(sides), _sample_background(background, pa.concat_tables(sides))])
    batches = chain(sides, assign_accounts(background.stream("Checking copies"), None))
    accounts = gather_accounts([posts], style_only, [batches])
    rows = accounts.locate_names(SIDES)
    if not len(others := np.setdiff1d(np.arange(len(accounts)), rows)):
        raise InputError(
            f"{background.name} has no other writer with {MIN_CHARACTERS} characters of their own. It holds "
            "nothing but short, empty or quoted posts, and posts by the authors in question."
        )
    for pile, name in zip((first, second), SIDES, strict=True):
        _check_side(pile, name, posts, accounts.table.set_index("name")["note"][name])
    texts, words = [accounts.texts[row] for row in rows], accounts.function_words
    if method == METHODS[0]:
        ratios = compare_accounts(accounts, rows[None])
    else:  # The sides are sorted, so that A and B can change places.
        ratios = Comparisons(
            sorted(texts), np.array([[0, 1]]), [accounts.texts[row] for row in others], words
        ).compute_ratios(method)
    check = make_check(accounts, others, sorted(accounts.table["characters"][rows]))
    checked = check.compute_ratios(method)["log10_lr"].to_numpy() if check else np.zeros(0)
    return Comparison(accounts, rows, ratios.iloc[0], unmask(*texts), check, checked, posts)


def _read_side(pile: Pile, name: str) -> pa.Table:
    posts = pile.whole()
    if len(names := posts["author"].drop_null().unique()) > 1:
        raise InputError(
            f"{pile.name} has {len(names):,} authors or sub-folders, such as {names[0]} and {names[1]}. "
            "Each side must be one person's, under one name or in one flat folder."
        )
    return with_columns(posts, account=[name] * len(posts))


def _sample_background(background: Pile, sides: pa.Table) -> pd.DataFrame:
    """Leave out copies of the sides' texts, and whoever has their name or one of their longer texts."""
    suspects = set(sides["author"].drop_null().to_pylist())

    def filter_batches() -> Iterator[pa.Table]:
        for batch in assign_accounts(background.stream("Sampling"), None):
            is_copy = pc.is_in(batch["key"], sides["key"]).to_numpy()
            lengths = pc.utf8_length(batch["text"]).to_numpy()
            suspects.update(batch["account"].filter(is_copy & (lengths >= MIN_UNIQUE_LENGTH)).to_pylist())
            yield batch.filter(batch["author"].is_valid().to_numpy() | (~is_copy & (lengths >= MIN_CHARACTERS)))

    posts = sample_accounts(filter_batches(), MAX_COHORT_ACCOUNTS)
    own_words = Borrowed(pd.unique(word_runs(sides["text"].to_pylist()).hashes)).own_words(posts["text"].tolist())
    is_copy = np.array([not text for text in own_words], bool) & (posts["text"].str.len() >= MIN_UNIQUE_LENGTH)
    return posts[~posts["author"].isin(suspects) & ~is_copy]


def _check_side(pile: Pile, name: str, posts: pd.DataFrame, note: str) -> None:
    texts, background = posts["text"][posts["author"] == name], posts["text"][~posts["author"].isin(SIDES)]
    if note == TOO_LITTLE:
        length = texts.str.len().sum()
        raise InputError(f"{pile.name} has {length} characters to compare. Under {MIN_CHARACTERS}, no style shows.")
    if shares := measure_scripts(texts):
        script = max(shares, key=lambda name: shares[name])
        if measure_scripts(background[:: len(background) // 1000 + 1]).get(script, 0) < MIN_SCRIPT_SHARE:
            raise InputError(
                f"{pile.name} is in {script} letters and the background is not. Use one in that script."
            )
    if note == BORROWED:
        raise InputError(
            f"Nearly all of {pile.name} is quoted or also stands in the other, and a copy shows no style."
        )
    if note:
        raise InputError(f"{pile.name} is {note}, which shows no style.")
