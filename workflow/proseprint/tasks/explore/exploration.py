"""All that `explore` computes for a corpus."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral, Real

import numpy as np
import pandas as pd
from scipy.spatial.distance import squareform

from proseprint.corpus.names import fold
from proseprint.corpus.piles import Pile
from proseprint.errors import InputError
from proseprint.tasks.explore.geometry import (
    DISTANCES,
    Clade,
    build_consensus_tree,
    compute_components,
    compute_distances,
    format_newick,
    standardize_columns,
)
from proseprint.tasks.explore.words import compute_zeta, tabulate_frequencies

MIN_TEXTS, MAX_TEXTS, MAX_WORDS = 3, 2000, 10_000
ID = "text_id"  # no word has an underscore


@dataclass(frozen=True)
class Exploration:
    """Each table but `zeta` has the texts' IDs or the words as its index."""

    texts: pd.DataFrame  # with `author` and `words`
    frequencies: pd.DataFrame
    distances: pd.DataFrame
    consensus: Clade
    components: pd.DataFrame
    loadings: pd.DataFrame
    variance: pd.DataFrame
    zeta: pd.DataFrame | None
    segment_words: int
    empty_count: int  # of the texts with no word, which are left out
    summary: Sequence[str] = ()

    @property
    def distances_to_others(self) -> pd.DataFrame:
        """`distances` with an infinite diagonal."""
        return self.distances + np.diag(np.full(len(self.texts), np.inf))

    @property
    def tree(self) -> str:
        return format_newick(self.consensus, self.texts.index.tolist()) + ";\n"


def explore_corpus(
    pile: Pile, words: int, culling: float, distance: str, contrast: Sequence[str] | None
) -> Exploration:
    _check_options(words, culling, distance, contrast)
    posts = _read_texts(pile)
    frequencies, lengths = tabulate_frequencies(posts["text"].tolist(), words, culling)
    posts, frequencies = posts[lengths > 0].assign(words=lengths[lengths > 0]), frequencies[lengths > 0]
    if len(posts) < MIN_TEXTS:
        raise InputError(f"{pile.name}: explore needs {MIN_TEXTS} texts with words, and found {len(posts)}.")
    z_scores = standardize_columns(frequencies.to_numpy())
    if not z_scores.any():
        raise InputError(
            "No word's frequency differs between the texts: they are copies, or too few words are kept."
        )
    repeats = posts.groupby("id").cumcount()
    ids = pd.Index(posts["id"].mask(repeats > 0, posts["id"] + " (" + (repeats + 1).astype(str) + ")"), name=ID)
    scores, loadings, shares = compute_components(z_scores)
    names = pd.Index([f"PC{number + 1}" for number in range(len(shares))])
    zeta, size = compute_zeta(*(_select_texts(posts, name) for name in contrast)) if contrast else (None, 0)
    return Exploration(
        posts[["author", "words"]].set_axis(ids),
        frequencies.set_axis(ids),
        pd.DataFrame(squareform(compute_distances(z_scores, distance)), ids, ids.rename(None)),
        build_consensus_tree(z_scores, distance),
        pd.DataFrame(scores, ids, names),
        pd.DataFrame(loadings, frequencies.columns.rename("word"), names),
        pd.DataFrame({"share": shares}, names.rename("component")),
        zeta,
        size,
        int(np.sum(lengths == 0)),
    )


def _check_options(words: object, culling: object, distance: str, contrast: Sequence[str] | None) -> None:
    if not isinstance(words, Integral) or not 2 <= int(words) <= MAX_WORDS:
        raise InputError(f"--words must be a whole number from 2 to {MAX_WORDS:,}, not {words}.")
    if not isinstance(culling, Real) or not 0 <= float(culling) <= 100:
        raise InputError(f"--culling is the percentage of the texts that must have a word, not {culling}.")
    if distance not in DISTANCES:
        raise InputError(f"--distance is {' or '.join(DISTANCES)}, not {distance!r}.")
    if contrast and (
        isinstance(contrast, str) or len({fold(str(name)) for name in contrast}) != 2 or len(contrast) != 2
    ):
        raise InputError("--contrast takes two different authors or groups.")


def _read_texts(pile: Pile) -> pd.DataFrame:
    frames = []
    for frame in pile.frames():
        frames.append(frame)
        if sum(map(len, frames)) > MAX_TEXTS:
            raise InputError(
                f"{pile.name} has over {MAX_TEXTS:,} texts, the limit of explore. It is for whole works: join "
                "short posts by their author, or use link."
            )
    return pd.concat(frames, ignore_index=True)


def _select_texts(posts: pd.DataFrame, name: str) -> list[str]:
    """Those of the author of that `name`, or else of the group."""
    for column in ("author", "group"):
        if (is_named := posts[column].fillna("").map(fold) == fold(str(name))).any():
            return posts["text"][is_named].tolist()
    known = ", ".join([*posts["author"].dropna().unique(), *posts["group"].dropna().unique()][:30])
    if not known:
        raise InputError(
            "--contrast needs authors or groups, and the corpus names none. Put each author's files in a "
            "sub-folder, or pass --format stylo for files named Author_Title.txt."
        )
    raise InputError(f"No author or group is named {name!r}. Those of the corpus: {known}.")
