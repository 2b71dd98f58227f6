"""Ranking the accounts of a pile: `find` picks out the likeliest, and the pair scorer gives their ratios."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.special import expit, logit

from proseprint.calibration.bounds import CONCLUSIVE, LN_10, bound_llrs
from proseprint.calibration.calibrator import compute_llrs, resolve_weights
from proseprint.calibration.identification import extract_pooling_features
from proseprint.corpus.keys import add_keys
from proseprint.corpus.piles import Pile
from proseprint.corpus.posts import table_of, with_columns
from proseprint.datasets.account_sampling import assign_accounts, sample_accounts
from proseprint.datasets.accounts import Accounts, gather_accounts
from proseprint.tasks.find.ranking import DetectionResult
from proseprint.tasks.known import NO_ACCOUNT, UNSCORED
from proseprint.tasks.model import Model
from proseprint.tasks.pairs import MAX_COHORT_ACCOUNTS, compare_accounts
from proseprint.tasks.sources import TrainingInput

COMPARED_ACCOUNTS, MIN_COHORT_ACCOUNTS, MIN_FLAGGED_POSTS = 50, 10, 10
TARGET = "\0target"  # no account of a file has such a name


class ComparedAccounts(NamedTuple):
    """Each of `pairs` has the rows in `accounts` of the target and of one of `names`."""

    accounts: Accounts
    names: pd.Index
    pairs: np.ndarray


def rank_accounts(
    source: Model | TrainingInput, pile: Pile, result: DetectionResult, accounts: pd.Series, prior: float | None
) -> tuple[pd.DataFrame, ComparedAccounts | None]:
    """Return the ranking, and the accounts whose ratios come from the pair scorer.

    An account is flagged if it is likelier the target's than not, and its pooled score speaks for that too.

    Its prior is `prior`, or else odds of one to the number of accounts. It is also flagged if most of its many
    posts are, unless its ratio speaks against that. A saved model has no texts to compare, a few accounts are
    too small a cohort, and a very short one has no profile, so their ratios are those of the pooled scores.
    Those assume that the target is present, so their probabilities are scaled by that of presence.
    """
    posts = result.posts.assign(account=accounts)
    table, groups = _pool_posts(posts, result), posts.groupby("account", sort=False)
    table = table.sort_values("score", ascending=False, kind="stable")
    presence, compared = pd.Series(result.detection.presence, table.index), None
    names = table.index[table["score"].notna() & (table.index != "")]
    if isinstance(source, TrainingInput):
        leaders = names[:COMPARED_ACCOUNTS].tolist()
        compared = _pair_with_target(source, result.model.targets[0], pile, posts.sort_index(), leaders)
    if compared:
        ratios = compare_accounts(compared.accounts, compared.pairs)["log10_lr"].set_axis(compared.names)
        # An account that is less like the target than all of those is no likelier than the least of them.
        rest = table["log10_lr"][names[COMPARED_ACCOUNTS:]].clip(upper=ratios.min())
        table.update({"log10_lr": pd.concat([ratios, rest])})
        presence[compared.names] = 1.0
    threshold = -logit(prior) / LN_10 if prior else max(np.log10(len(table)), CONCLUSIVE)
    sizes, flagged_counts = (own.reindex(table.index) for own in (groups.size(), groups["flagged"].sum()))
    probabilities = presence * expit(LN_10 * (table["log10_lr"] - threshold))
    is_probable = (probabilities > 0.5) & (table["score"] > 0)
    is_probable |= (flagged_counts >= (sizes / 2).clip(lower=MIN_FLAGGED_POSTS)) & (table["log10_lr"] > 0)
    table = table.assign(flagged=is_probable & (table.index != ""), posts=sizes, flagged_posts=flagged_counts)
    table["best_post"] = groups["id"].first()
    table["note"] = np.select([table["score"].isna(), table.index == ""], [UNSCORED, NO_ACCOUNT], "")
    table["probability"] = probabilities
    return table.rename_axis("id").reset_index().sort_values(["log10_lr", "score"], ascending=False), compared


def _pool_posts(posts: pd.DataFrame, result: DetectionResult) -> pd.DataFrame:
    """Each account's LLR, before and after the bound. A repeated post counts once."""
    llrs = posts[posts["scored"]].drop_duplicates(["account", "key"]).groupby("account", sort=False)["score"]
    features = extract_pooling_features(LN_10 * llrs.mean().to_numpy()[:, None], llrs.size().to_numpy())
    pooled = compute_llrs(features, resolve_weights(result.model.weights)["pooling"])[:, 0]
    # A lone account has nobody to be set against, and so gets no evidence.
    other_count = max(len(pooled) - 1, result.model.non_target_count)
    bounded = bound_llrs(pooled, other_count, other_count) * (other_count > 0)
    table = pd.DataFrame({"score": pooled, "log10_lr": bounded}, llrs.size().index) / LN_10
    return table.reindex(posts["account"].unique())


def _pair_with_target(
    source: TrainingInput, target: int, pile: Pile, posts: pd.DataFrame, names: list[str]
) -> ComparedAccounts | None:
    """Pair each of `names` that has enough text with the target, with the pile's accounts as the cohort."""

    def generate_batches() -> Iterator[pa.Table]:
        start = 0
        for batch in pile.stream("Comparing"):
            own = posts[start : (start := start + len(batch))]
            is_kept = (own["scored"] & (own["account"] != "")).to_numpy()
            yield with_columns(batch, account=own["account"].tolist()).filter(is_kept)
        # The background may hold the account sought under another name, so it serves only where accounts are few.
        if posts["account"].nunique() < MIN_COHORT_ACCOUNTS:
            yield from assign_accounts([source.background], None)

    known = source.texts.take(np.flatnonzero(source.texts.authors == target)).texts
    cohort = sample_accounts(generate_batches(), MAX_COHORT_ACCOUNTS, names)
    own = add_keys(table_of(known, account=[TARGET] * len(known)))
    sample = pd.concat([sample_accounts([own]), cohort])
    accounts = gather_accounts([sample], source.scorer.style_only, [chain([own], generate_batches())])
    row, *rows = accounts.locate_names([TARGET, *names])
    found = pd.Series(rows, names, int).loc[lambda own: own >= 0]
    if row < 0 or found.empty or len(accounts) <= MIN_COHORT_ACCOUNTS:
        return None
    return ComparedAccounts(accounts, found.index, np.column_stack([np.full(len(found), row), found]))
