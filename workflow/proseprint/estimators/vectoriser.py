"""Exact n-gram counts as a scikit-learn transformer."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

from proseprint.corpus.posts import clean
from proseprint.errors import InputError
from proseprint.estimators.blocks import join
from proseprint.features.counter import TermCounter
from proseprint.features.tokenisers import TOKENISERS, split_feature_name
from proseprint.scorers.registry import DEFAULT, scorer_class

_SCORER = scorer_class(DEFAULT)()


def as_texts(X: Any) -> list[str]:
    """From a list, a Series, or the table of one column that `ColumnTransformer` passes on."""
    if getattr(X, "shape", ())[1:] == (1,):
        X = np.asarray(X)[:, 0]
    texts: list[Any] = (
        list(X) if isinstance(X, Iterable) and not isinstance(X, str) and getattr(X, "ndim", 1) == 1 else [None]
    )
    if not all(isinstance(text, str) for text in texts):
        raise InputError("X must be a list or a column of texts, with none missing.")
    return [clean(text) for text in texts]


class NgramVectorizer(TransformerMixin, BaseEstimator):
    """Exact counts of each feature, side by side.

    After a feature's terms, one column counts those not seen in `fit`. If there are several features, one more
    marks the end of each, so that a classifier can weigh them apart.
    """

    def __init__(
        self, features: str | Sequence[str] = _SCORER.own_features, tokeniser: str = _SCORER.tokeniser
    ) -> None:
        self.features, self.tokeniser = features, tokeniser

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def fit(self, X: Iterable[str], y: object = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[str], y: object = None) -> csr_matrix:
        if self.tokeniser not in TOKENISERS:
            raise InputError(f"Unknown tokeniser {self.tokeniser!r}. Choose from {', '.join(TOKENISERS)}.")
        names = self.features if isinstance(self.features, str) else "+".join(self.features)
        texts, features = as_texts(X), split_feature_name(names, self.tokeniser)
        self.counter_ = TermCounter.for_texts(texts, features, self.tokeniser, style_only=False)
        return self._count(texts, grow=True)

    def transform(self, X: Iterable[str]) -> csr_matrix:
        check_is_fitted(self)
        return self._count(as_texts(X), grow=False)

    def _count(self, texts: list[str], grow: bool) -> csr_matrix:
        return join(
            dict(zip(self.counter_.vocabularies, self.counter_.count_terms(texts, grow).blocks, strict=True))
        )

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        check_is_fitted(self)
        vocabularies = self.counter_.vocabularies
        extra = ["<unknown>", "<end>"] if len(vocabularies) > 1 else ["<unknown>"]
        named = ((name, terms.terms().to_pylist() + extra) for name, terms in vocabularies.items())
        return np.array([f"{name}:{term}" for name, terms in named for term in terms], object)
