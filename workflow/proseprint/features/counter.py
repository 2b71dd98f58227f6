"""Counting several features of the same texts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from proseprint.features.counting import Vocabulary
from proseprint.features.counts import Counts
from proseprint.features.function_words import function_words_of, hide_content
from proseprint.features.tokenisers import TOKENISERS, feature
from proseprint.parallel import thread_map
from proseprint.preprocessing.canonical_text import canonicalize_text, fold_text, remove_obfuscation

MASKED = "masked_"  # before a feature's name: it is counted with the content words hidden
RAW = "raw_"  # the same: it is counted in the text as written, not in its canonical form
FOLDED = "folded_"  # the same: it is counted without case and punctuation
PREFIXES = (MASKED, RAW, FOLDED)
SHORT_LENGTH = 50  # characters. A message of this length often has no punctuation by nature


def vocabulary_for(name: str, tokeniser: str) -> Vocabulary:
    return Vocabulary(feature(name.removeprefix(_get_prefix(name)), tokeniser))


def _get_prefix(name: str) -> str:
    return next(filter(name.startswith, PREFIXES), "")


@dataclass(frozen=True)
class TermCounter:
    """With `style_only`, every feature is counted with the content words hidden.

    With `is_canonical`, every feature but the RAW ones is counted in the canonical form of a text. Those
    lose only an obfuscation, which would count against every author.
    """

    vocabularies: dict[str, Vocabulary]
    function_words: list[str]
    style_only: bool
    is_canonical: bool

    @classmethod
    def for_texts(cls, texts: Sequence[str], names: Iterable[str], tokeniser: str, style_only: bool) -> TermCounter:
        """The texts only show the language. The vocabularies start empty."""
        names = list(names)
        masks = style_only or any(name.startswith(MASKED) for name in names)
        return cls.for_words(function_words_of(texts) if masks else [], names, tokeniser, style_only)

    @classmethod
    def for_words(
        cls, function_words: list[str], names: Iterable[str], tokeniser: str, style_only: bool = False
    ) -> TermCounter:
        vocabularies = {name: vocabulary_for(name, tokeniser) for name in names}
        return cls(vocabularies, function_words, style_only, TOKENISERS[tokeniser].is_canonical)

    def tokens(self) -> list[np.ndarray]:
        """Each feature's terms, as (terms, n) tokens."""
        return [terms.grams.pool.reshape(-1, terms.feature.n) for terms in self.vocabularies.values()]

    def apply_mask(self, texts: Sequence[str]) -> Sequence[str]:
        """With `style_only`, hide the content words. That is idempotent."""
        return hide_content(texts, self.function_words) if self.style_only else texts

    def count_terms(self, texts: Sequence[str], grow: bool = False, is_folded_needed: bool = True) -> Counts:
        """Without `is_folded_needed`, the FOLDED features are counted only where `measure_stripping` is not 0."""
        canonical = list(map(canonicalize_text, texts)) if self.is_canonical else texts
        visible = self.apply_mask(canonical)

        def transform_texts(prefix: str) -> Sequence[str]:
            if prefix == MASKED and not self.style_only:
                return hide_content(canonical, self.function_words)
            if prefix == RAW and self.is_canonical:
                return self.apply_mask(list(map(remove_obfuscation, texts)))
            if prefix == FOLDED:
                pairs = zip(map(fold_text, visible), visible, strict=True)
                return [folded if is_folded_needed or len(folded) == len(text) else "" for folded, text in pairs]
            return visible

        prefixes = list(set(map(_get_prefix, self.vocabularies)))
        forms = dict(zip(prefixes, thread_map(transform_texts, prefixes), strict=True))
        blocks = thread_map(
            lambda name: self.vocabularies[name].count(forms[_get_prefix(name)], grow), self.vocabularies
        )
        return Counts(blocks, np.arange(len(texts)), texts)

    def measure_stripping(self, counts: Counts) -> np.ndarray:
        """Return a weight for each text: 0 if it has any punctuation, and otherwise near 1 unless it is short."""
        names = list(self.vocabularies)
        if not {"char4", FOLDED + "char4"} <= set(names):
            return np.zeros(len(counts), np.float32)
        lengths, folded = (counts.lengths(names.index(prefix + "char4")) for prefix in ("", FOLDED))
        return ((lengths == folded) * lengths**2 / (lengths**2 + SHORT_LENGTH**2)).astype(np.float32)
