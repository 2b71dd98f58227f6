"""How well `compare` tells a blog's two halves from halves of two blogs."""

import numpy as np
import pandas as pd
import pyarrow as pa

from proseprint.corpus.quotations import without_quotations
from proseprint.datasets.account_sampling import sample_texts_by_account
from proseprint.datasets.accounts import gather_accounts
from proseprint.datasets.frames import codes, in_time_order, reasons_to_drop
from proseprint.datasets.own_words import each_passage_once
from proseprint.errors import InputError
from proseprint.evaluation.likelihood import calibration
from proseprint.evaluation.metrics import RESAMPLES
from proseprint.tasks.pairs import MAX_COHORT_ACCOUNTS, Comparisons, cut_in_two

OTHER_PAIRS = 10  # by two people, for each pair by one


def assess_comparisons(table: pa.Table, method: str, size: int, seed: int) -> dict[str, pd.DataFrame]:
    """The authors are divided into two halves, and each half is the background for the pairs of the other."""
    posts = in_time_order(table.filter(reasons_to_drop(table.to_pandas()) == "").to_pandas())
    own = each_passage_once(list(map(without_quotations, posts["text"])), codes(posts["author"]))
    posts = posts.assign(text=own.texts).iloc[own.rows]
    by_author = posts.groupby("author")["text"].agg(list)
    rounds, shapes = [], []
    halves = np.array_split(np.random.default_rng(seed).permutation(posts["author"].unique()), 2)
    for authors, others in zip(halves, halves[::-1], strict=True):
        blogs = by_author.reindex(authors)
        blogs = blogs[blogs.map(len) >= 2 * size]
        if len(blogs) < 2:
            raise InputError(f"too few authors have the {2 * size} posts that two sides of {size} take.")
        background = posts[posts["author"].isin(others[:MAX_COHORT_ACCOUNTS])]
        cohort = gather_accounts([sample_texts_by_account(background["author"], background["text"].tolist())])
        asked = Comparisons(
            *cut_in_two(list(blogs), (size, size), OTHER_PAIRS), cohort.texts, cohort.function_words
        )
        earlier, later = blogs.index.to_numpy()[asked.pairs.T // 2]
        ratios = asked.compute_ratios(method)[["score", "log10_lr"]]
        lengths = np.array([sum(map(len, side)) for side in asked.sides])[asked.pairs].min(axis=1)
        rounds.append(pd.DataFrame({"earlier": earlier, "later": later, **ratios, "characters": lengths}))
        if method == "unmasking":
            shapes.append(compute_curve_bands(asked))
    pairs = pd.concat(rounds, ignore_index=True)
    tables = {"pairs": pairs, "comparisons": pd.DataFrame([_summarise(pairs)])}
    if shapes:
        tables["degradation"] = pd.concat(shapes).groupby(["kind", "round"], as_index=False).mean()
    return tables


def compute_curve_bands(pairs: Comparisons) -> pd.DataFrame:
    """For pairs by one and by two people: the mean curve, and the range of the middle eight in ten."""
    accuracies, same = np.array([curve.accuracy for curve in pairs.compute_curves()]), pairs.is_same
    bands = [
        pd.DataFrame({"kind": kind, "round": np.arange(own.shape[1]), "accuracy": own.mean(axis=0)}).assign(
            accuracy_low=np.quantile(own, 0.1, axis=0), accuracy_high=np.quantile(own, 0.9, axis=0)
        )
        for kind, own in (("one author", accuracies[same]), ("two authors", accuracies[~same]))
    ]
    return pd.concat(bands)


def _summarise(pairs: pd.DataFrame) -> dict[str, float]:
    same, ratios = (pairs["earlier"] == pairs["later"]).to_numpy(), pairs["log10_lr"].to_numpy()
    scores, names = pairs["score"].to_numpy(), pd.Index(pairs["earlier"][same])
    wins = (np.sign(scores[same, None] - scores[~same]) + 1) / 2
    # Pairs that share an author are not independent, so the bootstrap draws authors.
    draws = np.random.default_rng(0).multinomial(len(names), np.full(len(names), 1 / len(names)), RESAMPLES)
    others = np.prod([draws[:, names.get_indexer(pairs[side][~same])] for side in ("earlier", "later")], axis=0)
    mass = len(names) * others.sum(axis=1)
    low, high = np.quantile(((draws @ wins) * others).sum(axis=1)[mass > 0] / mass[mass > 0], [0.025, 0.975])
    return {
        "authors": len(names),
        "pairs": len(pairs),
        "median_characters": pairs["characters"].median(),
        "auc": wins.mean(),
        "auc_low": low,
        "auc_high": high,
        "recognised": np.mean(ratios[same] > 0),
        "wrongly_joined": np.mean(ratios[~same] > 0),
        **calibration(ratios, same)[0],
    }
