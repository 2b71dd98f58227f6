"""Taking training posts away or moving them to the background, to see what a model needs. Test posts stay."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
import pandas as pd
from pydantic import Field, PositiveInt

from proseprint.datasets.frames import require_one_round
from proseprint.errors import InputError

Share = Annotated[float, Field(ge=0, le=1)]


@dataclass(frozen=True)
class Sampling:
    """Every draw follows one seeded order, so a smaller sample is part of a larger one."""

    targets: PositiveInt | None = None  # this many authors stay targets, and the others become background
    unseen: Share = 0  # of those others, who lose all their training posts
    known_posts: PositiveInt | None = None  # at most, of each target
    withheld: Share = 0  # of each target's posts, which are not known as theirs
    planted: Share = 0  # of each target's posts, which stand in the background. They count among the withheld
    background_posts: PositiveInt | None = None  # each target is set against only this many

    def __post_init__(self) -> None:
        if self.unseen and not self.targets:
            raise ValueError("`unseen` is a share of the authors who are not `targets`, so it needs that key")


def sample(manifest: pd.DataFrame, sampling: Sampling, seed: int) -> pd.DataFrame:
    """The manifest with other sides. With `background_posts`, the column `sampled` marks those posts."""
    require_one_round(manifest, "`sampling`")
    rng = np.random.default_rng(seed)
    posts = manifest[manifest["side"] == "train"]
    authors = rng.permutation(posts["author"].unique())
    posts = posts.sample(frac=1, random_state=rng)
    others = authors[sampling.targets or len(authors) :]
    place, size = posts.groupby("author").cumcount(), posts.groupby("author")["id"].transform("size")
    side = manifest["side"].copy()
    side[posts.index] = np.select(
        [
            posts["author"].isin(others[: round(sampling.unseen * len(others))]),
            posts["author"].isin(others) | (place >= size - (sampling.planted * size).round()),
            (place >= size - (sampling.withheld * size).round()) | (place >= (sampling.known_posts or np.inf)),
        ],
        ["dropped", "background", "dropped"],
        "train",
    )
    if not (side == "train").any():
        raise InputError("`sampling` leaves no author with a known post.")
    result = manifest.assign(side=side, open_set=manifest["open_set"] | ((side == "test") & bool(len(others))))
    if sampling.background_posts:
        left = side[side.isin(["train", "background"])].sample(frac=1, random_state=rng)
        result["sampled"] = result.index.isin(left.index[: sampling.background_posts])
    return result
