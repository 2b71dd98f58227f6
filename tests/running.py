"""Runs the workflow as a user does."""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import yaml

PROJECT = Path(__file__).parents[1]
SMALL = {
    "name": "small",
    "corpus": "blogs",
    "models": ["nb", "svm"],
    "features": ["word1"],
    "settings": {"svm": {"log2_c": [-6, -3]}},
    "datasets": [{"name": "few"}],
}


@dataclass
class Workspace:
    """A working folder with one experiment."""

    folder: Path
    config: dict
    project: Path = PROJECT
    extra_path: Path | None = None  # for Python to search first

    @property
    def output(self):
        return self.folder / self.config.get("results", "results") / self.config["name"]

    @property
    def environment(self):
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        packages = os.pathsep.join(map(str, filter(None, [self.extra_path, self.project / "workflow"])))
        return {**os.environ, "PYTHONPATH": packages, "PATH": path}

    def command(self, *options):
        (self.folder / "experiment.yaml").write_text(yaml.safe_dump(self.config, sort_keys=False))
        start = [sys.executable, "-m", "snakemake", "-s", self.project / "Snakefile"]
        return [*start, "--configfile", "experiment.yaml", "--cores", "2", *options]

    def jobs(self):
        """What a run would do, as each job's rule and its wildcards, less the digests."""
        blocks = re.findall(r"^(?:local)?rule (\w+):\n((?: .*\n)+)", self.run("--dry-run"), re.M)
        wildcards = ("".join(re.findall(r"wildcards: (.*)", block)) for _, block in blocks)
        values = (re.findall(r"=(?![0-9a-f]{12})([^,]+)", own) for own in wildcards)
        return sorted(" ".join([rule, *own]) for (rule, _), own in zip(blocks, values, strict=True))

    def run(self, *options, succeeds=True, within=()):
        done = subprocess.run(
            [*within, *self.command(*options)],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
        )
        said = done.stdout + done.stderr
        assert (done.returncode == 0) == succeeds, said
        assert "Traceback" not in said, said
        return said

    def table(self, name):
        return pd.read_csv(self.output / "tables" / f"{name}.csv", dtype={"author": str})

    def tables(self):
        return {str(path.relative_to(self.output)): path.read_bytes() for path in self.output.glob("**/*.csv")}
