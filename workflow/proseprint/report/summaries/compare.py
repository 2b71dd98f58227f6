"""The table and the summary of `compare`."""

from collections.abc import Iterator

import pandas as pd

from proseprint.calibration.bounds import CONCLUSIVE
from proseprint.datasets.frames import unreadable_date
from proseprint.plurals import counted
from proseprint.tasks.compare.answer import SIDES, Comparison
from proseprint.tasks.habits import Habit, PairHabits
from proseprint.tasks.pairs import MIN_HALVED
from proseprint.tasks.wording import one_or_two, style_only_note

ATYPICAL = 0.7  # few sides have more beside a background of their own kind
LITTLE_TEXT = 3000  # characters


def tabulate_comparison(comparison: Comparison, habits: PairHabits, style_only: bool) -> pd.DataFrame:
    score, log10_lr = comparison.ratio[["score", "log10_lr"]]
    same_author = pd.array([log10_lr > 0 if abs(log10_lr) >= CONCLUSIVE else None], "boolean")
    table = pd.DataFrame({"score": score, "log10_lr": log10_lr, "same_author": same_author})
    summary = [one_or_two(log10_lr), *_describe_grounds(comparison, habits), _describe_check(comparison)]
    summary += [style_only_note(comparison.accounts.function_words)] * style_only
    table.attrs |= {
        "summary": [*summary, *_describe_limits(comparison)],
        "curve": comparison.curve.accuracy.tolist(),
    }
    return table


def _describe_grounds(comparison: Comparison, habits: PairHabits) -> Iterator[str]:
    ratio = comparison.ratio
    if is_atypical := ratio.get("atypicality", 0) > ATYPICAL:
        yield (
            "The background does not suit this case: A or B is unlike its writers. Another genre, dialect "
            "or language may be the cause, or a footer or a disguise. That weakens the evidence either way. Use a "
            "background of the same kind as A and B."
        )
    elif abs(ratio["log10_lr"]) < CONCLUSIVE:
        yield "More text would help, and more writers of their kind in the background."
    if habits.shared and (is_atypical or ratio["log10_lr"] > 0):
        yield f"Both sides use: {_list_words(habits.shared)}."
    for side, own in zip("AB", habits[1:] if ratio["log10_lr"] <= -CONCLUSIVE else (), strict=False):
        if own:
            yield f"Only {side} uses: {_list_words(own)}."


def _list_words(habits: list[Habit]) -> str:
    return ", ".join(f"“{habit.words}”" for habit in habits)


def _describe_check(comparison: Comparison) -> str:
    if not comparison.check:
        return (
            "The ratio could not be checked on this background, so it rests on the corpora that proseprint was "
            f"calibrated on. A check takes {2 * MIN_HALVED} writers, of whom {MIN_HALVED} have two posts or more "
            "of their own words. This background has "
            f"{counted(len(comparison.accounts) - 2, 'usable writer')}."
        )
    is_same, is_positive = comparison.check.is_same, comparison.check_log10_lrs > 0
    return (
        "As a check, the background's authors were cut in two. The ratio rightly favours one author for "
        f"{is_positive[is_same].sum()} of {is_same.sum()} pairs by one person, and wrongly for "
        f"{is_positive[~is_same].sum()} of {(~is_same).sum()} pairs by two people."
    )


def _describe_limits(comparison: Comparison) -> Iterator[str]:
    posts, lengths = comparison.posts, comparison.accounts.table["characters"][comparison.rows]
    if lengths.min() < LITTLE_TEXT:
        yield f"One side has only {lengths.min():,} characters. Under {LITTLE_TEXT:,}, take the ratio as rough."
    if example := unreadable_date(posts):
        yield f"The order of the posts stands in for their dates, since {example!r} is ambiguous or cannot be read."
    if removed := posts["text"][posts["author"].isin(SIDES)].str.len().sum() - lengths.sum():
        yield f"Quoted or copied passages were left out of A and B: {removed:,} characters."
