"""The traps for `compare`."""

import re
from collections import Counter
from collections.abc import Callable

import numpy as np
import pandas as pd

from proseprint.api import compare
from proseprint.calibration.bounds import LN_10
from proseprint.datasets.simulated_cases import load_other_genre
from proseprint.evaluation.likelihood import compute_cllr
from proseprint.traps.measures import Counts, Measure
from proseprint.traps.scenes import Scene

FOOTER = "\nSent with Postbox for Android"
RESPELT = 15  # of the commonest words, in a made-up dialect


def _sides(scene: Scene) -> tuple[list[str], list[str], list[str]]:
    """The target's first and last posts, and another's last: an eighth, a quarter or half of a known sample."""
    count = scene.size // (8, 4, 2)[scene.number % 3]
    own, other = (scene.of(author, shuffled=False)["text"].tolist() for author in (scene.target, scene.others[0]))
    return own[:count], own[-count:], other[-count:]


def _dialect(scene: Scene) -> Callable[[str], str]:
    words = Counter(re.findall(r"\w+", " ".join(scene.background["text"]))).most_common(RESPELT)
    spellings = {word: word[:-1] + "h" + word[-1] for word, _ in words}
    return lambda text: re.sub(r"\w+", lambda word: spellings.get(word[0], word[0]), text)


def _ratio(first: list[str], second: list[str], background: pd.DataFrame) -> float:
    return compare(first, second, background)["log10_lr"].item()


def shared_trait(scene: Scene) -> Counts:
    """Two people share a footer, a dialect or a genre that the background lacks."""
    (first, _, other), counts = _sides(scene), {}
    traits: dict[str, Callable[[str], str]] = {
        "footer": lambda text: text + FOOTER,
        "dialect": _dialect(scene),
        "genre": str,
    }
    for name, change in traits.items():
        background = load_other_genre() if name == "genre" else scene.background
        ratio = _ratio(list(map(change, first)), list(map(change, other)), background)
        counts[Measure(f"a {name}: above log10 LR 0.5", most=0.1)] = ratio > 0.5, 1
    return counts


def small_background(scene: Scene) -> Counts:
    """The background is by one, two or three writers."""
    (first, same, other), background = _sides(scene), scene.crowd(scene.outsiders[: 1 + scene.number // 3 % 3], 60)
    ratios = np.array([_ratio(first, same, background), _ratio(first, other, background)])
    return {Measure("Cllr", most=1): (compute_cllr(LN_10 * ratios, np.array([True, False])), 1)}
