"""How well accounts were linked, where it is known whose they are."""

import numpy as np
import pandas as pd

PRECISION = 0.9


def link_measures(pairs: pd.DataFrame, authors: pd.Series) -> dict[str, float]:
    """`pairs` has `a`, `b` and `score`, best first, and perhaps `probability` and `linked`.

    `authors` is indexed by account. Accounts and pairs that are not listed count as missed.
    """
    same = authors[pairs["a"]].to_numpy() == authors[pairs["b"]].to_numpy()
    sizes = authors.value_counts()
    twins, twinned = (sizes * (sizes - 1) // 2).sum(), sizes[sizes > 1].sum()
    ends = pd.DataFrame({"account": pairs[["a", "b"]].to_numpy().ravel(), "same": same.repeat(2)})
    precisions = np.cumsum(same) / np.arange(1, len(same) + 1)
    found = {"accounts": len(authors)}
    if twins:
        found["twin_is_nearest"] = ends.drop_duplicates("account")["same"].sum() / twinned
        found["average_precision"] = precisions[same].sum() / twins
        found["recall_at_precision_90"] = np.cumsum(same)[precisions >= PRECISION].max(initial=0) / twins
    if "linked" in pairs:
        linked = pairs["linked"].to_numpy()
        found["links"], found["false_links"] = linked.sum(), (linked & ~same).sum()
        found["false_links_forecast"] = (1 - pairs["probability"][linked]).sum()
    return {name: value.item() if isinstance(value, np.generic) else value for name, value in found.items()}


def bcubed_f(people: pd.Series, authors: pd.Series) -> float:
    """Amigó et al. 2009, as PAN 2017 used it. Both are indexed by account."""
    rows = pd.DataFrame({"person": people, "author": authors, "one": 1})
    both, found, true = (
        rows.groupby(key)["one"].transform("size") for key in (["person", "author"], "person", "author")
    )
    precision, recall = (both / found).mean(), (both / true).mean()
    return float(2 * precision * recall / (precision + recall))
