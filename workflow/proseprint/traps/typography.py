"""The traps in which texts differ by software or by a disguise, not by their writers."""

from collections.abc import Callable

import pandas as pd

from proseprint.api import attribute, find
from proseprint.datasets.simulated_cases import TYPOGRAPHY, remove_case_and_punctuation
from proseprint.traps.attributing import RIVALS
from proseprint.traps.finding import AS_MANY, count_hits
from proseprint.traps.measures import Counts, Measure
from proseprint.traps.scenes import Scene

CONFUSABLES = str.maketrans({"a": "а", "e": "е", "o": "о", "t": "t\u200b"})


def _transform_texts(
    posts: pd.DataFrame, transform: Callable[[str], str], author: str | None = None
) -> pd.DataFrame:
    """Transform the posts of `author`, or all."""
    is_selected = (posts["author"] == author) | (author is None)
    return posts.assign(text=posts["text"].mask(is_selected, posts["text"].map(transform)))


def _count_correct(known: pd.DataFrame, query: pd.DataFrame) -> int:
    named = attribute(known, query)
    return int((named["author"] == named["given_author"]).sum())


def change_typography(scene: Scene) -> Counts:
    """Each kind of typography is applied to the query for some targets, and to the known posts for others."""
    transform, side = list(TYPOGRAPHY.values())[scene.number % len(TYPOGRAPHY)], scene.number // len(TYPOGRAPHY) % 2

    def change_side(*sides: pd.DataFrame) -> list[pd.DataFrame]:
        return [posts if index == side else _transform_texts(posts, transform) for index, posts in enumerate(sides)]

    search, case = (scene.known, scene.pile), scene.split([scene.target, *scene.others[:RIVALS]], 25)
    hits = count_hits(scene, find(*change_side(*search))), count_hits(scene, find(*search))
    return {
        Measure("true flags that stay", least=AS_MANY): hits,
        Measure("right answers that stay", least=0.97): (
            _count_correct(*change_side(*case)),
            _count_correct(*case),
        ),
    }


def share_typography(scene: Scene) -> Counts:
    transform = list(TYPOGRAPHY.values())[scene.number % len(TYPOGRAPHY)]
    known, query = scene.split([scene.target, *scene.others[:RIVALS]], 25)
    named = attribute(_transform_texts(known, transform, scene.target), _transform_texts(query, transform))
    answers, texts = (named[column].eq(scene.target).sum() for column in ("author", "given_author"))
    return {Measure("answers for that author, over their texts", 0.8, 1.25): (answers, texts)}


def disguise_target(scene: Scene) -> Counts:
    """Lost case and punctuation should cost no more than if no text had ever had them."""

    def count_true_flags(known: pd.DataFrame, query: pd.DataFrame) -> int:
        return count_hits(scene, find(known, query))

    swapped = _transform_texts(scene.pile, lambda text: text.translate(CONFUSABLES), scene.target)
    stripped = _transform_texts(scene.pile, remove_case_and_punctuation, scene.target)
    all_stripped = (_transform_texts(posts, remove_case_and_punctuation) for posts in (scene.known, scene.pile))
    return {
        Measure("swapped letters: true flags that stay", least=AS_MANY): (
            count_true_flags(scene.known, swapped),
            count_true_flags(scene.known, scene.pile),
        ),
        Measure("no case or punctuation: true flags, over those if no text had any", least=AS_MANY): (
            count_true_flags(scene.known, stripped),
            count_true_flags(*all_stripped),
        ),
    }
