"""Changes to the texts of a data set, to see what a score rests on."""

from collections.abc import Callable

import pyarrow as pa
import pyarrow.compute as pc

from proseprint.corpus.screening import SIGNATURE

TRANSFORMS: dict[str, Callable[[pa.ChunkedArray], pa.ChunkedArray]] = {
    "no_signatures": lambda texts: pc.utf8_rtrim_whitespace(pc.replace_substring_regex(texts, SIGNATURE, "")),
    "single_spaces": lambda texts: pc.binary_join(pc.utf8_split_whitespace(texts), pa.scalar(" ", texts.type)),
}
