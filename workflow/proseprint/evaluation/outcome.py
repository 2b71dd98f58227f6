"""A run's scores, lined up with its test posts."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc


@dataclass(frozen=True)
class Outcome:
    """`scores` has a row for each row of `targets` and a column for each row of `posts`."""

    posts: pd.DataFrame
    targets: pd.DataFrame
    scores: np.ndarray
    insider: np.ndarray | None = None

    @classmethod
    def of(cls, manifest: pd.DataFrame, table: pa.Table, view: str = "") -> Outcome:
        """From a manifest and the rows of all shards."""
        table = table.filter(pc.field("view") == view).drop_columns("view")
        values = pc.list_flatten(table["scores"]).to_numpy().reshape(len(table), -1)
        named = table["author"].is_valid().to_numpy()
        targets = table.drop_columns("scores").filter(named).to_pandas()
        posts = manifest[manifest["side"] == "test"]
        return cls(posts, targets, values) if named.all() else cls(posts, targets, values[named], values[~named][0])

    def parts(self) -> Iterator[tuple[str, Outcome]]:
        """Each evaluation set by name. The name is empty unless the corpus gave the sets."""
        for name, columns in self.posts.groupby("set", sort=False).indices.items():
            yield name, self._part(columns, slice(None))

    def problems(self) -> Iterator[tuple[str, Outcome]]:
        """Each problem by name, with its own candidates only."""
        for name, columns in self.posts.groupby("problem", sort=False).indices.items():
            yield name, self._part(columns, np.flatnonzero(self.scores[:, columns[0]] > -np.inf))

    def _part(self, columns: np.ndarray, rows: np.ndarray | slice) -> Outcome:
        insider, targets = None if self.insider is None else self.insider[columns], self.targets.iloc[rows]
        return Outcome(
            self.posts.iloc[columns], targets.reset_index(drop=True), self.scores[rows][:, columns], insider
        )

    @cached_property
    def truth(self) -> np.ndarray:
        """The row of `targets` that wrote each post, or -1."""
        return pd.Index(self.targets["author"]).get_indexer(self.posts["author"])

    @cached_property
    def answers(self) -> np.ndarray:
        """The best-scoring target for each post. In an open set it is -1 where the model sees an outsider."""
        inside = self.scores.max(axis=0) if self.insider is None else self.insider
        return np.where(self.posts["open_set"] & (inside <= 0), -1, self.scores.argmax(axis=0))
