"""Several features' counts in one matrix that says where each ends.

Slicing, stacking and `ColumnTransformer` keep nothing of a matrix but its values, so the layout is in those. Each
feature ends with a column that is the same in all rows: 1, plus a fraction that stands for the feature's name. No
count has a fraction, and to another estimator it is one more term that every text holds once.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy.sparse import csr_array, csr_matrix, hstack

from proseprint.errors import InputError
from proseprint.features.counter import PREFIXES
from proseprint.features.counts import Counts

NAMES = [
    f"{prefix}{unit}{n}"
    for prefix, unit, n in product(("", *PREFIXES), ("char", "word", "shape", "edge"), range(1, 100))
]
STEP = 2**-20  # exact in float32
UNNAMED = "word1"  # what the columns of another vectoriser are taken for


def join(blocks: Mapping[str, csr_array]) -> csr_matrix:
    """A single feature needs no mark, and stays as its counts."""
    if len(blocks) == 1:
        return csr_matrix(*blocks.values())
    parts = []
    for name, block in blocks.items():
        parts += [block, csr_array(np.full((block.shape[0], 1), 1 + STEP * (NAMES.index(name) + 1), np.float32))]
    return csr_matrix(hstack(parts, "csr", dtype=np.float32))


@dataclass(frozen=True)
class Blocks:
    """Each feature's columns. A feature that stands twice, as from two columns of text, is taken as one."""

    columns: dict[str, np.ndarray]

    @classmethod
    def of(cls, matrix: csr_array) -> Blocks:
        first = matrix[[0]].toarray()[0].astype(float)
        numbers = (first - 1) / STEP
        marks = np.flatnonzero((numbers % 1 == 0) & (numbers >= 1) & (numbers <= len(NAMES)))
        names = [*(NAMES[int(number) - 1] for number in numbers[marks]), UNNAMED]
        spans: dict[str, list[np.ndarray]] = {}
        for name, start, stop in zip(names, [0, *marks + 1], [*marks, len(first)], strict=True):
            if start < stop:
                spans.setdefault(name, []).append(np.arange(start, stop))
        return cls({name: np.concatenate(parts) for name, parts in spans.items()})

    def split(self, matrix: csr_array) -> Counts:
        blocks = []
        for columns in self.columns.values():
            is_one_run = columns[-1] - columns[0] + 1 == len(columns)
            block = matrix[:, columns[0] : columns[-1] + 1] if is_one_run else matrix[:, columns]
            if block.dtype.kind == "f" and (block.data % 1).any():
                raise InputError("X must hold counts: the models do their own weighting.")
            indices, offsets = block.indices.astype(np.int32, copy=False), block.indptr.astype(np.int32, copy=False)
            blocks.append(csr_array((block.data.astype(np.int32), indices, offsets), block.shape))
            blocks[-1].eliminate_zeros()
        return Counts.of(*blocks)
