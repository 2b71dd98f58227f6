"""`explore` and `attribute` beside R's stylo. It needs `Rscript` on the PATH, with that package."""

import io
import shutil
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

import proseprint
from development import problems
from harness import Inputs, measure_command, report


def stylo(inputs: Inputs) -> None:
    """stylo's consensus is of five trees, and ours of 100. Neither side draws a figure."""
    (corpus := inputs.scratch / "stylo/corpus").mkdir(parents=True, exist_ok=True)
    books = sorted(inputs.styles.glob("novels/english/*/*.txt"))
    for book in books:
        shutil.copyfile(book, corpus / f"{book.parent.name}_{book.name}")
    authors = sorted({book.parent.name for book in books})[:2]
    command = [sys.executable, "-m", "proseprint", "explore", corpus, "--format", "stylo", "--contrast", *authors]
    measure_command(*command)  # which compiles the kernels
    ours = measure_command(*command, "-o", corpus.with_name("ours"))
    script = Path(__file__).with_suffix(".R")
    theirs = measure_command("Rscript", script, *authors, folder=corpus.parent, LC_ALL="C.UTF-8")

    def measure_gap(table: pd.DataFrame, name: str) -> str:
        expected = pd.read_csv(corpus.with_name(f"{name}.csv"), index_col=0, keep_default_na=False)
        table = table.rename(
            index=lambda own: own.removesuffix(".txt"), columns=lambda own: own.removesuffix(".txt")
        )
        gaps = (table - expected).dropna(how="all").dropna(axis=1)
        return f"{name} within {np.abs(gaps.to_numpy()).max():.1g} on {gaps.size:,} of {expected.size:,} cells"

    delta, cosine = (
        proseprint.explore(corpus, format="stylo", contrast=authors, distance=own) for own in ("delta", "cosine")
    )
    tables = {"frequencies": delta.frequencies, "delta": delta.distances, "cosine": cosine.distances}
    tables["zeta"] = delta.zeta.set_index("word")["zeta"].to_frame("x")
    report(
        f"`explore`, {len(books)} novels",
        "stylo",
        ours,
        theirs,
        "; ".join(measure_gap(table, name) for name, table in tables.items()),
    )


def compare_with_stylo_delta(inputs: Inputs) -> None:
    """Each language's first problem of `across-topics`: one book by each author is known."""
    for name, (known, questioned) in problems(inputs).items():
        if not name.endswith("-1"):
            continue
        shutil.rmtree(directory := inputs.scratch / "stylo_delta", ignore_errors=True)
        numbers = {author: number for number, author in enumerate(known["author"].unique())}
        for role, posts in (("known", known), ("questioned", questioned)):
            (directory / role).mkdir(parents=True)
            for index, post in enumerate(posts.itertuples()):
                (directory / role / f"{numbers[post.author]}_{index}.txt").write_text(post.text, "utf-8")
        command = [sys.executable, "-m", "proseprint", "attribute", "known", "questioned", "--format", "stylo"]
        ours = measure_command(*command, folder=directory)
        script = Path(__file__).with_name("stylo_delta.R")
        theirs = measure_command("Rscript", script, folder=directory, LC_ALL="C.UTF-8")
        answers = [pd.read_csv(source) for source in (io.StringIO(ours.answer), directory / "answers.csv")]
        scores = [
            f1_score(table["id"].str.split("_").str[0].astype(int), table[column], average="macro")
            for table, column in ((answers[0], "author"), (answers[1], "delta"), (answers[1], "cosine"))
        ]
        agreement = "macro F1 {:.3f} against {:.3f}, and {:.3f} with cosine Delta".format(*scores)
        report(f"`attribute`, {name}", "stylo's Delta", ours, theirs, agreement)
