"""The demo from nothing to its report, and then the manual's examples as they are typed."""

import re
import subprocess
import sys

import pandas as pd
import pytest

from running import PROJECT, Workspace

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.slow
def test_the_demo_and_the_examples_run(tmp_path, open_page):
    def run(*command):
        return subprocess.run(command, cwd=tmp_path, env=Workspace(tmp_path, {}).environment, check=True)

    run("proseprint", "run")
    summary = pd.read_csv(tmp_path / "results/demo/tables/summary.csv").groupby("model")
    assert summary["authors"].min().min() >= 10
    best = summary["f_score"].max()
    assert best["baseline"] < best["nb"] < best["svm"] < best["fingerprint_alone"] < best["fingerprint"]
    assert "Speechwriters" in open_page(tmp_path / "results/demo/report.html").inner_text(".caveat")

    blocks = [block for page in PAGES for block in re.findall(r"```(sh|python)\n(.*?)```", page.read_text(), re.S)]
    examples = [(kind, code) for kind, code in blocks if "results/demo/example" in code]
    assert len(examples) >= 4
    for kind, code in examples:
        run(*(["bash", "-ec", code.replace("uv run ", "")] if kind == "sh" else [sys.executable, "-c", code]))
    assert (pd.read_csv(tmp_path / "ranked.csv")["author"].head(20) == "Barack Obama").mean() > 0.5
