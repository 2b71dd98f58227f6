"""Naming the author of each post, or of each account, among the known ones."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import starmap

import numpy as np
import pandas as pd

from proseprint.calibration.calibrator import compute_llrs, resolve_weights
from proseprint.calibration.identification import Identifier, Prior, extract_pooling_features
from proseprint.corpus.piles import Pile
from proseprint.errors import InputError
from proseprint.tasks.known import NO_ACCOUNT, UNSCORED
from proseprint.tasks.model import Model
from proseprint.tasks.sources import TrainingInput, prepare_attribution

MAX_CELLS = 2_000_000  # of posts times authors at a time
INCONCLUSIVE = "inconclusive: no author is likely enough to be named"
ANSWER = ["author", "probability", "runner_up", "runner_up_probability"]
POST_COLUMNS = ["id", *ANSWER, "note", "given_author", "excerpt", "log10_lr"]
ACCOUNT_COLUMNS = ["id", *ANSWER, "log10_lr", "posts", "note"]


@dataclass(frozen=True)
class Attributor:
    """A model, calibrated for one pile. In its tables an empty author is "none of them"."""

    model: Model
    identifier: Identifier
    pile: Pile

    @classmethod
    def fit(cls, source: Model | TrainingInput, pile: Pile, prior: Prior) -> Attributor:
        if len(source.known.authors) < 2:
            raise InputError(
                "The known posts are by one author, and attribution needs two or more. To verify one, use `find`."
            )
        model, cohort = prepare_attribution(source, pile)
        return cls(model, Identifier.fit(cohort, resolve_weights(model.weights), prior), pile)

    def score_batches(self) -> Iterator[tuple[pd.DataFrame, np.ndarray]]:
        """Yield the posts in the pile's order, with their log likelihoods."""
        step = max(MAX_CELLS // len(self.model.known.authors), 1)
        for batch in self.pile.stream("Attributing"):
            for start in range(0, len(batch), step):
                posts, scores = self.model.score_batch(batch.slice(start, step))
                yield posts, self.identifier.compute_log_likelihoods(scores)

    def attribute_posts(self) -> pd.DataFrame:
        """A row a post. A copy of a known post gets that post's author, and no probability."""
        return pd.concat(starmap(self._answer_posts, self.score_batches()), ignore_index=True)

    def attribute_accounts(self, accounts: pd.Series) -> tuple[Attributor, pd.DataFrame, pd.DataFrame]:
        """Return a row for each of the posts' `accounts`, in order of first appearance, and a row a post.

        A repeated post counts once. The priors are estimated again over the accounts, and the attributor that is
        returned holds them.
        """
        indices, names = pd.factorize(accounts)
        post_keys = np.concatenate([batch["key"] for batch in self.pile.stream("Reading")])
        is_counted = ~pd.MultiIndex.from_arrays([indices, post_keys]).duplicated()
        sums, frames, start = np.zeros((len(names), len(self.identifier.prevalences))), [], 0
        for posts, log_likelihoods in self.score_batches():
            rows = slice(start, start := start + len(posts))
            is_counted[rows] &= posts["scored"].to_numpy()
            np.add.at(sums, indices[rows][is_counted[rows]], log_likelihoods[is_counted[rows]])
            frames.append(self._answer_posts(posts, log_likelihoods))
        counts = np.bincount(indices[is_counted], minlength=len(names))
        features = extract_pooling_features(sums / counts.clip(min=1)[:, None], counts)
        notes = np.select([names == "", counts == 0], [NO_ACCOUNT, UNSCORED], "")
        table = pd.DataFrame({"id": names, "posts": np.bincount(indices), "note": notes, "scored": notes == ""})
        pooled = compute_llrs(features, self.identifier.weights["pooling"])
        attributor = replace(self, identifier=self.identifier.estimate_prevalences(pooled[notes == ""]))
        return attributor, attributor._add_answers(table, pooled), pd.concat(frames, ignore_index=True)

    def _answer_posts(self, posts: pd.DataFrame, log_likelihoods: np.ndarray) -> pd.DataFrame:
        posts = self._add_answers(posts.rename(columns={"author": "given_author"}), log_likelihoods)
        is_copy, known = posts["copy"] >= 0, self.model.known
        posts.loc[is_copy, "author"] = np.array([*known.authors, ""], object)[known.owners[posts["copy"][is_copy]]]
        return posts

    def _add_answers(self, rows: pd.DataFrame, log_likelihoods: np.ndarray) -> pd.DataFrame:
        """`first` and `second` are the indices of the answer and the runner-up, with -1 for "none of them"."""
        names, is_scored = np.array([*self.model.known.authors, ""], object), rows["scored"].to_numpy()
        order, probabilities, log10_lrs = self.identifier.rank_answers(log_likelihoods)
        authors = np.where(is_scored, names[order.T], "")
        probabilities = np.where(is_scored, probabilities.T, np.nan)
        first, second = np.where(order == len(names) - 1, -1, order).T
        return rows.assign(
            **dict(zip(ANSWER, (authors[0], probabilities[0], authors[1], probabilities[1]), strict=True)),
            log10_lr=np.where(is_scored, log10_lrs, np.nan),
            note=rows["note"].mask(probabilities[0] < probabilities[1], INCONCLUSIVE),
            first=first,
            second=second,
        )
