"""Training each known author against all other known and background texts, with out-of-fold scores."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from proseprint.calibration.score_normalization import ZNorm
from proseprint.calibration.scores import PostScores, ValidationScores, align_views, average_views
from proseprint.corpus.keys import keys
from proseprint.corpus.quotations import without_quotations
from proseprint.datasets.own_words import Borrowed, each_passage_once
from proseprint.features.counter import TermCounter
from proseprint.features.counts import Counts
from proseprint.features.coverage import WordCoverage
from proseprint.scorers.base import Contrasts, ContrastScorer, Fitted, Sample
from proseprint.training.folds import (
    NEVER,
    LabeledTexts,
    assign_folds,
    count_sources,
    cut_training_passages,
    make_probes,
    split_long_texts,
)


@dataclass(frozen=True)
class TrainedScorer:
    """A model for each target, with all that turns a text into its normalized scores."""

    counter: TermCounter
    fitted: Fitted
    views: tuple[str, ...]
    norm: ZNorm
    coverage: WordCoverage
    borrowed: Borrowed
    validation: ValidationScores
    trimmed_count: int  # known texts that lost a quoted or repeated passage
    channel_offsets: np.ndarray | float = 0.0  # of the raw scores, from `attach_query`. They are not saved
    scored_sample: tuple[list[str], PostScores] | None = None  # the cohort's distinct texts. It is not saved

    def score_counts(self, counts: Counts, post_keys: np.ndarray | None = None) -> PostScores:
        return self.normalize_raw_scores(self.fitted.scores(counts), counts, post_keys)

    def normalize_raw_scores(
        self, raw: np.ndarray, counts: Counts, post_keys: np.ndarray | None = None
    ) -> PostScores:
        values = normalize_views(raw - self.channel_offsets, counts, self.counter, self.norm, self.views)
        post_keys = np.zeros(len(counts), np.uint64) if post_keys is None else post_keys
        return PostScores(values, counts.lengths(0), post_keys, self.coverage.count_oov_words(counts))

    def extract_own_words(self, texts: Sequence[str]) -> list[str]:
        """Remove marked quotations, passages of known texts and passages repeated in the query."""
        return self.borrowed.own_words(list(map(without_quotations, texts)))

    def score_own_words(self, own_words: Sequence[str], post_keys: np.ndarray) -> PostScores:
        """Score the results of `extract_own_words`. A post of the cohort is not counted again."""
        texts, known = self.scored_sample or ([], None)
        rows = pd.Index(known.keys if known else post_keys[:0]).get_indexer(post_keys)
        # A key ignores case and white space, and a score does not.
        rows[[row >= 0 and texts[row] != own for row, own in zip(rows.tolist(), own_words, strict=True)]] = -1
        new = np.flatnonzero(rows < 0)
        counts = self.counter.count_terms([own_words[row] for row in new.tolist()], is_folded_needed=False)
        scores = self.score_counts(counts, post_keys[new])
        if known is None:
            return scores
        rows += len(new)
        rows[new] = np.arange(len(new))
        return PostScores.from_parts([scores, known]).select_rows(rows)

    def score_texts(self, texts: Sequence[str]) -> PostScores:
        """For callers that must answer every text. One that is wholly from a known text is scored as it stands."""
        pairs = zip(self.extract_own_words(texts), texts, strict=True)
        return self.score_counts(
            self.counter.count_terms([own or without_quotations(text) for own, text in pairs]), keys(texts)
        )

    def select_target(self, target: int) -> TrainedScorer:
        """The result has no `channel_offsets` until a query is attached."""
        targets, validation = np.array([target]), self.validation.select_target(target)
        fitted, norm = self.fitted.select(targets), self.norm.select_targets(targets)
        return replace(
            self, fitted=fitted, norm=norm, validation=validation, channel_offsets=0.0, scored_sample=None
        )


def normalize_views(
    raw: np.ndarray, counts: Counts, counter: TermCounter, norm: ZNorm, views: tuple[str, ...]
) -> np.ndarray:
    """Turn the (texts, targets, `views`) raw scores of `counts` into the `values` of `PostScores`."""
    stripping = counter.measure_stripping(counts)[:, None, None]
    return align_views(norm.normalize_scores(raw, counts.lengths(0)), views, stripping)


@dataclass(frozen=True)
class PartitionedCounts:
    counts: Counts
    authors: np.ndarray
    folds: np.ndarray


@dataclass(frozen=True)
class TrainingData:
    """The `passages` to train on, and the `probes` to score out of fold."""

    counter: TermCounter
    passages: PartitionedCounts
    probes: PartitionedCounts
    is_representative: np.ndarray  # `counted` of `Probes`
    source_count: float
    borrowed: Borrowed = field(default_factory=Borrowed)
    trimmed_count: int = 0

    @classmethod
    def from_counts(cls, scorer: ContrastScorer, posts: Sample, seed: int) -> TrainingData:
        """Counts cannot be cut, so the posts serve as they are, less an author's repeats."""
        rng, blocks = np.random.default_rng(0), posts.counts.blocks
        hashes = np.sum([block @ rng.integers(2**24, size=block.shape[1]) for block in blocks], axis=0)
        pairs = np.column_stack([posts.authors, hashes[posts.counts.rows]])
        posts = posts.take(np.sort(np.unique(pairs, axis=0, return_index=True)[1]))
        folds = assign_folds(posts.authors, posts.groups, seed)
        held = np.flatnonzero(folds != NEVER)
        probes = PartitionedCounts(posts.counts.take(held), posts.authors[held], folds[held])
        passages, source_count = (
            PartitionedCounts(posts.counts, posts.authors, folds),
            count_sources(posts.authors, posts.groups),
        )
        return cls(scorer.make_counter([""]), passages, probes, np.ones(len(held), bool), source_count)

    @classmethod
    def from_texts(cls, scorer: ContrastScorer, texts: LabeledTexts, seed: int) -> TrainingData:
        counter = scorer.make_counter(texts.take(np.flatnonzero(texts.authors >= 0)).texts)
        kept, borrowed, trimmed_count = remove_duplicate_passages(texts, counter)
        parts = split_long_texts(kept)
        folds = assign_folds(parts.authors, parts.groups, seed)
        pieces, rows = cut_training_passages(parts, folds)
        passages = PartitionedCounts(counter.count_terms(pieces, grow=True), parts.authors[rows], folds[rows])
        pieces, rows, is_representative = make_probes(parts, folds)
        probes = PartitionedCounts(counter.count_terms(pieces), parts.authors[rows], folds[rows])
        return cls(
            counter,
            passages,
            probes,
            is_representative,
            count_sources(kept.authors, kept.groups),
            borrowed,
            trimmed_count,
        )


def remove_duplicate_passages(texts: LabeledTexts, counter: TermCounter) -> tuple[LabeledTexts, Borrowed, int]:
    """Return the texts with each passage once, an index of the known passages, and the known texts trimmed.

    Passages are matched before the `counter` masks any word, and cut only after, so that no hidden word matters.
    """
    own = each_passage_once(list(map(without_quotations, texts.texts)), texts.authors)
    trimmed_count = sum(
        len(own.texts[row]) < len(texts.texts[row]) for row in np.flatnonzero(texts.authors >= 0).tolist()
    )
    return (
        replace(texts, texts=counter.apply_mask(own.texts)).take(own.rows),
        Borrowed(pd.unique(own.runs)),
        trimmed_count,
    )


def train_scorer(
    scorer: ContrastScorer, data: TrainingData, targets: np.ndarray
) -> tuple[TrainedScorer, PostScores]:
    """Fit each target without each fold in turn, and last on all passages. Also return the out-of-fold scores."""
    passages, probes = data.passages, data.probes
    round_count = passages.folds.max() + 2

    def get_labels(model: int) -> np.ndarray:
        fold, target = divmod(model, len(targets))
        return np.where(passages.authors == targets[target], 1, -1) * (passages.folds != fold)

    trainer = scorer.trainer(passages.counts, probes.counts, data.counter.tokens())
    fitted, raw = trainer(Contrasts(round_count * len(targets), get_labels, len(targets)))
    raw = raw.reshape(len(raw), round_count, len(targets), len(scorer.columns))[np.arange(len(raw)), probes.folds]
    lengths, is_target = probes.counts.lengths(0), probes.authors[:, None] == targets
    norm = ZNorm.fit(raw, lengths * scorer.by_length, ~is_target)
    scores = PostScores.without_keys(
        normalize_views(raw, probes.counts, data.counter, norm, scorer.columns), lengths
    )
    scores, is_target = scores.select_rows(data.is_representative), is_target[data.is_representative]
    passage_counts = np.bincount(passages.authors + 1, minlength=targets.max() + 2)[targets + 1].clip(min=1)
    validation = collect_validation_scores(scores, is_target, passage_counts, data.source_count)
    final = fitted.select(np.arange(len(targets)) + (round_count - 1) * len(targets))
    coverage = WordCoverage.fit(passages.counts, scorer.own_features)
    trained = TrainedScorer(
        data.counter, final, scorer.columns, norm, coverage, data.borrowed, validation, data.trimmed_count
    )
    return trained, scores


def collect_validation_scores(
    held_out: PostScores, is_target: np.ndarray, passage_counts: np.ndarray, source_count: float
) -> ValidationScores:
    rows, targets = np.nonzero(is_target)
    is_correct = average_views(held_out.values[rows]).argmax(axis=1) == targets
    values = held_out.values[rows, targets]
    return ValidationScores(targets, held_out.lengths[rows], values, is_correct, passage_counts, source_count)
