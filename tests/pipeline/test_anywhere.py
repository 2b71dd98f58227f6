"""The same tables on any number of cores and shards, on a cluster, and from an installed wheel."""

import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from running import PROJECT, Workspace

needs_root = pytest.mark.skipif(os.geteuid() != 0, reason="private namespaces need root")


def test_the_conda_environment_follows_the_lock_file():
    written = runpy.run_path(PROJECT / "envs/update.py")["environment"]()
    assert (PROJECT / "envs/proseprint.yaml").read_text() == written, "run envs/update.py"


@pytest.mark.slow
def test_cores_and_shards_change_no_table_memory_is_capped_and_private_results_stay_private(fresh, clean):
    next((fresh.folder / "blogs").iterdir()).chmod(0o600)
    fresh.config["shards"] = 5  # more than there are authors
    said = fresh.run("--cores", "16", "--printshellcmds")
    assert fresh.tables() == clean.tables()
    assert [path for path in (fresh.folder / "results").glob("*/**/*.*") if path.stat().st_mode & 0o077] == []
    assert (
        int(re.search(r"Provided resources: .*mem_mb\D+(\d+)", said)[1])
        < os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 10**6
    )


@pytest.fixture
def awkward(fresh, tmp_path):
    """`proseprint run` with a space in the environment's path, and an apostrophe and a `#` in the others."""
    (tmp_path / "my tools").symlink_to(sys.prefix)
    folder = fresh.folder.rename(tmp_path / "Ilse's work")
    (folder / "blogs").rename(folder / "Ilse's blogs #2")
    space = Workspace(folder, fresh.config | {"results": "Ilse's run #2"})
    space.command()
    python = tmp_path / "my tools" / Path(sys.executable).relative_to(sys.prefix)

    def run(profile, *options, within=()):
        command = [*within, python, "-m", "proseprint", "run", "experiment.yaml", "--corpus", "Ilse's blogs #2"]
        command += ["--results", space.config["results"], "--profile", profile, "--", *options]
        command += ["--seconds-between-status-checks", "1"]
        done = subprocess.run(
            command, cwd=folder, env=space.environment, capture_output=True, text=True, timeout=300
        )
        assert done.returncode == 0, done.stderr
        return done.stderr

    return space, run


@pytest.mark.slow
@needs_root
@pytest.mark.skipif(not shutil.which("slurmd"), reason="Slurm is not installed")
def test_a_real_slurm_gives_the_tables_of_a_local_run(awkward, clean):
    space, run = awkward
    # Without an accounting database, only squeue knows how a job ended.
    options = [
        "--slurm-status-command",
        "squeue",
        "--slurm-no-account",
        "--slurm-init-seconds-before-status-checks",
        "2",
    ]
    said = run("slurm", *options, within=[PROJECT / ".ci/with-slurm"])
    assert said.count("has been submitted with SLURM jobid") == 5
    assert space.tables() == clean.tables()


# A stand-in for PBS, which kills the first job that it gets.
QSUB = """#!/bin/bash
echo "$*" >> submitted
job=$(wc -l < submitted)
if [ "$job" = 1 ]; then echo 271 > ended.1; else (bash "${@: -1}"; echo $? > "ended.$job") >/dev/null 2>&1 & fi
echo "$job"
"""
QSTAT = """#!/bin/bash
if [ -s "ended.$3" ]; then echo "job_state = F"; echo "Exit_status = $(cat "ended.$3")"
else echo "job_state = R"; fi
"""


@pytest.mark.slow
@pytest.mark.exhaustive
def test_the_generic_profile_tries_a_killed_job_again_with_more_memory(awkward, clean):
    space, run = awkward
    for name, script in (("qsub", QSUB), ("qstat", QSTAT)):
        (space.folder / name).write_text(script)
        (space.folder / name).chmod(0o755)
    run("cluster-generic", within=["env", f"PATH={space.folder}:{space.environment['PATH']}"])
    asked = re.findall(
        r"-V -l select=1:ncpus=1:mem=(\d+)mb -l walltime=\d+:00 ", (space.folder / "submitted").read_text()
    )
    assert int(asked[1]) == 2 * int(asked[0])
    assert space.tables() == clean.tables()


@pytest.mark.slow
@pytest.mark.exhaustive
def test_the_manuals_own_workflow_takes_ours_as_a_module(fresh):
    [snakefile] = re.findall(r"```snakemake\n(.*?)```", (PROJECT / "docs/extending.md").read_text(), re.S)
    (fresh.folder / "Snakefile").write_text(snakefile)
    (fresh.folder / "blogs").rename(fresh.folder / "posts")
    command = [sys.executable, "-m", "snakemake", "--cores", "2"]
    subprocess.run(command, cwd=fresh.folder, env=fresh.environment, check=True)
    assert len((fresh.folder / "flagged/nb.csv").read_text().splitlines()) == 1 + 4
    again = subprocess.run(command, cwd=fresh.folder, env=fresh.environment, capture_output=True, text=True)
    assert "Nothing to be done" in again.stderr


@pytest.mark.slow
@needs_root
def test_a_read_only_wheel_under_a_path_with_a_space_runs_from_anywhere(fresh, clean, tmp_path):
    home = tmp_path / "my tools"
    for command in (["build", "--wheel", "--out-dir", tmp_path, PROJECT], ["venv", home]):
        subprocess.run(["uv", "--quiet", *command], check=True)
    locked = subprocess.check_output(["uv", "export", "--no-dev", "--no-emit-project", "--no-hashes"], cwd=PROJECT)
    install = [
        "uv",
        "--quiet",
        "pip",
        "install",
        "--python",
        home,
        "--compile-bytecode",
        "--constraint",
        "-",
        *tmp_path.glob("*.whl"),
    ]
    subprocess.run(install, input=locked, check=True)
    fresh.command()
    read_only = ["unshare", "-m", "sh", "-c", 'mount --bind -o ro "$0" "$0" && exec "$@"', home]
    command = [home / "bin/proseprint", "run", "experiment.yaml", "--corpus", "blogs", "--results", "2025"]
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path / "cache")}
    subprocess.run(
        [*read_only, *command, "--", "--config", "seed=1"], cwd=fresh.folder, env=environment, check=True
    )
    fresh.config["results"] = "2025"
    assert fresh.tables() == clean.tables()
