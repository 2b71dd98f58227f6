"""What stands for KNOWN, and how it becomes a model with a cohort for some query posts.

The negatives are all texts that are not the target's: the other known authors' and the background's. `find` adds a
sample of the query, if it has the known texts to train on.
"""

import os
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from proseprint.calibration.scores import Cohort, count_independent_texts
from proseprint.corpus.keys import keys
from proseprint.corpus.piles import Pile, Source
from proseprint.corpus.reading import Reader
from proseprint.datasets.backgrounds import NO_POSTS, sample_texts
from proseprint.datasets.folds import one_group_authors
from proseprint.datasets.frames import codes
from proseprint.errors import InputError
from proseprint.features.function_words import function_words_of, hide_content
from proseprint.plurals import counted
from proseprint.scorers.base import BACKGROUND
from proseprint.scorers.fingerprint import Fingerprint
from proseprint.tasks import saved
from proseprint.tasks.known import Known, read_known
from proseprint.tasks.model import Model
from proseprint.training.against_query import MIN_QUERY_NEGATIVES, train_against_query
from proseprint.training.folds import LabeledTexts, split_long_texts
from proseprint.training.out_of_fold import TrainedScorer, TrainingData, train_scorer


class TrainingInput(NamedTuple):
    scorer: Fingerprint
    known: Known
    texts: LabeledTexts
    background: pa.Table

    @property
    def has_negatives(self) -> bool:
        return len(self.known.authors) > 1 or len(self.background) > 0

    def fit(self) -> Model:
        if not self.has_negatives:
            raise InputError(
                "The known posts are by one author, and a model needs someone to set them against. Add a second "
                "author (an `author` column, or a sub-folder each), or pass other people's texts with --background."
            )
        targets = np.arange(len(self.known.authors))
        trained, _ = train_scorer(
            self.scorer, TrainingData.from_texts(self.scorer, self._label_all_texts(), 0), targets
        )
        return self._build_model(trained, targets)

    def fit_against_query(self, sample: pa.Table, targets: np.ndarray) -> tuple[Model, Cohort]:
        trained, cohort = train_against_query(
            self.scorer, self._label_all_texts(), targets, sample["text"].to_pylist()
        )
        model = self._build_model(trained, targets)
        return replace(model, non_target_count=0) if cohort.is_mismatched else model, cohort

    def exclude_from_background(self, sample: pa.Table) -> TrainingInput:
        """A query post must not be scored by a model that was trained on it."""
        is_shared = np.isin(self.background["key"], sample["key"])
        return self._replace(background=self.background.filter(~is_shared))

    def _label_all_texts(self) -> LabeledTexts:
        """A background writer's posts form one group, so that they are held out together."""
        writers = codes(self.background["author"].to_pandas())
        groups = np.where(writers < 0, codes(self.background["group"].to_pandas()), writers)
        texts = self.background["text"].to_pylist()
        return self.texts.concatenate(LabeledTexts(texts, np.full(len(texts), BACKGROUND), groups))

    def _build_model(self, trained: TrainedScorer, targets: np.ndarray) -> Model:
        parts, known_count = split_long_texts(self.texts), len(self.known.authors)
        # Whichever known author is the target, the others are non-targets.
        non_target_count = count_independent_texts(pd.Series(self.texts.authors)) * (1 - 1 / known_count)
        non_target_count += count_independent_texts(self.background["author"].to_pandas())
        is_optimistic = bool(one_group_authors(parts.authors, parts.groups))
        return Model(
            self.known, targets, trained, is_optimistic, self.background["key"].to_numpy(), non_target_count
        )


def open_known(
    known: Source | Model, background: Pile | None, reader: Reader, style_only: bool
) -> Model | TrainingInput:
    if isinstance(known, str | os.PathLike) and saved.is_model(Path(known)):
        known = saved.load(Path(known))
    if isinstance(known, Model):
        if background:
            raise InputError("A fitted model already has its background. Give --background to `fit` instead.")
        if style_only and not known.trained.counter.style_only:
            raise InputError("This model was fitted with its content words. Give --style-only to `fit` instead.")
        return known
    source = TrainingInput(
        Fingerprint(style_only=style_only), *read_known(Pile.of(known, reader, "known")), NO_POSTS
    )
    if background is None:
        return source
    others = sample_posts(source, background)
    others = others.filter(pc.invert(pc.is_in(others["author"], pa.array(source.known.authors))))
    if not len(others):
        raise InputError(f"{background.name} holds nothing but empty posts, and posts by the known authors.")
    return source._replace(background=others)


def sample_posts(source: Model | TrainingInput, pile: Pile) -> pa.Table:
    """Distinct posts that are not known ones, in a random order that depends only on what the model sees."""
    posts = sample_texts(pile.stream("Sampling"), source.known.keys)
    if not (source.trained.counter if isinstance(source, Model) else source.scorer).style_only:
        return posts
    words = (
        source.trained.counter.function_words
        if isinstance(source, Model)
        else function_words_of(source.texts.texts)
    )
    return posts.take(np.argsort(keys(hide_content(posts["text"].to_pylist(), words)), kind="stable"))


def prepare_attribution(source: Model | TrainingInput, pile: Pile) -> tuple[Model, Cohort]:
    """Return a model of all known authors, and the cohort of `pile`."""
    sample = sample_posts(source, pile)
    model = source if isinstance(source, Model) else source.exclude_from_background(sample).fit()
    return model.attach_query(sample)


def prepare_detection(source: Model | TrainingInput, pile: Pile, author: int) -> tuple[Model, Cohort]:
    """Return a model of one known `author`, and the cohort of `pile`."""
    sample = sample_posts(source, pile)
    if isinstance(source, Model):
        return source.select_author(author).attach_query(sample)
    if not source.has_negatives and len(sample) < MIN_QUERY_NEGATIVES:
        raise InputError(
            f"{pile.name} has {counted(len(sample), 'post')} besides empty ones and copies, too few to stand for "
            "the average author. Pass other people's texts with --background."
        )
    return source.exclude_from_background(sample).fit_against_query(sample, np.array([author]))
