"""The known posts: whose they are, and which of them can be trained on."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from proseprint.corpus.keys import EMPTY
from proseprint.corpus.pan_problems import QUESTIONED
from proseprint.corpus.piles import Pile
from proseprint.corpus.quotations import without_quotations
from proseprint.datasets.frames import codes, in_time_order, reasons_to_drop
from proseprint.errors import InputError
from proseprint.training.folds import LabeledTexts

UNNAMED = "the known author"
EXCERPT = 100
BORROWED, TRIMMED = "nothing but quoted or copied text", "quoted or copied passages were left out"
OBFUSCATED = "look-alike letters or invisible characters were mapped back"
NO_ACCOUNT, UNSCORED = "posts with no account, which may be by many people", "no post could be scored"


@dataclass(frozen=True)
class Known:
    """The known posts: their `keys`, their `ids`, and their `owners` as places in `authors`."""

    authors: list[str]
    keys: np.ndarray
    ids: list[str]
    owners: np.ndarray  # -1 for a text that stands under two authors

    @property
    def posts(self) -> np.ndarray:
        """How many each author has."""
        return np.bincount(self.owners[self.owners >= 0])

    def describe(self, batch: pa.Table) -> pd.DataFrame:
        """What the output says of each post besides its scores. A post with a `note` is no evidence."""
        found = batch["key"].to_numpy()
        distinct, first = np.unique(self.keys, return_index=True)
        places = pd.Index(distinct).get_indexer(found)
        copies = np.where(places < 0, -1, first[places])
        quoted = batch["quoted"].fill_null(False).to_numpy(zero_copy_only=False)
        notes = np.where(found == EMPTY, np.where(quoted, BORROWED, "empty"), "").astype(object)
        notes[copies >= 0] = [f"copy of the known post {self.ids[row]}" for row in copies[copies >= 0]]
        excerpts = pc.replace_substring_regex(pc.utf8_slice_codeunits(batch["text"], 0, EXCERPT), r"\s+", " ")
        frame = batch.select(["id", "author", "account"]).append_column("excerpt", excerpts).to_pandas()
        return frame.assign(note=notes, copy=copies, quoted=quoted)


def read_known(pile: Pile) -> tuple[Known, LabeledTexts]:
    """The known authors, and their posts in order of time, without copies."""
    posts = pile.whole()
    # Of a PAN problem, only the candidates' texts are known.
    posts = posts.filter(~pc.match_substring(pc.field("source"), QUESTIONED))
    if not len(posts):
        raise InputError(f"{pile.name} holds questioned texts only.")
    nameless = posts.filter(pc.field("author").is_null())
    if 0 < len(nameless) < len(posts):
        raise InputError(f"{pile.name}: post {nameless['id'][0]} has no author, though others have.")
    owners, authors = pd.factorize(posts["author"].fill_null(UNNAMED).to_pandas(), sort=True)
    found = posts["key"].to_numpy()
    dated = in_time_order(posts.select(["date", "text"]).to_pandas().assign(author=owners))
    reasons = reasons_to_drop(dated)[np.argsort(dated.index)]
    reasons[[not without_quotations(text) for text in posts["text"].to_pylist()]] = "empty"
    usable, sizes = posts.filter(reasons == ""), np.bincount(owners[reasons == ""], minlength=len(authors))
    if not sizes.all():
        author = authors[sizes.argmin()]
        raise InputError(f"{pile.name}: every post of {author} is a quotation or also stands under another author.")
    known = Known(list(authors), found, posts["id"].to_pylist(), np.where(reasons == "shared", -1, owners))
    # The solver's result depends on the order of the authors, so that follows their names and not the file.
    rows = np.argsort(owners[reasons == ""], kind="stable")
    usable, owners = usable.take(rows), owners[reasons == ""][rows]
    order = in_time_order(usable.select(["author", "date", "group"]).to_pandas())
    texts = LabeledTexts(usable["text"].to_pylist(), owners, codes(order["group"].sort_index()))
    return known, texts.take(order.index.to_numpy())
