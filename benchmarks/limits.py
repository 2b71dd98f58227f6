"""No peers here: how near the kernels come to the hardware, and how time grows with the input."""

import time
import timeit

import pandas as pd

from harness import Inputs, measure, samples, spread
from proseprint.features.weighting import Weighting, commonest
from proseprint.linear.lanes import zeros
from proseprint.linear.products import Rows, product, transposed_product
from proseprint.scorers.base import Task
from proseprint.scorers.naive_bayes import NaiveBayes
from proseprint.scorers.svm import Svm


def bandwidth(inputs: Inputs) -> None:
    """The matrix bytes that a kernel gets through on one core, against a plain scan of the same bytes."""
    training, _ = samples(inputs.posts("ds4"), ["char3"])
    rows = Rows.of(Weighting([commonest(training.counts.frequencies(0)[0], 2)]).apply(training.counts))
    weights, factors = zeros(rows.width), zeros(len(training.authors))
    factors[:] = 1
    for name, work in (
        ("a plain scan", lambda: (rows.columns.max(), rows.values.max())),
        ("scoring 16 authors", lambda: product(rows, weights)),
        ("updating 16 authors", lambda: transposed_product(rows, factors)),
    ):
        print(f"{name}: {8 * len(rows.values) / min(timeit.repeat(work, number=1, repeat=5)) / 1e9:.1f} GB/s")


def growth(inputs: Inputs) -> None:
    """Data set 3 beside ten times its posts and ten times its authors. A third of the authors are targets."""
    usual, many = inputs.posts("ds3"), inputs.prolific(1000)
    numbers = pd.factorize(many["author"])[0]
    cases = {
        "data set 3": usual,
        # Ten blogs under each name, since no hundred authors wrote that many posts.
        "ten times the posts": many.assign(author=numbers % 100).sample(10 * len(usual), random_state=0),
        "ten times the authors": many.groupby("author").sample(len(usual) // 1000, random_state=0),
    }
    for name, table in cases.items():
        print(f"{name} ({len(table):,} posts, {table['author'].nunique()} authors): {_stages(table)}", flush=True)


def _stages(table: pd.DataFrame) -> str:
    """Seconds for counting, and for each model on char3."""

    def work() -> dict[str, float]:
        started = time.perf_counter()
        training, test = samples(table, ["char3"])
        authors = table["author"].nunique()
        seconds = {"counting": time.perf_counter() - started}
        targets = spread(int(0.32 * authors), authors)
        for name, fit in (
            ("nb", lambda: NaiveBayes().fit(Task(training, targets))(test.counts)),
            ("svm", lambda: Svm().fit(Task(training, targets))(test.counts)),
        ):
            started = time.perf_counter()
            fit()
            seconds[name] = time.perf_counter() - started
        return seconds

    side, before = measure(work), measure(lambda: None)
    return (
        ", ".join(f"{name} {seconds:.2f} s" for name, seconds in side.answer.items())
        + f", {side.megabytes - before.megabytes:.0f} MB more"
    )
