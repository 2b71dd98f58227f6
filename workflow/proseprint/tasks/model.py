"""A model fitted to users' known texts, with all that is needed to score others."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from proseprint.calibration.scores import Cohort, PostScores, count_independent_texts
from proseprint.preprocessing.canonical_text import is_obfuscated
from proseprint.tasks.known import BORROWED, OBFUSCATED, TRIMMED, Known
from proseprint.training.cohort import attach_query
from proseprint.training.out_of_fold import TrainedScorer


@dataclass(frozen=True)
class Model:
    """`trained` has a model for each of `targets`: all known authors, or the one who is sought."""

    known: Known
    targets: np.ndarray
    trained: TrainedScorer
    is_optimistic: bool  # whether one text or group holds all of some author's writing
    background_keys: np.ndarray
    non_target_count: float  # the effective number of other known and background texts
    weights: dict | None = None  # of the calibrator, where they are not those of this release
    notes: tuple[str, ...] = ()  # that a model of an earlier format was saved with
    reading_notes: tuple[str, ...] = ()  # from `fit`, a line on each source. They are not saved
    input_paths: tuple[Path, ...] = ()  # that it was fitted from, which outputs must respect. They are not saved

    def select_author(self, author: int) -> Model:
        index = self.targets.tolist().index(author)
        return replace(self, targets=np.array([author]), trained=self.trained.select_target(index))

    def count_non_targets(self, query_authors: pd.Series) -> float:
        """The effective sample size that bounds a query post's ratio. The post itself is no part of that sample."""
        return max(self.non_target_count, count_independent_texts(query_authors) - 1)

    def attach_query(self, sample: pa.Table) -> tuple[Model, Cohort]:
        trained, cohort = attach_query(self.trained, sample["text"].to_pylist())
        return replace(self, trained=trained), cohort

    def score_batch(self, batch: pa.Table) -> tuple[pd.DataFrame, PostScores]:
        """Describe each post, and score its writer's own words. Only the `scored` posts are evidence."""
        texts, posts = batch["text"].to_pylist(), self.known.describe(batch)
        own_words = self.trained.extract_own_words(texts)
        kept = np.array([len(own) / max(len(text), 1) for own, text in zip(own_words, texts, strict=True)])
        posts["scored"] = (posts["note"] == "") & (kept > 0)
        conditions = [kept == 0, list(map(is_obfuscated, texts)), (kept < 1) | posts["quoted"]]
        notes = np.select(conditions, [BORROWED, OBFUSCATED, TRIMMED], "")
        posts["note"] = posts["note"].where(posts["note"] != "", notes)
        scores = self.trained.score_own_words(own_words, batch["key"].to_numpy())
        return posts.assign(length=scores.lengths, key=scores.keys), scores
