"""The L2-regularised squared-hinge SVM, for LANES targets at once and along a path of C.

Each lane minimises the objective of LIBLINEAR's default solver, in which an intercept is one more column:

    |w|^2 / 2 + C * sum_i cost_i * max(0, 1 - y_i * w.x_i)^2

The fit runs in rounds: some epochs of dual coordinate descent over the rows that matter, then one scan of all
rows. The scan finds the rows for the next round and gives the duality gap, which ends the fit. Descent finds a
good dual point long before its own w settles, so the answer is kept apart from it and only ever improves.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from proseprint.linear.descent import Examples, descend, merge_costs, working_set
from proseprint.linear.hinge import Costs, conjugate_sum, line_search, loss_along
from proseprint.linear.lanes import LANES, zeros
from proseprint.linear.products import blend, inner, product

GAP = 9e-4  # proves an objective within 0.1% of the least possible
# The epochs of each round. They run out only where C is large and the classes overlap. The answer there is
# still at least as good as LIBLINEAR's, which gives up too.
ROUNDS = (2, 8, 8, 16, 32, 128)
RUN_UP_ROUNDS = 4  # more lower the final objective by 0.03% on average, and take up to twice as long


@dataclass
class Solution:
    """(terms, LANES) weights, each row's part in them and score from them, and their squared length."""

    weights: np.ndarray
    beta: np.ndarray
    scores: np.ndarray
    norm: np.ndarray

    @classmethod
    def zero(cls, examples: Examples) -> Solution:
        rows = len(examples.norms)
        return cls(zeros(examples.rows.width), zeros(rows), zeros(rows), np.zeros(LANES))


def fit_path(
    examples: Examples,
    labels: np.ndarray,
    grid: Iterable[float],
    gap: float = GAP,
    rounds: tuple[int, ...] = ROUNDS,
    run_up: tuple[float, ...] = (),
) -> Iterator[Solution]:
    """Yield the solution for each C of an ascending grid. Each step overwrites the one before.

    `labels` is a float32 (rows, LANES) array of y * cost. A zero leaves the row out of that lane's fit.
    The values of C in `run_up` come first. They only give a warm start, so they get few rounds and are not yielded.
    """
    costs = merge_costs(labels, examples.originals)
    current, best = Solution.zero(examples), Solution.zero(examples)
    beta = current.beta
    for step, c in enumerate(map(float, (*run_up, *grid))):
        objective = best.norm / 2 + c * loss_along(costs, best.scores, best.scores, np.zeros(LANES))[0]
        for number, epochs in enumerate(rounds[:RUN_UP_ROUNDS] if step < len(run_up) else rounds):
            bound = conjugate_sum(costs, c, beta) - current.norm / 2
            live = objective - bound > gap * objective
            if not live.any():
                break
            active, needed = working_set(costs, beta, current.scores, live)
            first_order = step * sum(rounds) + sum(rounds[:number])
            descend(examples, costs, c, active, needed, epochs, first_order, beta, current.weights)
            current.scores = product(examples.rows, current.weights)
            current.norm = inner(beta, current.scores)
            shared = inner(beta, best.scores)
            objective = np.where(live, _improve(best, current, shared, costs, c, live), objective)
        if step >= len(run_up):
            yield best


def _improve(
    best: Solution, current: Solution, shared: np.ndarray, costs: Costs, c: float, live: np.ndarray
) -> np.ndarray:
    """Move `best` towards `current`, then rescale it, and return its objective. `shared` is their inner product."""
    apart = best.norm - 2 * shared + current.norm
    t, _ = line_search(costs, c, best.scores, current.scores - best.scores, best.norm, shared - best.norm, apart)
    keep, take = 1 - t * live, t * live
    blend(best.scores, keep, current.scores, take)
    norm = keep**2 * best.norm + 2 * keep * take * shared + take**2 * current.norm

    t, objective = line_search(costs, c, best.scores, best.scores, norm, norm, norm)
    scale = 1 + t * live
    best.scores *= scale.astype(np.float32)
    blend(best.weights, keep * scale, current.weights, take * scale)
    blend(best.beta, keep * scale, current.beta, take * scale)
    best.norm = norm * scale**2
    return objective
