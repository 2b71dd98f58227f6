"""How well `attribute --passages`, `attribute --by` and `validate` do, on authors that no setting was chosen on."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd

import development
import link_piles
import proseprint
from harness import Inputs
from proseprint.evaluation.likelihood import calibration

STRETCH, STRETCHES = 1500, 6  # words, and how many make a spliced text


def spliced(first: pd.Series, second: pd.Series) -> tuple[str, np.ndarray]:
    """Two books by turns, and the author of each character."""
    words = [re.findall(r"\S+\s*", book["text"]) for book in (first, second)]
    parts = ["".join(words[k % 2][k // 2 * STRETCH :][:STRETCH]) for k in range(STRETCHES)]
    return "".join(parts), np.repeat([first["author"], second["author"]] * (STRETCHES // 2), list(map(len, parts)))


def splices(books: pd.DataFrame, candidates: int) -> Iterator[tuple[pd.DataFrame, list[tuple[str, np.ndarray]]]]:
    """For each set of so many authors: all but each one's last book, and texts made of those last books."""
    unseen = books.groupby("author").tail(1)
    for start in range(0, len(unseen) - candidates + 1, candidates):
        own = [book for _, book in unseen[start : start + candidates].iterrows()]
        texts = [spliced(book, other) for book, other in zip(own, [*own[1:], own[0]], strict=True)]
        texts += [(book["text"], np.full(len(book["text"]), book["author"])) for book in own]
        known = books.drop(unseen.index)
        yield known[known["author"].isin([book["author"] for book in own])][["author", "text"]], texts


def all_books(inputs: Inputs, language: str) -> pd.DataFrame:
    books = link_piles.novels(inputs, language).reset_index(drop=True)
    return books[books.groupby("author")["text"].transform("size") > 1]


def passages(inputs: Inputs) -> None:
    """Each text is asked about by itself."""
    for candidates in (2, 5, 24):
        right, changed = [], []
        for language in ("french", "german"):
            for known, texts in splices(all_books(inputs, language), candidates):
                model = proseprint.fit(known)
                for text, truth in texts:
                    found = proseprint.attribute(model, [text], passages=True)
                    answers = found["author"].repeat(found["end"] - found["start"]).to_numpy()
                    if len(set(truth)) > 1:
                        right.append(np.mean(answers == truth[: len(answers)]))
                    else:
                        changed.append(len(found) > 1)
        print(
            f"{candidates} candidates: {np.mean(right):.1%} of {len(right)} spliced texts goes to its writer, and "
            f"{np.mean(changed):.1%} of {len(changed)} unspliced ones show a change of hand",
            flush=True,
        )


def fresh_cllr(known: pd.DataFrame, asked: pd.DataFrame) -> float:
    """Of `find`, for each known author in turn."""
    found = [proseprint.find(known, asked, author=name).assign(target=name) for name in known["author"].unique()]
    rows = pd.concat(found).dropna(subset="log10_lr")
    return calibration(rows["log10_lr"].to_numpy(), (rows["author"] == rows["target"]).to_numpy())[0]["cllr"]


def validation(inputs: Inputs) -> None:
    """Half of the authors are validated on. The others' last book, or latest posts, are then put to `find`."""
    corpora = {language: all_books(inputs, language)[["author", "text"]] for language in ("french", "german")}
    posts = link_piles.blogs(inputs, odd=True).reset_index(drop=True)
    posts = development.some_authors(posts[posts.groupby("author")["text"].transform("size") >= 60], 50, 0)
    corpora["blogs"] = posts.groupby("author").head(60)
    for name, posts in corpora.items():
        is_fresh = pd.factorize(posts["author"])[0] % 2 == 1
        asked = posts[is_fresh].groupby("author").tail(15 if name == "blogs" else 1)
        known = posts[is_fresh].drop(asked.index)
        asked = asked if name == "blogs" else development.cut(asked, 4000)
        row = proseprint.validate(posts[~is_fresh], like=asked["text"]).iloc[0]
        own = proseprint.validate(posts[is_fresh], like=asked["text"])["cllr"][0]
        stated = (
            f"{row['cllr']:.3f} ({row['cllr_low']:.2f} to {row['cllr_high']:.2f}), or {own:.3f} on the fresh half"
        )
        print(
            f"{name}: validate gives a Cllr of {stated}, and fresh authors get {fresh_cllr(known, asked):.3f}",
            flush=True,
        )


def pooling(inputs: Inputs) -> None:
    """Later posts of 30 known bloggers, in accounts of several sizes."""
    posts = link_piles.blogs(inputs, odd=True).reset_index(drop=True)
    posts = development.some_authors(posts[posts.groupby("author")["text"].transform("size") >= 80], 30, 1)
    model, asked = proseprint.fit(posts.groupby("author").head(20)), posts.groupby("author").tail(60)
    for size in (1, 3, 10):
        accounts = asked["author"] + "/" + (asked.groupby("author").cumcount() // size).astype(str)
        found = proseprint.attribute(model, asked.assign(account=accounts), by="account").dropna(
            subset="probability"
        )
        wrong = found["author"] != found["id"].str.partition("/")[0]
        print(
            f"{size} posts an account: accuracy {1 - wrong.mean():.3f}, {wrong.sum()} errors for a forecast of "
            f"{(1 - found['probability']).sum():.0f}"
        )
