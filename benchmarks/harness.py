"""The inputs of the benchmarks, and how a side is timed."""

import argparse
import io
import multiprocessing
import os
import resource
import subprocess
import tarfile
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import yaml

from proseprint.corpus.screening import Screening, screen
from proseprint.corpus.sources import read_posts
from proseprint.datasets.frames import codes
from proseprint.datasets.protocols import PROTOCOLS, split
from proseprint.datasets.selection import gather, select_authors
from proseprint.features.counting import Vocabulary
from proseprint.features.counts import Counts
from proseprint.features.tokenisers import feature
from proseprint.parallel import thread_count, thread_map
from proseprint.pipeline.config import Dataset
from proseprint.scorers.base import Sample
from proseprint.store import read_frame, write_table

PROJECT = Path(__file__).parents[1]
EARLIER = "336458e"  # the commit that changes of speed are measured against
CORES = thread_count()
_FORK = multiprocessing.get_context("fork")
_inherited: list[Callable] = []  # what a forked process is to call, since closures cannot be sent to it


@dataclass
class Inputs:
    blogs: Path
    pan11: Path
    scratch: Path
    styles: Path | None = None  # PAN 2018 and 2019 and the novels, as for the experiment across-topics

    @cached_property
    def corpus(self) -> tuple[list[pa.Table], pd.DataFrame]:
        batches = list(read_posts(self.blogs))
        return batches, screen(batches, Screening())

    def posts(self, name: str) -> pd.DataFrame:
        """A data set of the thesis, or `dev`."""
        path = self.scratch / f"{name}.parquet"
        if not path.exists():
            experiment = PROJECT / "experiments" / ("ablation.yaml" if name == "dev" else "thesis.yaml")
            [dataset] = (
                Dataset(**d) for d in yaml.safe_load(experiment.read_text())["datasets"] if d["name"] == name
            )
            write_table(gather(self.corpus[0], select_authors(self.corpus[1], dataset.select)), path)
        return read_frame(path)

    def prolific(self, count: int) -> pd.DataFrame:
        """The most prolific blogs, whether or not they pass screening."""
        return gather(self.corpus[0], self.corpus[1].nlargest(count, "posts")["author"].tolist()).to_pandas()


def drop_repeated_posts(posts: pd.DataFrame) -> pd.DataFrame:
    """Keep the posts that are not empty and stand only once."""
    return posts.query("text != ''").drop_duplicates("text", keep=False)


def write_small_corpus(inputs: Inputs) -> Path:
    """Write ten posts each of ten bloggers."""
    posts = drop_repeated_posts(inputs.posts("ds3")[["author", "text"]])
    ten = posts[posts["author"].isin(posts["author"].unique()[:10])]
    ten.groupby("author").head(10).to_csv(path := inputs.scratch / "hundred.csv", index=False)
    return path


def command_line(description: str, functions: Sequence[Callable]) -> tuple[Inputs, list[Callable]]:
    """The corpora that the user gave, and the functions that they named or else all."""
    by_name = {function.__name__: function for function in functions}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(by_name)} (default: all)")
    parser.add_argument("--blogs", type=Path, required=True, help="the whole blog corpus, as a folder")
    parser.add_argument("--pan11", type=Path, required=True)
    parser.add_argument(
        "--styles", type=Path, help="a folder with pan18, pan19 and novels, for the parts that use it"
    )
    parser.add_argument("--scratch", type=Path, default=PROJECT / "results/benchmarks")
    given = parser.parse_args()
    if unknown := set(given.names) - set(by_name):
        parser.error(f"unknown name {min(unknown)}")
    inputs = Inputs(*(path and path.absolute() for path in (given.blogs, given.pan11, given.scratch, given.styles)))
    inputs.scratch.mkdir(parents=True, exist_ok=True)
    return inputs, [by_name[name] for name in given.names or by_name]


def earlier_version(inputs: Inputs) -> Path:
    """The project at the commit EARLIER. It needs the git history."""
    if not (folder := inputs.scratch / EARLIER).exists():
        archive = subprocess.check_output(["git", "archive", EARLIER], cwd=PROJECT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
    return folder


def samples(posts: pd.DataFrame, features: Sequence[str], tokeniser: str = "thesis") -> tuple[Sample, Sample]:
    """The training and test posts of the thesis's 20% split."""
    texts = posts["text"].tolist()
    blocks = thread_map(lambda name: Vocabulary(feature(name, tokeniser)).count(texts), features)
    everything = Sample(Counts.of(*blocks), codes(posts["author"]), codes(posts["group"]))
    tested = split(posts, PROTOCOLS["thesis20"], 0)["side"] == "test"
    return everything.take(np.flatnonzero(~tested)), everything.take(np.flatnonzero(tested))


def spread(count: int, among: int) -> np.ndarray:
    """`count` of `among` authors, evenly spaced from the least prolific to the most."""
    return ((np.arange(count) + 0.5) * among / count).astype(int)


class Side(NamedTuple):
    seconds: float
    megabytes: float
    answer: Any = None

    def scaled(self, factor: float) -> Side:
        """From a sample of the work to all of it."""
        return self._replace(seconds=self.seconds * factor)


def _call(number: int, *arguments: Any) -> Any:
    return _inherited[number](*arguments)


def process_map(function: Callable, items: Iterable, workers: int = CORES) -> list:
    """How a peer gets every core."""
    _inherited.append(function)
    items = list(items)
    try:
        with ProcessPoolExecutor(workers, _FORK) as pool:
            return list(pool.map(_call, [len(_inherited) - 1] * len(items), items))
    finally:
        _inherited.pop()


def measure(work: Callable[[], Any]) -> Side:
    """Time `work` in a process of its own. The memory is the peak of its largest process, inputs included."""

    def timed(_: object) -> Side:
        started = time.perf_counter()
        answer = work()
        seconds = time.perf_counter() - started
        peak = max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return Side(seconds, peak / 1024, answer)

    return process_map(timed, [None], 1)[0]


def quickest(work: Callable[[], Any]) -> Side:
    """The best of three, for work so short that a few page faults would decide the ratio."""
    return min((measure(work) for _ in range(3)), key=lambda side: side.seconds)


def measure_command(*command: object, folder: Path | None = None, **environment: str) -> Side:
    """A whole command with its start-up. GNU time reports its memory, which would otherwise include ours."""
    started = time.perf_counter()
    line = ["time", "--format", "%M", *map(str, command)]
    done = subprocess.run(line, cwd=folder, capture_output=True, text=True, env=os.environ | environment)
    assert done.returncode == 0, done.stderr[-2000:]
    return Side(time.perf_counter() - started, int(done.stderr.split()[-1]) / 1024, done.stdout)


def report(job: str, peer_name: str, ours: Side, peer: Side, agreement: str) -> None:
    mine, theirs = (f"{side.seconds:,.2f} s, {side.megabytes:,.0f} MB" for side in (ours, peer))
    ratio = peer.seconds / ours.seconds
    print(f"| {job} | {mine} | {peer_name} | {theirs} | {ratio:.3g}x | {agreement} |", flush=True)
