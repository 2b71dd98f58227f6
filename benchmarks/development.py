"""Cases of known truth for the benchmarks of quality."""

import numpy as np
import pandas as pd

from harness import Inputs
from proseprint.corpus.sources import read_posts
from proseprint.datasets.passages import passages
from proseprint.datasets.problems import Problems, gather_problems


def problems(inputs: Inputs) -> dict[str, tuple[pd.DataFrame, pd.DataFrame]]:
    """The known and the questioned texts of every problem of `across-topics`."""
    posts = gather_problems(read_posts(inputs.styles), Problems(("novels/*/*/*.txt",))).to_pandas()
    return {
        name: (own[own["role"] == "train"], own[own["role"] == "test"]) for name, own in posts.groupby("problem")
    }


def cut(posts: pd.DataFrame, size: int) -> pd.DataFrame:
    return posts.assign(text=[list(passages(text, size)) for text in posts["text"]]).explode("text")


def some_authors(posts: pd.DataFrame, count: int, seed: int) -> pd.DataFrame:
    return posts[posts["author"].isin(np.random.default_rng(seed).permutation(posts["author"].unique())[:count])]
