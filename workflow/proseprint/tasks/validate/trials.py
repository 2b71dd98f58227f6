"""Putting each round to the code that the commands run."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import batched

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from proseprint.calibration.bounds import LN_10
from proseprint.calibration.calibrator import load_default_weights
from proseprint.calibration.detection import detect_target
from proseprint.calibration.identification import Identifier, Prior
from proseprint.calibration.scores import PostScores
from proseprint.corpus.keys import add_keys, keys
from proseprint.corpus.piles import Pile
from proseprint.corpus.posts import table_of
from proseprint.datasets.backgrounds import sample_texts
from proseprint.errors import InputError
from proseprint.plurals import counted
from proseprint.tasks.model import Model
from proseprint.tasks.sources import TrainingInput
from proseprint.tasks.validate.comparisons import run_compare
from proseprint.tasks.validate.rounds import Round, rounds

TASKS = ("find", "attribute", "compare")
TARGETS_PER_KERNEL = 50
MOST_PILES = 25  # into which a round's texts are dealt, to match a small number of posts in question


@dataclass(frozen=True)
class Trials:
    """`ratios` has a row for each text and `author` sought: its `log10_lr`, whether it is their `own`, and whether
    its writer was `unseen` in training. `answers` has a row for each text attributed: its `author`, whether the
    answer was `right`, and among how many `candidates`.
    """

    ratios: pd.DataFrame
    answers: pd.DataFrame
    notes: list[str]
    task: str = TASKS[0]


def run_trials(source: TrainingInput, questioned: Pile | None, task: str) -> Trials:
    if task not in TASKS:
        raise InputError(f"Unknown task {task!r}. Choose from {', '.join(TASKS)}.")
    if task == "attribute" and len(source.known.authors) < 2:
        raise InputError("validate --task attribute needs a second author in KNOWN.")
    if not source.has_negatives:
        raise InputError("validate needs a second author in KNOWN, or other people's texts with --background.")
    like = _lengths(questioned) if questioned else None
    ratios, answers, lengths = list[pd.DataFrame](), list[pd.DataFrame](), []
    outsider_count = 0
    for own in rounds(source, like):
        case = _Case(own, len(own.pile) if like is None else len(like))
        if task == "compare":
            ratios += run_compare(own, None if like is None else len(like))
        else:
            answers += (attributed := list(case.run_attribute()))
            ratios += case.run_find() if task == "find" else map(_list_pairwise_ratios, attributed)
        lengths.append(pc.utf8_length(case.posts["text"]).to_numpy())
        outsider_count += int(np.sum(case.writers < 0))
    if not ratios or (rows := pd.concat(ratios))["own"].nunique() < 2:
        if task == "compare":
            raise InputError("validate --task compare needs four writers in all, and 100 characters on each side.")
        raise InputError("There are too few texts to hold out both an author's own and someone else's.")
    notes = _describe_rounds(lengths, like, outsider_count, len(source.known.authors) - rows["author"].nunique())
    return Trials(rows, pd.concat(answers or [pd.DataFrame(columns=["author", "right"])]), list(notes), task)


def _list_pairwise_ratios(answers: pd.DataFrame) -> pd.DataFrame:
    """`attribute` weighs its answer against the runner-up. Where one of them wrote the text, that is two trials."""
    answers = answers[answers["right"] | (answers["runner_up"] == answers["author"])]
    return pd.concat(
        pd.DataFrame({"author": answers[name], "log10_lr": sign * answers["log10_lr"], "unseen": False}).assign(
            own=answers[name] == answers["author"]
        )
        for name, sign in (("answer", 1), ("runner_up", -1))
    )


def _lengths(pile: Pile) -> np.ndarray:
    lengths = pc.utf8_length(sample_texts(pile.stream("Sampling"), keys([]))["text"]).to_numpy()
    if not len(lengths):
        raise InputError(f"Every post of {pile.name} is empty.")
    return lengths


class _Case:
    """One round, with its texts divided into `piles` of about one size."""

    def __init__(self, own: Round, size: int) -> None:
        self.source, self.names = own.known, own.known.known.authors
        self.piles = np.array_split(np.arange(len(own.pile)), max(len(own.pile) // size, 1))[:MOST_PILES]
        used = own.pile[: self.piles[-1][-1] + 1]
        texts = used["text"].tolist()
        self.posts = add_keys(table_of(texts, id=used.index.astype(str)))
        self.writers = pd.Index(self.names).get_indexer(used["author"])  # -1 for one who is not known

    def run_find(self) -> Iterator[pd.DataFrame]:
        """Several targets share one kernel. It is trained against the first pile, and serves for the others too."""
        for targets in map(
            np.array, batched(np.unique(self.writers[self.writers >= 0]), TARGETS_PER_KERNEL, strict=False)
        ):
            model, cohort = self.source.fit_against_query(self._sample_posts(self.piles[0]), targets)
            for index, rows in enumerate(self.piles):
                if index:
                    model, cohort = model.attach_query(self._sample_posts(rows))
                scores, writers = self._score_posts(model, rows)
                count = model.count_non_targets(pd.Series([None] * len(writers)))
                for k, target in enumerate(targets):
                    detection = detect_target(
                        cohort.select_target(k), scores.select_target(k), load_default_weights(), count
                    )
                    trials = {
                        "log10_lr": detection.bounded_llrs / LN_10,
                        "own": writers == target,
                        "unseen": writers < 0,
                    }
                    yield pd.DataFrame(trials).assign(author=self.names[target])

    def run_attribute(self) -> Iterator[pd.DataFrame]:
        if len(self.names) < 2:
            return
        fitted = self.source.fit()
        for rows in filter(len, (pile[self.writers[pile] >= 0] for pile in self.piles)):
            model, cohort = fitted.attach_query(self._sample_posts(rows))
            scores, writers = self._score_posts(model, rows)
            identifier = Identifier.fit(cohort, load_default_weights(), Prior())
            order, _, log10_lrs = identifier.rank_answers(identifier.compute_log_likelihoods(scores))
            names = np.array(self.names)
            yield pd.DataFrame(names[order], columns=["answer", "runner_up"]).assign(
                author=names[writers],
                right=writers == order[:, 0],
                candidates=len(names),
                log10_lr=log10_lrs,
            )

    def _sample_posts(self, rows: np.ndarray) -> pa.Table:
        return sample_texts([self.posts.take(rows)], self.source.known.keys)

    def _score_posts(self, model: Model, rows: np.ndarray) -> tuple[PostScores, np.ndarray]:
        """Return the scores and the writers of those `rows` that can be scored."""
        posts, scores = model.score_batch(self.posts.take(rows))
        return scores.select_rows(posts["scored"].to_numpy()), self.writers[rows][posts["scored"]]


def _describe_rounds(
    lengths: list[np.ndarray], like: np.ndarray | None, outsider_count: int, untried: int
) -> Iterator[str]:
    usual = np.median(np.concatenate(lengths))
    yield (
        f"In {counted(len(lengths), 'round')}, {counted(sum(map(len, lengths)), 'text')} of about {usual:,.0f} "
        "characters were held out, each with its whole document or group."
    )
    if outsider_count:
        yield (
            f"Of those, {outsider_count:,} are by writers who were kept out of that round's known texts, "
            "to stand for strangers. They give no trial of the true writer."
        )
    if like is not None:
        yield f"Each round's were tried in sets of up to about {len(like):,}, the number of posts in question."
        if usual < np.median(like) / 2:
            yield "The known texts were too short to match the posts in question, so these figures are too poor."
    if untried:
        yield f"Too little could be held out of {counted(untried, 'author')}, who served only as wrong candidates."
