"""The usual ways to find an account's twin. Each takes a text for each account, and scores all pairs."""

from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.sparse import csr_array, diags_array

from proseprint.features.counting import Vocabulary
from proseprint.features.tf_idf import compute_idf
from proseprint.features.tokenisers import Feature
from proseprint.linear.gram import gram, sparse_pairs
from proseprint.scorers.base import Contrasts
from proseprint.scorers.delta import Delta

NEAREST, IMPOSTORS, ROUNDS = 10, 25, 50


def _tf_idf(texts: list[str]) -> csr_array:
    """Of character 4-grams, as scikit-learn's `TfidfVectorizer` gives it with `sublinear_tf`."""
    rows = Vocabulary(Feature(4)).count(" ".join(text.split()) for text in texts).astype(np.float32)
    idf = compute_idf(np.bincount(rows.indices, minlength=rows.shape[1]), len(texts))
    rows.data = ((1 + np.log(rows.data)) * idf[rows.indices]).astype(np.float32)
    return _of_length_one(rows)


def _of_length_one(rows: csr_array) -> csr_array:
    return diags_array(1 / np.sqrt(rows.power(2).sum(axis=1)).clip(min=1e-9)) @ rows


def cosine(texts: list[str]) -> np.ndarray:
    return gram(_tf_idf(texts))


def delta(texts: list[str]) -> np.ndarray:
    counts, rows = Delta().make_counter(texts).count_terms(texts, grow=True), np.arange(len(texts))
    return Delta().trainer(counts, counts)(Contrasts(len(texts), lambda row: rows == row))[1][:, :, 0]


def impostors(texts: list[str]) -> np.ndarray:
    """Koppel and Winter 2014, with the cosine: how often each is the other's best match on half of the terms.

    The impostors are an account's nearest. The plain cosine breaks ties.
    """
    rows, rng = _tf_idf(texts), np.random.default_rng(0)
    plain, own = gram(rows), np.arange(len(texts))
    rivals = _nearest(plain, IMPOSTORS + 1)
    pairs, wins = np.column_stack([own.repeat(rivals.shape[1]), rivals.ravel()]), np.zeros(plain.shape)
    for _ in range(ROUNDS):
        half = _of_length_one(rows[:, np.flatnonzero(rng.random(rows.shape[1]) < 0.5)])
        wins[own, rivals[own, sparse_pairs(half, pairs).reshape(rivals.shape).argmax(axis=1)]] += 1
    return (wins + wins.T + plain) / (2 * ROUNDS)


BASELINES: dict[str, Callable[[list[str]], np.ndarray]] = {"cosine": cosine, "delta": delta, "impostors": impostors}


def baseline_pairs(method: str, posts: pd.DataFrame) -> pd.DataFrame:
    """Each `account`'s nearest, as `link` lists them."""
    texts = posts.groupby("account")["text"].agg("\n".join)
    scores = BASELINES[method](texts.tolist())
    nearest = _nearest(scores, NEAREST)
    pairs = np.column_stack([np.arange(len(texts)).repeat(nearest.shape[1]), nearest.ravel()])
    first, second = np.unique(np.sort(pairs, axis=1), axis=0).T
    table = pd.DataFrame({"a": texts.index[first], "b": texts.index[second], "score": scores[first, second]})
    return table.sort_values("score", ascending=False, kind="stable")


def _nearest(scores: np.ndarray, count: int) -> np.ndarray:
    count = min(count, len(scores) - 1)
    return np.argpartition(np.where(np.eye(len(scores), dtype=bool), np.inf, -scores), count - 1, axis=1)[:, :count]
