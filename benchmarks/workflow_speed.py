"""Whole runs of the workflow, beside the same runs at the commit EARLIER. It needs the project's git history."""

import shutil
from pathlib import Path

import pandas as pd

from commands import PROSEPRINT
from harness import EARLIER, PROJECT, Inputs, Side, earlier_version, measure_command, report, write_small_corpus

KEY = ["dataset", "protocol", "model", "feature"]


def _run(inputs: Inputs, project: Path, experiment: str, *options: object) -> Side:
    results = inputs.scratch / "results"
    shutil.rmtree(results, ignore_errors=True)
    side = measure_command(
        *PROSEPRINT, "run", experiment, *options, folder=inputs.scratch, PYTHONPATH=str(project / "workflow")
    )
    return side._replace(answer=pd.read_csv(results / experiment / "tables/summary.csv"))


def _beside_earlier(inputs: Inputs, job: str, experiment: str, *options: object) -> None:
    earlier = earlier_version(inputs)
    for project in (PROJECT, earlier):  # which compiles the kernels
        _run(inputs, project, "own", "--corpus", write_small_corpus(inputs))
    ours, theirs = (_run(inputs, project, experiment, *options) for project in (PROJECT, earlier))
    both = ours.answer.merge(theirs.answer, on=KEY).query("not model.str.startswith('fingerprint')")
    gap = (both["f_score_x"] - both["f_score_y"]).abs().max()
    report(job, EARLIER, ours, theirs, f"F of the papers' models in {len(both)} runs, within {gap:.3f}")


def small_workflows(inputs: Inputs) -> None:
    _beside_earlier(inputs, "`run --corpus`, 100 posts", "own", "--corpus", write_small_corpus(inputs))
    _beside_earlier(inputs, "the demo", "demo")


def thesis_workflow(inputs: Inputs) -> None:
    _beside_earlier(inputs, "the thesis, whole corpus", "thesis", "--corpus", inputs.blogs)
