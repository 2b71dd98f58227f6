"""The figures that the papers report. They stand beside ours and never enter a computation."""

from pathlib import Path

import pandas as pd

FOLDER = Path(__file__).with_suffix("")


def published(paper: str, table: str) -> pd.DataFrame:
    return pd.read_csv(FOLDER / paper / f"{table}.csv", dtype={"author": str})


def beside(ours: pd.DataFrame, theirs: pd.DataFrame, keys: list[str], how: str = "left") -> pd.DataFrame:
    """Join on `keys`, and put each published column, named `published_*`, next to ours of that name."""
    names = {name: f"published_{name}" for name in theirs.columns if name not in keys}
    joined = ours.merge(theirs.rename(columns=names), on=keys, how=how)
    order = [column for name in ours.columns for column in (name, names.get(name)) if column]
    return joined[list(dict.fromkeys([*order, *joined.columns]))]
