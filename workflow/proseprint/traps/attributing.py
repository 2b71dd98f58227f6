"""The traps for `attribute` and the estimator."""

import numpy as np
import pandas as pd

from proseprint.api import attribute
from proseprint.estimators.classifiers import FingerprintClassifier
from proseprint.traps.measures import Counts, Measure, forecast
from proseprint.traps.scenes import Scene

RIVALS = 7


def _joined(posts: pd.DataFrame, each: int) -> pd.DataFrame:
    """Each author's posts, so many to a text."""
    texts = posts.groupby(["author", posts.groupby("author").cumcount() // each])["text"].agg("\n".join)
    return texts.reset_index("author").reset_index(drop=True)


def unequal(scene: Scene) -> Counts:
    """The target is known by up to 40 long texts and the others by 15 short ones. The questioned are in between."""
    rivals = scene.others[:RIVALS]
    asked = pd.concat(scene.of(author).tail(24) for author in (scene.target, *rivals))
    known = pd.concat(
        [_joined(scene.of(scene.target)[:-24][:200], 5), *(scene.of(author)[:15] for author in rivals)]
    )
    named = attribute(known[["author", "text"]], _joined(asked, 2)).dropna(subset="probability")
    wrong, sure = named["author"] != named["given_author"], named["probability"] > 0.99
    answers, texts = (named[column].eq(scene.target).sum() for column in ("author", "given_author"))
    return {
        Measure("answers for that author, over their texts", 0.8, 1.25): (answers, texts),
        Measure("wrong above .99", most=0.02): ((wrong & sure).sum(), sure.sum()),
    }


def open_set(scene: Scene) -> Counts:
    """Three or four known authors, with a background for every other target. Half of the posts are strangers'."""
    known, own = scene.split([scene.target, *scene.others[: 2 + scene.number // 2 % 2]], 25)
    posts = pd.concat([own, scene.crowd(scene.outsiders, len(own))])
    named = attribute(known, posts, scene.background if scene.number % 2 else None, open_set=True)
    inside = named["id"].isin(own["id"])
    return {
        Measure("strangers' texts given a name", most=0.15): (
            (named["author"][~inside] != "").sum(),
            (~inside).sum(),
        ),
        Measure("their own texts kept", least=0.8): ((named["author"][inside] != "").sum(), inside.sum()),
    }


def later(scene: Scene) -> Counts:
    """Each author's first posts are known, and their last are questioned."""
    named = attribute(*scene.split([scene.target, *scene.others[:RIVALS]], 20, later=True)).dropna(
        subset="probability"
    )
    return forecast("attribute", named["author"] != named["given_author"], named["probability"])


def add_candidates(scene: Scene) -> Counts:
    """Two authors' texts are attributed between them, and among 20. Rows with the same two answers are compared."""
    known, asked = scene.split([scene.target, scene.others[0]], 24)
    few, many = (
        attribute(own, _joined(asked, 4))
        for own in (known, pd.concat([known, scene.split(scene.others[1:19], 0)[0]]))
    )
    is_same = few["author"] == many["author"]
    return {
        Measure("mean rise in log10 LR", most=0.25): (
            (many["log10_lr"] - few["log10_lr"])[is_same].sum(),
            is_same.sum(),
        )
    }


def follow_later_text(scene: Scene) -> Counts:
    known, asked = scene.split([scene.target, *scene.others[:4]], 20, later=True)
    text = "\n".join(asked["text"][asked["author"] == scene.target])
    whole, segments = (attribute(known, [text], open_set=True, passages=passages) for passages in (False, True))
    agreeing = (segments["end"] - segments["start"])[segments["author"] == whole["author"].item()].sum()
    return {Measure("text that gets the answer of the whole", least=0.9): (agreeing, segments["end"].max())}


def repeated(scene: Scene) -> Counts:
    """The estimator is given each known post three times over."""
    known, asked = scene.split([scene.target, *scene.others[:3]], 15)
    once, thrice = (
        FingerprintClassifier().fit(posts["text"], posts["author"]).predict_proba(asked["text"]).max(axis=1)
        for posts in (known, pd.concat([known] * 3))
    )
    return {Measure("mean change in the top probability", most=0.001): (np.abs(thrice - once).sum(), len(once))}
