"""Every feature through every interface, with its start-up, on small and awkward inputs and on the whole corpus."""

import shutil
import sys
import tempfile

import numpy as np
import pandas as pd

from commands import PROSEPRINT
from harness import Inputs, drop_repeated_posts, measure_command

HAN = {code: 0x4E00 + 37 * code for code in range(ord("A"), ord("z") + 1)} | {ord(" "): None}
PYTHON = (sys.executable, "-c")
ESTIMATOR = """
import pandas, proseprint
posts = pandas.read_csv("all.csv")
proseprint.FingerprintClassifier().fit(posts["text"], posts["author"]).predict(posts["text"])
"""


def _lines(pile: object) -> dict[str, tuple]:
    return {
        "`find`": (*PROSEPRINT, "find", "one.csv", pile),
        "`find --report`": (*PROSEPRINT, "find", "one.csv", pile, "--report", "page.html"),
        "`fit`": (*PROSEPRINT, "fit", "all.csv", "-o", "all.model"),
        "`attribute`": (*PROSEPRINT, "attribute", "all.csv", pile),
        "`compare`": (*PROSEPRINT, "compare", "one.csv", "two.csv", "--background", pile),
        "`attribute --passages`": (*PROSEPRINT, "attribute", "all.csv", "two.csv", "--passages"),
        "`link`": (*PROSEPRINT, "link", "all.csv"),
        "`validate`": (*PROSEPRINT, "validate", "all.csv"),
        "`proseprint.find`": (*PYTHON, f"import proseprint; proseprint.find('one.csv', {str(pile)!r})"),
        "`FingerprintClassifier`": (*PYTHON, ESTIMATOR),
        "`run find`": (*PROSEPRINT, "run", "find", "--corpus", pile, "--", "--config", "shards=2"),
        "`run --corpus`": (*PROSEPRINT, "run", "--corpus", "all.csv"),
    }


def _time(inputs: Inputs, table: pd.DataFrame, lines: dict[str, tuple], cold: bool = False) -> dict[str, str]:
    first, second = (table[table["author"] == author].head(50) for author in table["author"].unique()[:2])
    rest = table.drop([*first.index, *second.index])
    for name, posts in {"all": table, "one": first, "known": first, "two": second, "new": rest}.items():
        posts.to_csv(inputs.scratch / f"{name}.csv", index=False)
    cells = {}
    for name, line in lines.items():
        shutil.rmtree(inputs.scratch / "results", ignore_errors=True)
        with tempfile.TemporaryDirectory() as empty:
            side = measure_command(*line, folder=inputs.scratch, **({"NUMBA_CACHE_DIR": empty} if cold else {}))
        cells[name] = f"{side.seconds:.1f} s, {side.megabytes / 1024:.1f} GB"
    return cells


def _show(columns: dict[str, dict[str, str]]) -> None:
    rows = pd.DataFrame(columns).reset_index(names="")
    print(*(f"| {' | '.join(row)} |" for row in (rows.columns, *rows.to_numpy())), sep="\n", flush=True)


def _posts(inputs: Inputs) -> pd.DataFrame:
    return drop_repeated_posts(inputs.posts("ds3")[["author", "text"]])


def interfaces(inputs: Inputs) -> None:
    """A cold run has to compile the kernels first."""
    posts = _posts(inputs)
    ten = posts[posts["author"].isin(posts["author"].unique()[-10:])]
    hundred, thousand = (ten.groupby("author").head(count) for count in (10, 100))
    long = posts.groupby(np.arange(len(posts)) * 20 // len(posts)).agg({"text": "\n".join})
    cases = {
        "100 posts": hundred,
        "1,000 posts": thousand,
        "in Han characters": thousand.assign(text=thousand["text"].str.translate(HAN)),
        "20 texts of 1 MB": long.assign(author=long.index // 2, text=long["text"].str[: 10**6]),
    }
    print(f"--help: {measure_command(*PROSEPRINT, '--help').seconds:.2f} s")
    columns = {"100 posts, cold": _time(inputs, hundred, _lines("new.csv"), cold=True)}
    _show(columns | {name: _time(inputs, table, _lines("new.csv")) for name, table in cases.items()})


def whole_corpus(inputs: Inputs) -> None:
    """The whole corpus is the pile or the background, and data set 3 is known."""
    lines = _lines(inputs.blogs)
    _show({"whole corpus": _time(inputs, _posts(inputs), {k: v for k, v in lines.items() if inputs.blogs in v})})
