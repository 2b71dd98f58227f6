"""Keeping a text together with its excerpts and variants, which a model would otherwise recognise by heart."""

import numpy as np
import pyarrow as pa
from scipy.sparse import block_array, csr_array
from scipy.sparse.csgraph import connected_components

from proseprint.datasets.frames import codes
from proseprint.features.counting import Vocabulary
from proseprint.features.tokenisers import Feature


def group_overlaps(posts: pa.Table, letters: int) -> pa.Table:
    """Join the groups of posts that share a run of so many letters, whatever stands between them."""
    texts = ("".join(filter(str.isalnum, text)) for text in posts["text"].to_pylist())
    groups = codes(posts["group"].to_pandas())
    rows = np.flatnonzero(groups >= 0)
    members = csr_array((np.ones(len(rows)), (rows, groups[rows])), (len(posts), len(posts)))
    links = block_array([[Vocabulary(Feature(letters)).count(texts), members]])
    joined = connected_components(block_array([[None, links], [links.T, None]]))[1][: len(posts)]
    return posts.set_column(posts.schema.get_field_index("group"), "group", pa.array(joined.astype(str)))
