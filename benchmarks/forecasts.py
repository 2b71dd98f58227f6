"""Whether `attribute` makes as many errors as it forecasts, on later texts and on other subjects."""

from collections.abc import Iterable

import pandas as pd

from development import problems
from harness import Inputs
from proseprint import attribute
from proseprint.corpus.demo import example
from proseprint.datasets.protocols import PROTOCOLS, split


def _answers(known: pd.DataFrame, asked: pd.DataFrame) -> pd.DataFrame:
    truth = asked["author"].where(asked["author"].isin(known["author"]), "").to_numpy()
    columns = known.filter(["author", "group", "text"])
    named = attribute(columns, asked["text"].tolist(), open_set=bool((truth == "").any()))
    return named.assign(wrong=named["author"] != truth).dropna(subset="probability")


def _measure(cases: Iterable[tuple[pd.DataFrame, pd.DataFrame]]) -> dict[str, object]:
    answers = pd.concat(_answers(*case) for case in cases)
    wrong, probability = answers["wrong"], answers["probability"]
    sure = {f"wrong above {mark}": wrong[probability > mark] for mark in (0.9, 0.99)}
    return {
        "answers": len(answers),
        "errors over their forecast": round(wrong.sum() / (1 - probability).sum(), 2),
        **{name: f"{rows.sum()} of {len(rows)}" for name, rows in sure.items()},
    }


def forecasts(inputs: Inputs) -> None:
    cases, posts = problems(inputs), inputs.posts("ds3")
    side = split(posts, PROTOCOLS["chronological"], 1)["side"]
    rows = {
        "PAN 2018": _measure(case for name, case in cases.items() if name.startswith("pan18")),
        "PAN 2019": _measure(case for name, case in cases.items() if name.startswith("pan19")),
        "novels": _measure(case for name, case in cases.items() if name.endswith("-1")),
        "chronological": _measure([(posts[side == "train"], posts[side == "test"])]),
        "the demo's example": _measure([example()]),
    }
    print(pd.DataFrame(rows).T.to_string(), flush=True)
