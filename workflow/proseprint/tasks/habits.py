"""Habits for a reader to judge: whole words and phrases, each shown in a passage that holds it."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import starmap
from typing import NamedTuple

import numpy as np
import regex
from scipy.sparse import csr_array

from proseprint.datasets.accounts import Accounts
from proseprint.datasets.passages import spaced
from proseprint.features.tokenisers import Role, fingerprint_role
from proseprint.preprocessing.canonical_text import canonicalize_text
from proseprint.scorers.profiles import weigh_words
from proseprint.tasks.pairs import MAX_COHORT_ACCOUNTS

CANDIDATES, SHOWN = 1500, 4  # terms, and habits of each kind
CONTEXT, MAX_WORD = 45, 20  # characters on each side, and of a word
APOSTROPHES = "'’"


class Quote(NamedTuple):
    before: str
    words: str
    after: str


class Habit(NamedTuple):
    """It is style if it has only function words and punctuation. Any other word may come from a subject."""

    is_style: bool
    quotes: list[Quote]  # one from each side

    @property
    def words(self) -> str:
        return self.quotes[0].words


def _role(character: str) -> Role:
    return Role.LETTER if character in APOSTROPHES else fingerprint_role(character)


class PairHabits(NamedTuple):
    shared: list[Habit]  # which speak for one author
    first_only: list[Habit]
    second_only: list[Habit]


def explain_pairs(accounts: Accounts, pairs: np.ndarray, style_only: bool) -> list[PairHabits]:
    """The words that add most to the pair scorer's cosine, and the weightiest that only one side has.

    Of a large pile, an evenly spaced sample serves as the cohort.
    """
    if not len(pairs):
        return []
    rows = np.union1d(pairs, spaced(list(range(len(accounts))), MAX_COHORT_ACCOUNTS))
    weights, terms = weigh_words([accounts.texts[row] for row in rows])
    function_words = frozenset(accounts.function_words)

    def quote_terms(values: csr_array, sides: list[list[str]], other_side: Sequence[str] = ()) -> list[Habit]:
        best = np.argsort(-values.data, kind="stable")[: min(CANDIDATES, np.count_nonzero(values.data > 0))]
        other_text = "\n".join(other_side).lower()  # which may have the term in another case
        absent = (term for term in terms[values.indices[best]] if not _quote(term.lower(), other_text))
        habits = habits_in(absent, sides, function_words)
        return [habit for habit in habits if habit.is_style or not style_only]

    def explain_pair(pair: np.ndarray) -> PairHabits:
        first, second = (weights[[row]] for row in np.searchsorted(rows, pair))
        sides = [list(map(canonicalize_text, accounts.texts[row])) for row in pair]
        only = (
            (first - first * (second > 0), sides[:1], sides[1]),
            (second - second * (first > 0), sides[1:], sides[0]),
        )
        return PairHabits(quote_terms(first * second, sides), *starmap(quote_terms, only))

    return list(map(explain_pair, pairs))


def habits_in(terms: Iterable[str], sides: Sequence[Sequence[str]], function_words: Collection[str]) -> list[Habit]:
    """The first `terms` of each kind that every side holds as whole words. Spaces part the words of a term."""
    found: list[Habit] = []
    taken, texts = set[str](), ["\n".join(side) for side in sides]
    for term in terms:
        if len(found) == 2 * SHOWN:
            break
        words = [word for word in re.split(r"[\W_]+", term.lower()) if word]
        is_style, tokens = all(word in function_words for word in words), set(term.split())
        if "\n" in term or tokens & taken or sum(habit.is_style == is_style for habit in found) >= SHOWN:
            continue
        quotes = list(filter(None, (_quote(term, text) for text in texts)))
        if len(quotes) == len(sides):
            found.append(Habit(is_style, quotes))
            taken |= tokens if is_style else {token for token in tokens if token.lower() not in function_words}
    return found


def _quote(term: str, text: str) -> Quote | None:
    for match in re.finditer(" *".join(map(re.escape, term.split())), text):
        start, stop = match.span()
        if not (_is_inside_word(text, start) or _is_inside_word(text, stop)):
            before = text[max(start - CONTEXT, 0) : start].rpartition("\n")[2]
            after = text[stop : stop + CONTEXT].partition("\n")[0]
            if len(before) == CONTEXT:
                before = "…" + regex.sub(r"^(?:\S{0,20} |\X)", "", before)
            return Quote(before, match[0], whole_words(after) if len(after) == CONTEXT else after)
    return None


def _is_inside_word(text: str, place: int) -> bool:
    if not 0 < place < len(text):
        return False
    before, after = map(_role, text[place - 1 : place + 1])
    return before == after and before in (Role.LETTER, Role.MARK)


def whole_words(start: str) -> str:
    """The start of a longer text, without a word that may be cut or, where spaces are few, without a grapheme."""
    is_spaced = " " in start[-MAX_WORD:]
    return (start.rpartition(" ")[0] if is_spaced else "".join(regex.findall(r"\X", start)[:-1])) + "…"
