"""Cases of known truth, drawn from a labelled corpus as `prepare_posts` returns it."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from proseprint.corpus.demo import FIRST_YEAR, paragraphs
from proseprint.datasets.sources import MAX_POST_LENGTH
from proseprint.errors import InputError

STANDARD_AUTHORS, OTHER_GENRE_POSTS = 40, 400
MAX_QUERY_POSTS, MAX_QUERY_CHARACTERS = 20_000, 3_000_000
MIN_AUTHORS, MAX_KNOWN_AUTHORS, MAX_KNOWN_POSTS = 4, 80, 150
LARGE_CASE_AUTHORS, LARGE_QUERY_POSTS = 12, (10_000, 60_000)
COLUMNS = ["id", "author", "group", "text"]
TYPOGRAPHY: dict[str, Callable[[str], str]] = {
    "curly apostrophes": lambda text: text.replace("'", "’"),
    "hard wraps": lambda text: "\n".join(textwrap.fill(line, 72) for line in text.splitlines()),
    "single spaces": lambda text: " ".join(text.split()),
    "no-break spaces": lambda text: text.replace(". ", ".\xa0").replace(" a ", " a\xa0"),
    "soft hyphens": lambda text: text.replace("tion", "\xadtion").replace("ing", "\xading"),
}


@dataclass(frozen=True)
class Case:
    """`known` holds each author's posts in order of time. `query` is shuffled. `find` seeks each of `targets`."""

    known: pd.DataFrame
    query: pd.DataFrame
    background: pd.DataFrame
    targets: list[str]


def draw_standard_case(posts: pd.DataFrame, post_count: int, target_count: int, rng: np.random.Generator) -> Case:
    """Up to 40 authors, each with their first `post_count` posts as known and their last as query."""
    early, late = _split_by_time(draw_population(posts, rng), post_count, post_count)
    authors = rng.permutation(early["author"].unique())[:STANDARD_AUTHORS]
    known, query = (side[side["author"].isin(authors)] for side in (early, late))
    query = query.groupby("author").tail(post_count).sample(frac=1, random_state=rng)
    return Case(known[COLUMNS], query[COLUMNS], posts[COLUMNS][:0], authors[:target_count].tolist())


def draw_random_case(posts: pd.DataFrame, post_count: int, rng: np.random.Generator) -> Case:
    """A case for fitting, with random numbers of authors and posts, text lengths, prevalences and background.

    Some known authors are absent from the query, which also holds outsiders. The first target is present.
    """
    posts = draw_population(posts, rng)
    if rng.random() < 0.3:  # known and query posts come from the same period
        posts = posts.sample(frac=1, random_state=rng).assign(period="")
    max_count = posts["author"].value_counts().iloc[: 2 * MIN_AUTHORS].min() // 2
    known_count = min(draw_log_uniform(post_count / 4, 3 * post_count, rng), max_count)
    if is_archive := rng.random() < 0.2:  # most posts of the prolific authors are known, in their natural numbers
        posts = posts[posts["author"].isin(posts["author"].value_counts().index[: 3 * MAX_KNOWN_AUTHORS])]
        known_count = (0.7 * posts.groupby("author")["text"].transform("size")).clip(2, MAX_KNOWN_POSTS)
    early, late = _split_by_time(posts, known_count, 2)
    authors = rng.permutation(early["author"].unique())
    max_authors = min(MAX_KNOWN_AUTHORS, len(authors) - 2)
    known_authors = authors[: draw_log_uniform(max_authors / 3 + 1 if is_archive else 1.5, max_authors, rng)]
    known = early[early["author"].isin(known_authors)]
    if not is_archive and rng.random() < 0.3:  # unequal samples
        known = _limit_posts(known, known_count * rng.uniform(0.2, 1, len(known_authors)))

    others = rng.permutation(posts["author"][~posts["author"].isin(known_authors)].unique())
    outsiders = others[: min(draw_log_uniform(2, 3000, rng), 2 * len(others) // 3)]
    present = known_authors[: max(int(len(known_authors) * (is_archive or rng.uniform(0.5, 1))), 1)]
    query = pd.concat([late[late["author"].isin(present)], posts[posts["author"].isin(outsiders)]])[::-1]
    mean_count = MAX_KNOWN_POSTS if is_archive else draw_log_uniform(2, 3 * post_count, rng)
    query = _limit_posts(query, mean_count * rng.lognormal(0, rng.uniform(0, 1.2), query["author"].nunique()))
    if rng.random() < 0.2:  # the first target wrote a large part, or nearly all
        own = late[late["author"] == present[0]].tail(4 * post_count)
        rest = query[query["author"] != present[0]].sample(frac=1, random_state=rng)
        query = pd.concat([own, rest[: draw_log_uniform(2, 3 * len(own), rng)]])
    background = posts[posts["author"].isin(others[len(outsiders) :])].sample(frac=1, random_state=rng)
    background = background[: draw_log_uniform(30, 1000, rng) * (rng.random() < 0.35)]
    if rng.random() < 0.08:
        background = load_other_genre().query("author not in @known_authors")

    if (draw := rng.random()) < 0.1:
        query = query.assign(text=query["text"].str[: draw_log_uniform(40, 400, rng)].str.strip())
    elif draw < 0.3:
        query = _join_posts(query.sort_index(), draw_log_uniform(2, 10, rng))
    if (draw := rng.random()) < 0.15:  # the query went through other software
        query = query.assign(text=query["text"].map(TYPOGRAPHY[str(rng.choice(list(TYPOGRAPHY)))]))
    elif draw < 0.2:
        query = query.assign(text=query["text"].map(remove_case_and_punctuation))
    query = query.sample(frac=1, random_state=rng)[:MAX_QUERY_POSTS]
    if len(background) and rng.random() < 0.3:  # a few questioned texts, as in casework
        query = pd.concat([query[query["author"] == present[0]][:3], query[:20]]).drop_duplicates("id")
        query = query[: draw_log_uniform(1, 20, rng)]
    query = query[query["text"].str.len().cumsum() <= MAX_QUERY_CHARACTERS]
    targets = [author for author in present if author in set(query["author"])][:2]
    return Case(known[COLUMNS], query[COLUMNS], background[COLUMNS], targets)


def draw_large_case(posts: pd.DataFrame, post_count: int, rng: np.random.Generator) -> Case:
    """A query far larger than its cohort, in which each known author wrote a few posts or none."""
    posts = draw_population(posts, rng)
    max_count = posts["author"].value_counts().iloc[: 2 * LARGE_CASE_AUTHORS].min() * 3 // 5
    early, late = _split_by_time(posts, min(draw_log_uniform(post_count, 15 * post_count, rng), max_count), 2)
    authors = rng.permutation(early["author"].unique())[: min(LARGE_CASE_AUTHORS, posts["author"].nunique() // 2)]
    present = late[late["author"].isin(authors[::2])]
    present = _limit_posts(present, np.exp(rng.uniform(1, 4.5, len(authors))))
    others = posts[~posts["author"].isin(authors)].sample(frac=1, random_state=rng)
    query = pd.concat([present, others])[: draw_log_uniform(*LARGE_QUERY_POSTS, rng)]
    query = query[query["text"].str.len().cumsum() <= 5 * MAX_QUERY_CHARACTERS].sample(frac=1, random_state=rng)
    return Case(early[early["author"].isin(authors)][COLUMNS], query[COLUMNS], posts[COLUMNS][:0], [])


def remove_case_and_punctuation(text: str) -> str:
    return re.sub(r"[^\w\s]", "", text).lower().strip() or text


@cache
def load_other_genre() -> pd.DataFrame:
    """A background of paragraphs from the addresses before those of the demo's example."""
    posts = paragraphs(last_year=FIRST_YEAR - 1)
    return posts[posts["text"].str.len() <= MAX_POST_LENGTH].sample(OTHER_GENRE_POSTS, random_state=0)[COLUMNS]


def draw_log_uniform(low: float, high: float, rng: np.random.Generator) -> int:
    return round(np.exp(rng.uniform(np.log(low), np.log(max(low, high)))))


def draw_population(posts: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """Each population is drawn in proportion to its authors."""
    return posts[posts["population"] == rng.choice(posts.groupby("author")["population"].first())]


def _split_by_time(
    posts: pd.DataFrame, known_count: int | pd.Series, min_later: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return each author's first `known_count` posts and their later ones, which are of another period if any."""
    by_author = posts.groupby("author")
    is_first_period = posts["period"] == by_author["period"].transform("first")
    is_early = is_first_period & (by_author.cumcount() < known_count)
    is_late = ~is_early & (~is_first_period | (posts["period"] == ""))
    counts = pd.DataFrame({"early": is_early, "late": is_late}).groupby(posts["author"]).transform("sum")
    is_eligible = (counts["early"] >= min(np.min(known_count), counts["early"].median())) & (
        counts["late"] >= min_later
    )
    if posts["author"][is_eligible].nunique() < MIN_AUTHORS:
        raise InputError(f"it takes {MIN_AUTHORS} authors with {np.min(known_count) + min_later:.0f} posts each.")
    return posts[is_eligible & is_early], posts[is_eligible & is_late]


def _limit_posts(posts: pd.DataFrame, limits: np.ndarray) -> pd.DataFrame:
    """Keep the first `limits[k]` posts of the k-th author, rounded up."""
    return posts[posts.groupby("author").cumcount() < limits[pd.factorize(posts["author"])[0]]]


def _join_posts(posts: pd.DataFrame, count: int) -> pd.DataFrame:
    """Join each `count` consecutive posts of an author into one text."""
    groups = posts.groupby(["author", posts.groupby("author").cumcount() // count], sort=False)
    return groups.agg({"id": "first", "group": "first", "text": "\n".join}).reset_index("author")
