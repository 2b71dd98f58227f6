"""The scorers as scikit-learn classifiers.

A classifier takes texts, which it counts as its paper or design does, or a matrix of counts from any vectoriser.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from pydantic import TypeAdapter
from scipy.sparse import csr_array, issparse
from scipy.special import logit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, check_non_negative, validate_data

from proseprint.calibration.bounds import LN_10
from proseprint.calibration.calibrator import load_default_weights
from proseprint.calibration.identification import Identifier, Prior
from proseprint.corpus.quotations import without_quotations
from proseprint.errors import InputError
from proseprint.estimators.blocks import Blocks
from proseprint.estimators.vectoriser import NgramVectorizer, as_texts
from proseprint.features.counts import Counts
from proseprint.scorers.base import Contrasts, Fitted, Predict, Sample, Scores, Task
from proseprint.scorers.registry import DEFAULT, scorer_class
from proseprint.training.cohort import attach_query
from proseprint.training.folds import LabeledTexts
from proseprint.training.out_of_fold import TrainingData, train_scorer


class _Classifier(ClassifierMixin, BaseEstimator):
    """Fits each author against the rest, and predicts the one who scores highest."""

    scorer: ClassVar[Any]
    vectoriser: ClassVar[tuple[str, str]] = ("char3", "thesis")  # the features and tokeniser for raw texts

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        # As for MultinomialNB: they are for counts, and do poorly on scikit-learn's clouds of points.
        tags.input_tags.sparse = tags.input_tags.positive_only = tags.classifier_tags.poor_score = True
        tags.input_tags.categorical = True  # which makes its checks pass whole numbers
        return tags

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Posts with the same value in `groups` are held out together when the model checks itself."""
        authors = self._authors(y)
        posts = as_texts(X) if _holds_texts(X) else self._matrix(X, reset=True)
        check_consistent_length(posts, authors, groups)
        if self.scorer.needs_background and len(self.classes_) < 2:
            raise InputError(f"{type(self).__name__} needs posts by two authors or more, and y has one class.")
        codes = np.full(len(authors), -1) if groups is None else pd.factorize(np.asarray(groups))[0]
        settings = self.get_params()
        seed = settings.pop("random_state", 0) or 0
        self._fit(TypeAdapter(self.scorer).validate_python(settings), posts, authors, codes, seed)
        return self

    def _fit(self, scorer: Any, posts: Any, authors: np.ndarray, groups: np.ndarray, seed: int) -> None:
        self.counter_, self.blocks_ = None, None
        if isinstance(posts, list):
            vectoriser = NgramVectorizer(*self.vectoriser)
            posts, self.counter_ = csr_array(vectoriser.fit_transform(posts)), vectoriser.counter_
        self.blocks_ = Blocks.of(posts)
        task = Task(Sample(self.blocks_.split(posts), authors, groups), np.arange(len(self.classes_)), seed)
        self.predict_ = self._fit_counts(scorer, task)

    def _fit_counts(self, scorer: Any, task: Task) -> Predict:
        return scorer.fit(task)

    def _authors(self, y: Any) -> np.ndarray:
        if y is not None and pd.isna(np.asarray(y, object)).any():
            raise InputError("y has a missing value (NaN or None). Every post needs an author.")
        y = validate_data(self, y=y)
        check_classification_targets(y)
        self.classes_, authors = np.unique(y, return_inverse=True)
        return authors

    def _matrix(self, X: Any, reset: bool) -> csr_array:
        matrix = validate_data(self, X, accept_sparse="csr", reset=reset)
        check_non_negative(matrix, type(self).__name__)
        return csr_array(matrix)

    def _counts(self, X: Any) -> Counts:
        check_is_fitted(self)
        if self.counter_:
            return self.counter_.count_terms(as_texts(X))
        assert self.blocks_
        return self.blocks_.split(self._matrix(X, reset=False))

    def _scores(self, X: Any) -> np.ndarray:
        counts = self._counts(X)
        return self.predict_(counts).values

    def decision_function(self, X: Any) -> np.ndarray:
        """A column an author, above zero where the post is flagged. Two authors give the second's lead."""
        values = self._scores(X)
        return values[:, 1] - values[:, 0] if len(self.classes_) == 2 else values

    def predict(self, X: Any) -> np.ndarray:
        best = self._scores(X).argmax(axis=1)
        return self.classes_[best]


def _holds_texts(X: Any) -> bool:
    if issparse(X):
        return False
    if isinstance(X, str | Iterator):
        return True
    return any(
        isinstance(value, str)
        for value in np.asarray(X, object if isinstance(X, list | tuple) else None).flat[:100]
    )


# Each dataclass only spells out the `__init__` that scikit-learn asks for.
parameters = dataclass(eq=False, repr=False)


@parameters
class BaselineClassifier(_Classifier):
    """Names the most prolific author."""

    scorer = scorer_class("baseline")


@parameters
class NaiveBayesClassifier(_Classifier):
    """The thesis's naive Bayes, with Witten-Bell smoothing."""

    scorer = scorer_class("nb")
    unseen_terms: int = scorer.unseen_terms


@parameters
class SvmClassifier(_Classifier):
    """The thesis's SVM on raw counts, with C chosen among 2 ** `log2_c` on held-out training posts."""

    scorer = scorer_class("svm")
    log2_c: Sequence[int] = scorer.log2_c
    min_count: int = scorer.min_count
    random_state: int = 0


@parameters
class LogisticClassifier(_Classifier):
    """Mikros and Perifanos's logistic regression on the `terms` commonest terms of each feature."""

    scorer, vectoriser = scorer_class("logistic"), ("all", "pan")
    c: float = scorer.c
    eps: float = scorer.eps
    terms: int = scorer.terms


@parameters
class OneClassClassifier(_Classifier):
    """A one-class SVM around each author. One author is enough."""

    scorer, vectoriser = scorer_class("one_class"), ("char2", "pan")
    nu: float = scorer.nu
    gamma: float | None = scorer.gamma
    terms: int = scorer.terms


@parameters
class DeltaClassifier(_Classifier):
    """Names the author whose mean is nearest on the `words` commonest words: by Burrows's `delta`, or `cosine`."""

    scorer, vectoriser = scorer_class("delta"), ("word1", "pan")
    words: int = scorer.words
    distance: str = "delta"

    def _fit_counts(self, scorer: Any, task: Task) -> Predict:
        if self.distance not in ("delta", "cosine"):
            raise InputError(f"distance is 'delta' or 'cosine', not {self.distance!r}.")
        scorer = scorer_class("cosine_delta")(scorer.words) if self.distance == "cosine" else scorer
        posts, contrasts = task.training.counts, Contrasts(len(task.targets), task.training.authors.__eq__)
        return partial(_score_one_view, scorer.trainer(posts, posts.take(np.arange(1)))(contrasts)[0])


def _score_one_view(fitted: Fitted, counts: Counts) -> Scores:
    return Scores(fitted.scores(counts)[:, :, 0])


@parameters
class FingerprintClassifier(_Classifier):
    """The commands' model, with calibrated probabilities. All authors are expected alike.

    Give it texts where you can: counts cannot be cut to one length, and `style_only` needs the words.
    """

    scorer = scorer_class(DEFAULT)
    c: float = scorer.c
    terms: int = scorer.terms
    random_state: int = 0
    style_only: bool = False

    def _fit(self, scorer: Any, posts: Any, authors: np.ndarray, groups: np.ndarray, seed: int) -> None:
        self.counter_, self.blocks_ = None, None
        if isinstance(posts, list):
            if not (written := np.bincount(authors, [len(without_quotations(text)) for text in posts])).all():
                raise InputError(f"Every text of {self.classes_[written.argmin()]} is empty or a quotation.")
            data = TrainingData.from_texts(scorer, LabeledTexts(posts, authors, groups), seed)
            self.counter_ = data.counter
        elif self.style_only:
            raise InputError("style_only needs texts, since counts cannot be told from their content words.")
        else:
            self.blocks_ = Blocks.of(posts)
            scorer = replace(scorer, weights={name: scorer.weights.get(name, 1) for name in self.blocks_.columns})
            data = TrainingData.from_counts(scorer, Sample(self.blocks_.split(posts), authors, groups), seed)
        self.trained_, _ = train_scorer(scorer, data, np.arange(len(self.classes_)))
        # With an empty cohort, no text bears on another.
        self.identifier_ = Identifier.fit(
            attach_query(self.trained_, [])[1], load_default_weights(), Prior(is_equal=True)
        )

    def _scores(self, X: Any) -> np.ndarray:
        return logit(self.predict_proba(X).clip(1e-300)) / LN_10

    def predict_proba(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        trained = self.trained_
        scores = trained.score_texts(as_texts(X)) if self.counter_ else trained.score_counts(self._counts(X))
        return self.identifier_.predict_authors(replace(scores, values=scores.values.astype(float)))[:, :-1]
