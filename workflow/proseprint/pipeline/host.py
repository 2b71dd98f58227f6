"""What the process that runs Snakemake tells its jobs, and how much memory they may share."""

import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from proseprint.bundled import WORKFLOW

LAUNCHER = str(Path(__file__).with_name("launch.py"))
PYTHON = sys.executable
# Paths reach a job through its environment, so that moving the project changes no command and reruns nothing.
COMMAND = '"$PROSEPRINT_PYTHON" -P "$PROSEPRINT_LAUNCHER"'
MEMORY_SHARE = 0.85


def prepare_jobs(in_conda: bool, on_cluster: bool) -> None:
    os.environ.update(PROSEPRINT_PYTHON="python" if in_conda else PYTHON, PROSEPRINT_LAUNCHER=LAUNCHER)
    os.environ["PROSEPRINT_WORKFLOW"] = str(WORKFLOW)  # for profiles
    if on_cluster:  # Snakemake's executors put this into their scripts as it is
        sys.executable = shlex.quote(PYTHON)


def usable_memory_mb() -> int:
    """Of the machine's memory, or of a container's if that is less."""
    total = psutil.virtual_memory().total
    with suppress(OSError, ValueError):
        total = min(total, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return int(MEMORY_SHARE * total / 10**6)
