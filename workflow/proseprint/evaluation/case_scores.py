"""The raw scores of simulated cases, from the functions that the commands call. Calibration needs nothing else."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from proseprint.calibration.scores import Cohort, PostScores
from proseprint.corpus.piles import Pile
from proseprint.corpus.reading import Reader
from proseprint.datasets.simulated_cases import Case
from proseprint.tasks.model import Model
from proseprint.tasks.sources import (
    TrainingInput,
    open_known,
    prepare_attribution,
    prepare_detection,
    sample_posts,
)
from proseprint.training.against_query import MIN_QUERY_NEGATIVES

FIND, CLOSED_SET, OPEN_SET = "find", "closed_set", "open_set"
MAX_ATTRIBUTED_POSTS = 2500


@dataclass(frozen=True)
class CaseScores:
    """`truth` has the target who wrote each of `posts`, or -1, and `unscored_truth` that of the other posts."""

    task: str
    cohort: Cohort
    posts: PostScores
    truth: np.ndarray
    unscored_truth: np.ndarray
    non_target_count: float
    kind: str = ""  # of the simulated case: standard, random or large

    def select_target(self, target: int) -> CaseScores:
        truth, unscored = (np.where(own == target, 0, -1) for own in (self.truth, self.unscored_truth))
        cohort, posts = self.cohort.select_target(target), self.posts.select_target(target)
        return replace(self, cohort=cohort, posts=posts, truth=truth, unscored_truth=unscored)


def score_case(case: Case) -> Iterator[CaseScores]:
    """Seek each target with and without their posts in the query. Then attribute in a closed and an open set."""

    for target in case.targets:
        source = _open_case(case.known[case.known["author"] == target], case.background)
        for query in (case.query, case.query[case.query["author"] != target]):
            if len(query) >= (1 if len(case.background) else MIN_QUERY_NEGATIVES):
                yield _score_query(FIND, *prepare_detection(source, _make_pile(query), 0), query)

    is_insider = case.query["author"].isin(case.known["author"])
    if is_insider.any():
        model, insiders = (
            _open_case(case.known, case.background).fit(),
            case.query[is_insider][:MAX_ATTRIBUTED_POSTS],
        )
        yield _score_query(CLOSED_SET, *prepare_attribution(model, _make_pile(insiders)), insiders)
        # Between a tenth and nine tenths of an open set are by outsiders.
        outsiders = case.query[~is_insider][
            : int(len(insiders) * 9 ** np.random.default_rng(len(insiders)).uniform(-1, 1)) + 1
        ]
        if len(outsiders):
            query = pd.concat([insiders, outsiders]).sample(frac=1, random_state=0)[:MAX_ATTRIBUTED_POSTS]
            yield _score_query(OPEN_SET, *prepare_attribution(model, _make_pile(query)), query)


def score_large_case(case: Case) -> Iterator[CaseScores]:
    """Seek all known authors in one scan: with the query among the negatives, and as a saved model does."""
    source, pile = _open_case(case.known, case.background), _make_pile(case.query)
    sample, targets = sample_posts(source, pile), np.arange(len(source.known.authors))
    yield _score_query(FIND, *source.fit_against_query(sample, targets), case.query)
    yield _score_query(FIND, *source.fit().attach_query(sample), case.query)


def _score_query(task: str, model: Model, cohort: Cohort, query: pd.DataFrame) -> CaseScores:
    frames, scores = zip(*map(model.score_batch, _make_pile(query).stream("Scoring")), strict=True)
    posts, names = pd.concat(frames), np.array(model.known.authors)[model.targets]
    truth = pd.Index(names).get_indexer(query.set_index("id")["author"][posts["id"]])
    is_scored = posts["scored"].to_numpy()
    count = model.count_non_targets(posts["author"][is_scored])
    scored = PostScores.from_parts(scores).select_rows(is_scored)
    return CaseScores(task, cohort, scored, truth[is_scored], truth[~is_scored], count)


def _make_pile(query: pd.DataFrame) -> Pile:
    return Pile.of(query[["id", "text"]], Reader(), "query")


def _open_case(known: pd.DataFrame, background: pd.DataFrame) -> TrainingInput:
    reader = Reader()
    source = open_known(
        known, Pile.of(background, reader, "background") if len(background) else None, reader, False
    )
    assert isinstance(source, TrainingInput)
    return source
