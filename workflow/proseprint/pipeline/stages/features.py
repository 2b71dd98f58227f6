"""The functions behind `rules/features.smk`."""

from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy.sparse import save_npz

from proseprint.atomic import atomic
from proseprint.store import read_batches, read_frame, read_table, write_frame, write_table
lazy from proseprint.datasets.frames import is_trained_on
lazy from proseprint.evaluation.profiles import profile_authors as profiles_of
lazy from proseprint.features.counting import Vocabulary
lazy from proseprint.features.counts import load_counts
lazy from proseprint.features.tokenisers import feature


def count_ngrams(texts: Path, name: str, tokeniser: str, matrix: Path, vocabulary: Path) -> None:
    """Count every term of every post. Which terms to use is for each model to say, from its training posts."""
    terms = Vocabulary(feature(name, tokeniser))
    counts = terms.count(text for batch in read_batches(texts, ["text"]) for text in batch["text"].to_pylist())
    counts.resize(counts.shape[0], counts.shape[1] - 1)  # no term is unknown
    tokens = pa.FixedSizeListArray.from_arrays(terms.grams.pool, terms.feature.n)
    write_table(pa.table({"term": terms.terms(), "tokens": tokens}), vocabulary)
    with atomic(matrix) as scratch:
        save_npz(scratch, counts, compressed=False)


def profile_authors(manifest: Path, matrix: Path, vocabulary: Path, profiles: Path) -> None:
    posts = read_frame(manifest)
    rows = np.flatnonzero(is_trained_on(posts))
    terms = read_table(vocabulary, ["term"])["term"].combine_chunks()
    write_frame(profiles_of(load_counts(matrix)[rows], terms, posts["author"].iloc[rows]), profiles)
