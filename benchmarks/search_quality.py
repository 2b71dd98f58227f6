"""How well `find` does with and without a clean background, and what it flags when the author is absent."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.metrics import average_precision_score

from development import problems
from harness import Inputs, drop_repeated_posts, spread
from proseprint import find, fit
from proseprint.corpus.sources import read_posts

BACKGROUND_SHARE = 0.3
COLUMNS = ["id", "author", "text"]


class Search(NamedTuple):
    """The pile is `hidden`, the target's, and `absent`. The `background` is by the same others as the pile."""

    known: pd.DataFrame
    hidden: pd.DataFrame
    background: pd.DataFrame
    absent: pd.DataFrame


def among_bloggers(posts: pd.DataFrame, authors: int, known_posts: int) -> Iterator[Search]:
    """A share of every other author's posts is the clean background, and the rest of them are the pile."""
    posts = drop_repeated_posts(posts[COLUMNS]).sample(frac=1, random_state=0)
    sizes = posts["author"].value_counts().sort_index().sort_values(kind="stable")
    eligible = sizes.index[sizes >= known_posts + 10]
    for author in eligible[spread(authors, len(eligible))]:
        own, others = posts[posts["author"] == author], posts[posts["author"] != author]
        cut = int(BACKGROUND_SHARE * len(others))
        yield Search(own[:known_posts], own[known_posts:], others[:cut], others[cut:])


def in_one_industry(inputs: Inputs, industry: str, authors: int) -> Iterator[Search]:
    """Up to 60 posts of each of 150 bloggers, of which 20 are known."""
    files = sorted(inputs.blogs.glob(f"*.{industry}.*.xml"), key=lambda file: -file.stat().st_size)[:150]
    posts = pd.concat(batch.to_pandas() for file in files for batch in read_posts(file))
    return among_bloggers(posts.groupby("author").head(60), authors, 20)


def in_one_fandom(inputs: Inputs, parity: int) -> Iterator[Search]:
    """The questioned texts of a PAN'18 problem share a fandom. A third of the others' are the clean background."""
    for name, (known, asked) in problems(inputs).items():
        if name.startswith("pan18") and int(name[-1]) % 2 == parity:
            asked = asked[COLUMNS].sample(frac=1, random_state=0)
            for author in asked["author"].value_counts().index[:8]:
                own, others = asked[asked["author"] == author], asked[asked["author"] != author]
                if len(own) > 1 and len(others) >= 9:
                    yield Search(
                        known[known["author"] == author][COLUMNS], own, others[::3], others.drop(others.index[::3])
                    )


def measure(searches: Iterable[Search]) -> pd.DataFrame:
    rows = []
    for known, hidden, background, absent in searches:
        for name, model in (("the pile", known), ("clean", fit(known, background))):
            found = find(model, pd.concat([hidden, absent]))
            right, flagged = found["id"].isin(hidden["id"]), found["flagged"]
            rows.append(
                {
                    "background": name,
                    "average precision": average_precision_score(right, found["score"].fillna(-99)),
                    "recall": flagged[right].mean(),
                    "false leads": (flagged & ~right).sum(),
                    "false leads as forecast": (1 - found["probability"][flagged]).sum(),
                    "flagged per 1,000 if absent": 1000 * find(model, absent)["flagged"].mean(),
                }
            )
    table = pd.DataFrame(rows).groupby("background")
    worst = table["flagged per 1,000 if absent"].max().rename("for the worst author")
    return table.mean().join(worst).assign(searches=table.size()).T.map(lambda value: np.round(value, 3))


def same_subjects(inputs: Inputs) -> None:
    """Where the others write on the target's subjects. The odd PAN problems and the industry Law were tuned on."""
    for title, searches in (
        ("Blogs of the industry Technology", in_one_industry(inputs, "Technology", 10)),
        ("PAN'18, odd problems", in_one_fandom(inputs, 1)),
        ("PAN'18, even problems", in_one_fandom(inputs, 0)),
    ):
        print(title, measure(searches).to_string(), sep="\n", flush=True)
