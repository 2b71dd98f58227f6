"""The scripts in which some texts are written."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

SAMPLED_CHARACTERS = 200  # of each text


def measure_scripts(texts: Iterable[str]) -> dict[str, float]:
    """Each script's share of the letters, by the first word of their Unicode names."""
    totals: Counter[str] = Counter()
    for letter, count in Counter("".join(text[:SAMPLED_CHARACTERS] for text in texts)).items():
        if letter.isalpha():
            totals[unicodedata.name(letter, "").partition(" ")[0]] += count
    return {script: count / totals.total() for script, count in totals.items()}
