"""What several tasks say alike. Numbers get no more precision than they have."""

from bisect import bisect_right

from proseprint.calibration.bounds import CONCLUSIVE
from proseprint.plurals import counted

# The verbal scale of ENFSI's guideline for evaluative reporting (2015), by each step's lowest log10 ratio.
# Its first step starts at 2 times. Ours starts at about 3.
SCALE = {
    0: "inconclusive",
    CONCLUSIVE: "weak",
    1: "moderate",
    2: "moderately strong",
    3: "strong",
    4: "very strong",
    6: "extremely strong",
}


def strength(log10_lr: float) -> str:
    return list(SCALE.values())[bisect_right(list(SCALE), abs(log10_lr)) - 1]


def weight_of_evidence(log10_lr: float, answers: tuple[str, str], cases: tuple[str, str]) -> str:
    """A ratio in plain words. Each pair of phrases has the one that a high ratio speaks for first."""
    if log10_lr < 0:
        answers, cases = answers[::-1], cases[::-1]
    if abs(log10_lr) < CONCLUSIVE:
        return f"Inconclusive: writing like this is about as likely if {cases[0]} as if {cases[1]}."
    return (
        f"{strength(log10_lr).capitalize()} evidence for {answers[0]}: writing like this is about "
        f"{rounded(10 ** abs(log10_lr))} times as likely if {cases[0]} as if {cases[1]}."
    )


def one_or_two(log10_lr: float) -> str:
    return weight_of_evidence(
        log10_lr, ("one author", "two authors"), ("one person wrote both", "two people wrote them")
    )


def rounded(number: float) -> str:
    """To two digits, and no decimals."""
    return f"{float(f'{number:.2g}'):,.0f}"


def percent(probability: float) -> str:
    return "over 99%" if probability > 0.99 else "under 1%" if probability < 0.01 else f"{probability:.0%}"


def expected(count: float, one: str) -> str:
    """For a sum of probabilities."""
    return f"less than one {one}" if count < 0.75 else f"about {counted(round(count), one)}"


def style_only_note(function_words: list[str]) -> str:
    if function_words:
        return "Style only: every word but function words was hidden from the model."
    return "Style only: there is no list of this language's function words, so only punctuation and layout count."
