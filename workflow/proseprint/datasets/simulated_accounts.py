"""Accounts of known owners, drawn from a labelled corpus as `prepare_posts` returns it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from proseprint.datasets.aliases import name_accounts
from proseprint.datasets.simulated_cases import (
    TYPOGRAPHY,
    Case,
    draw_log_uniform,
    draw_population,
    load_other_genre,
    remove_case_and_punctuation,
)

type Transform = Callable[[str], str]
COMPARE, LINK = "compare", "link"  # the standard cases
RANDOM, CASEWORK, MISMATCHED, NATURAL, GROUPED = "random", "casework", "mismatched", "natural", "grouped"
DOCUMENTS = "documents"
MAX_AUTHORS, MAX_CHARACTERS = 1500, 1_500_000
MAX_NATURAL_AUTHORS, MAX_NATURAL_CHARACTERS = 3000, 10_000_000
MAX_TRIALS = 20  # of each kind in a case
LETTERS = "abcdefghijklmnopqrstuvwxyz"


@dataclass(frozen=True)
class AccountCase:
    """`posts` has `account`, `author` and `text`, in order of time. `trials` are pairs of accounts to compare."""

    task: str
    posts: pd.DataFrame
    trials: list[tuple[str, str]]
    style_only: bool = False


def list_standard_accounts(case: Case) -> Iterator[AccountCase]:
    """For `link`, the known posts are accounts, and a quarter of the authors or none have a second.

    For `compare`, half of a target's known posts are set against half of the query posts of the target, and of the
    next author. The other authors' known posts are the background.
    """
    known, query = name_accounts(case.known, 0), name_accounts(case.query.sort_index(), 1)
    authors = [*case.targets, *known["author"][~known["author"].isin(case.targets)].unique()]
    for twins in (authors[: len(authors) // 4], []):
        yield AccountCase(LINK, pd.concat([known, query[query["author"].isin(twins)]]), [])
    for target, other in zip(case.targets, [*authors[1:], authors[0]], strict=False):
        background, first = known[~known["author"].isin([target, other])], known[known["author"] == target]
        for second in (query[query["author"] == author] for author in (target, other)):
            posts = pd.concat([first.head(len(first) // 2 + 1), second.tail(len(second) // 2 + 1), background])
            yield AccountCase(COMPARE, posts, [(first["account"].iloc[0], second["account"].iloc[0])])


def draw_random_accounts(posts: pd.DataFrame, post_count: int, rng: np.random.Generator) -> AccountCase:
    """A case for fitting, with random numbers and sizes of accounts, and traits that groups of authors share."""
    posts, size = (
        draw_population(posts, rng),
        draw_log_uniform(1 + (rng.random() < 0.4) * post_count / 2, 2 * post_count, rng),
    )
    if rng.random() < 0.3:  # a person's accounts are of one period, and may be larger
        posts, size = posts.sample(frac=1, random_state=rng), size * draw_log_uniform(1, 4, rng)
    authors = rng.permutation(posts["author"][posts["author"].duplicated()].unique())
    is_other_genre, max_authors = rng.random() < 0.2, MAX_CHARACTERS / size / posts["text"].str.len().mean()
    authors = authors[: 2 if is_other_genre else draw_log_uniform(3, min(max_authors, MAX_AUTHORS), rng)]
    # An author's time is cut into parts, of which `counts` become accounts.
    share = rng.choice(
        [0.5] if is_other_genre else [0.0, rng.uniform(0, 0.15), rng.uniform(0, 0.4), rng.uniform(0.4, 1)]
    )
    max_count = draw_log_uniform(3, 10, rng) if rng.random() < 0.4 and not is_other_genre else 2
    counts = np.where(rng.random(len(authors)) < share, rng.integers(2, max_count + 1, len(authors)), 1)
    counts[0] = max(counts[0], 1 + (share > 0 and (not is_other_genre or rng.random() < 0.5)))
    accounts = _cut_accounts(posts, pd.Series(counts, authors), size, rng)
    if (draw := rng.random()) < 0.1:  # each account is one text
        accounts = accounts.groupby("account", as_index=False).agg({"author": "first", "text": "\n".join})
    owners = accounts.groupby("account")["author"].first()
    trials = _sample_pairs([pair for _, own in owners.groupby(owners) for pair in combinations(own.index, 2)], rng)
    trials += [tuple(rng.choice(owners.index, 2, replace=False)) for _ in range(MAX_TRIALS)]
    if 0.1 <= draw < 0.5:  # a few accounts are far smaller than the others, or far larger
        accounts, trials = _unbalance_accounts(accounts, trials, draw < 0.3, rng)
    if (draw := rng.random()) < 0.5:  # groups of authors share a trait that the others lack
        bounds = np.cumsum(rng.choice([2, 2, 3, 5], min(len(authors) // 12 + int(rng.integers(1, 4)), 10)))
        for group in filter(len, np.split(rng.permutation(authors), bounds)[:-1]):
            accounts = _transform_posts(accounts, accounts["author"].isin(group), _draw_trait(accounts, rng))
            trials += _sample_pairs(list(combinations(owners.index[owners.isin(group)], 2)), rng)[:4]
    elif draw < 0.7:  # some accounts went through other software, or are disguised
        for name in rng.permutation(owners.index[owners.duplicated()])[: len(owners) // 20 + 1]:
            transforms = [remove_case_and_punctuation, _draw_dialect(accounts, rng), _draw_software(rng)]
            accounts = _transform_posts(accounts, accounts["account"] == name, transforms[rng.integers(3)])
    cohort = load_other_genre() if is_other_genre else posts[~posts["author"].isin(authors)]
    cohort = cohort[~cohort["author"].isin(authors)].sample(frac=1, random_state=rng)
    cohort = cohort[
        : draw_log_uniform(30, 400, rng) * (is_other_genre or (len(authors) < 12 and rng.random() < 0.4))
    ]
    # Those posts have no names, and so are an account each, unless they are of another genre and by author.
    names = cohort["author"] if is_other_genre and rng.random() < 0.6 else cohort["id"]
    accounts = pd.concat([accounts, cohort.assign(account="cohort " + names)])
    return AccountCase(
        RANDOM,
        accounts[["account", "author", "text"]],
        [pair for pair in trials if pair[0] != pair[1]],
        rng.random() < 0.1,
    )


def draw_comparison(posts: pd.DataFrame, post_count: int, rng: np.random.Generator) -> AccountCase:
    """A case for fitting with two sides, and a background that may have no names or much less text than they."""
    posts, size = draw_population(posts, rng), draw_log_uniform(post_count / 4, 2 * post_count, rng)
    sides, authors = _draw_sides(posts, size, rng)
    if (draw := rng.random()) < 0.3:
        sides = sides.assign(
            text=sides["text"].map(_draw_dialect(posts, rng) if draw < 0.2 else _draw_trait(posts, rng))
        )
    elif draw < 0.45:
        sides = _transform_posts(sides, sides["account"] == "second", remove_case_and_punctuation)
    if rng.random() < 0.2:
        sides = sides.groupby("account", as_index=False).agg({"author": "first", "text": "\n".join})
    background = posts[posts["author"].isin(authors[2 : 2 + draw_log_uniform(5, 40, rng)])]
    if (draw := rng.random()) < 0.15:
        background = load_other_genre()[lambda own: ~own["author"].isin(authors[:2])]
    background = background.groupby("author").head(draw_log_uniform(size / 4 + 1, size, rng))
    if is_nameless := 0.1 < draw < 0.45:
        background = background.sample(frac=1, random_state=rng)[:200]
    background = background.assign(account=background["id" if is_nameless else "author"])
    return AccountCase(CASEWORK, pd.concat([sides, background]), [("first", "second")])


def draw_mismatched_comparison(
    other_posts: pd.DataFrame, posts: pd.DataFrame, post_count: int, rng: np.random.Generator
) -> AccountCase:
    """A case for fitting with two sides from `posts`, and a background from the corpus `other_posts`."""
    sides = _draw_sides(draw_population(posts, rng), draw_log_uniform(post_count / 4, 2 * post_count, rng), rng)[0]
    background = other_posts[other_posts["author"].isin(rng.choice(other_posts["author"], rng.integers(15, 50)))]
    length = sides["text"].str.len().sum() * rng.uniform(0.25, 0.75)
    background = background[background["text"].str.len().groupby(background["author"]).cumsum() < length + 1200]
    background = name_accounts(background.assign(author="other " + background["author"]), 0)
    return AccountCase(MISMATCHED, pd.concat([sides, background]), [("first", "second")])


def _draw_sides(posts: pd.DataFrame, size: int, rng: np.random.Generator) -> tuple[pd.DataFrame, np.ndarray]:
    """Return the posts of two sides by one author or two, and the eligible authors, of whom those come first."""
    counts = posts["author"].value_counts()
    authors = rng.permutation(counts.index[counts >= min(2 * size, counts.median())])
    first, second = (posts[posts["author"] == author] for author in (authors[0], authors[rng.integers(2)]))
    first, second = first.head(min(size, len(first) // 2)), second.tail(min(size, len(second) // 2))
    if rng.random() < 0.25:  # the questioned side is one message
        second = second.head(1).assign(text=" ".join(second["text"])[: draw_log_uniform(200, 2000, rng)])
    return pd.concat([first.assign(account="first"), second.assign(account="second")]), authors


def draw_natural_accounts(posts: pd.DataFrame, post_count: int, rng: np.random.Generator) -> AccountCase:
    """A case for fitting `link`, as large as the corpus allows, and with no text changed.

    Where the corpus has real accounts or books, those are the accounts. Otherwise they are periods of time.
    """
    posts, size = draw_population(posts, rng), draw_log_uniform(post_count / 6, 3 * post_count, rng)
    if not (has_accounts := posts["account"].nunique() > 1):
        sizes = posts.groupby("author")["text"].transform("size")
        posts = posts[sizes >= max(min(2 * size, sizes.median()), 2)]
    max_authors = min(MAX_NATURAL_CHARACTERS / 2 / size / posts["text"].str.len().mean(), MAX_NATURAL_AUTHORS)
    authors = rng.permutation(posts["author"].unique())
    authors = authors[: max(int(min(max_authors, len(authors)) * rng.uniform(0.3, 1.2)), 4)]
    has_twin = pd.Series(rng.random(len(authors)) < rng.choice([0, 0.1, 0.3, 0.6, 1]), authors)
    if has_accounts:
        posts = posts[posts["author"].isin(authors)].assign(account=posts["author"] + posts["account"])
        is_first = posts["account"] == posts.groupby("author")["account"].transform("first")
        posts = posts[is_first | posts["author"].map(has_twin)].groupby("account").head(2 * size)
    else:
        posts = _cut_accounts(posts, 1 + has_twin, size, rng)
    return AccountCase(NATURAL, posts[["account", "author", "text"]], [])


def draw_grouped_accounts(posts: pd.DataFrame, post_count: int, rng: np.random.Generator) -> AccountCase:
    """A case for fitting in which most authors have several accounts. In half of the cases, each is one text.

    The first accounts of a few authors may be joined, as the known texts of a suspect are.
    """
    posts, size = draw_population(posts, rng), draw_log_uniform(1, 2 * post_count, rng)
    counts, max_count = posts["author"].value_counts(), draw_log_uniform(3, 12, rng)
    authors = rng.permutation(counts.index[counts >= min(4 * size, counts.median())])[
        : draw_log_uniform(4, 50, rng)
    ]
    posts = _cut_accounts(posts, pd.Series(rng.integers(1, max_count + 1, len(authors)), authors), size, rng, 0.5)
    if rng.random() < 0.5:
        posts = posts.groupby("account", as_index=False).agg({"author": "first", "text": "\n".join})
    ranks = posts.groupby("author")["account"].rank(method="dense", ascending=False)
    is_known = posts["author"].isin(authors[: len(authors) // 8 + 1]) & (ranks > 1 + max_count // 4)
    posts = posts.assign(account=posts["account"].mask(is_known & (rng.random() < 0.5), posts["author"]))
    known, questioned = (posts[rows].drop_duplicates("author") for rows in (is_known, ranks == 1))
    pairs = known.merge(questioned, "cross").sample(frac=1, random_state=rng)
    pairs = pairs.groupby(pairs["author_x"] == pairs["author_y"]).head(MAX_TRIALS)
    return AccountCase(GROUPED, posts, list(zip(pairs["account_x"], pairs["account_y"], strict=True)))


def _cut_accounts(
    posts: pd.DataFrame, counts: pd.Series, size: int, rng: np.random.Generator, max_spread: float = 1.5
) -> pd.DataFrame:
    """Each author in `counts` gets so many accounts of about `size` posts, as far apart in time as they can be."""
    posts = posts[posts["author"].isin(counts.index)]
    by_author, count = posts.groupby("author"), posts["author"].map(counts)
    parts = by_author.cumcount() * count.clip(lower=2) // by_author["text"].transform("size")
    is_kept = (count > 1) | (
        parts == posts["author"].map(pd.Series(rng.integers(2, size=len(counts)), counts.index))
    )
    posts, parts = name_accounts(posts, parts)[is_kept], parts[is_kept]
    by_account = posts.groupby("account")
    limits = size * rng.lognormal(0, rng.uniform(0, max_spread), by_account.ngroups)
    ranks = np.where(parts == 0, by_account.cumcount(), by_account.cumcount(ascending=False))
    return posts[ranks < limits[by_account.ngroup()]]


def _unbalance_accounts(
    posts: pd.DataFrame, trials: list[tuple[str, str]], is_smaller: bool, rng: np.random.Generator
) -> tuple[pd.DataFrame, list[tuple[str, str]]]:
    """Cut one side of the first trials to a short message, or else all other accounts to a few posts."""
    first, second = zip(*trials[: posts["account"].nunique() // 12 + 1], strict=True)
    is_second, ranks = posts["account"].isin(second), posts.groupby("account").cumcount()
    if is_smaller:
        ends = (
            posts["text"].str.len().groupby(posts["account"]).cumsum().groupby(posts["account"]).shift(fill_value=0)
        )
        is_kept = ~is_second | (ends < draw_log_uniform(100, 800, rng))
        messages = (
            posts[is_second & is_kept].groupby("account", as_index=False).agg({"author": "first", "text": " ".join})
        )
        others = [(name, other) for name in second for other in rng.choice(posts["account"].unique(), 2)]
        return pd.concat([posts[~is_second], messages], ignore_index=True), [
            *zip(first, second, strict=True),
            *others,
        ]
    large = [*first, *second, rng.choice(posts["account"].unique())]
    return posts[posts["account"].isin(large) | (ranks < draw_log_uniform(1, 5, rng))], list(
        combinations(large, 2)
    )[:100]


def _sample_pairs(pairs: list[tuple[str, str]], rng: np.random.Generator) -> list[tuple[str, str]]:
    return [pairs[index] for index in rng.permutation(len(pairs))[:MAX_TRIALS]]


def _transform_posts(posts: pd.DataFrame, is_selected: pd.Series, transform: Transform) -> pd.DataFrame:
    return posts.assign(text=posts["text"].mask(is_selected, posts["text"][is_selected].map(transform)))


def _draw_trait(posts: pd.DataFrame, rng: np.random.Generator) -> Transform:
    """A language, a dialect, a subject, a footer or software."""
    table = str.maketrans(
        LETTERS + LETTERS.upper(), (letters := "".join(rng.permutation([*LETTERS]))) + letters.upper()
    )
    words = ["".join(rng.choice([*LETTERS], rng.integers(4, 9))) for _ in range(20)]
    rate, mark = rng.uniform(0.02, 0.1), "".join(rng.choice([*"~*^+=:;!.,<3"], 3))
    traits: list[Transform] = [
        lambda text: text.translate(table),
        _draw_dialect(posts, rng),
        lambda text: re.sub(r"\w{4,}", lambda word: rng.choice(words) if rng.random() < rate else word[0], text),
        lambda text: f"{text} {words[0]} {mark}",
        _draw_software(rng),
    ]
    return traits[rng.integers(len(traits))]


def _draw_dialect(posts: pd.DataFrame, rng: np.random.Generator) -> Transform:
    """Some of the commonest words are respelled."""
    words = Counter(re.findall(r"\w+", " ".join(posts["text"][:300]))).most_common(40)
    rate = rng.uniform(0.1, 0.6)
    spellings = {word: word[:-1] + rng.choice([*LETTERS]) + word[-1] for word, _ in words if rng.random() < rate}
    return lambda text: re.sub(r"\w+", lambda word: spellings.get(word[0], word[0]), text)


def _draw_software(rng: np.random.Generator) -> Transform:
    return TYPOGRAPHY[str(rng.choice(list(TYPOGRAPHY)))]
