"""Pairs of accounts as the pages of `link` and `find --by` explain them."""

from collections.abc import Iterable

import numpy as np

from proseprint.datasets.accounts import Accounts
from proseprint.report.cases.page import evidence
from proseprint.tasks.habits import explain_pairs
from proseprint.tasks.wording import one_or_two


def render_pairs(
    accounts: Accounts, pairs: np.ndarray, names: Iterable[list[str]], log10_lrs: Iterable[float], style_only: bool
) -> list[str]:
    """Return the HTML of each pair's evidence for and against. `names` has the two labels of each pair."""
    rendered = []
    for rows, sides, ratio, habits in zip(
        pairs, names, log10_lrs, explain_pairs(accounts, pairs, style_only), strict=True
    ):
        sizes = " and ".join(f"{accounts.table['characters'][row]:,}" for row in rows)
        sentences = f"{one_or_two(ratio)} It rests on {sizes} characters."
        rendered.append(str(evidence().pair(habits, sides, ratio < 0, sentences)))
    return rendered
