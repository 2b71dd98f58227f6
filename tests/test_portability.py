"""The commands on a system that lacks what only Linux or Unix has, and whose default encoding is not UTF-8."""

import subprocess
import sys

import pandas as pd

from invented import corpus

SCRIPT = """
import os, signal, socket, sys, warnings

for module in ("resource", "fcntl", "pwd", "grp", "termios", "pty"):
    sys.modules[module] = None
for name in ("fork", "sched_getaffinity", "getuid", "geteuid", "sysconf", "fchmod", "chown", "killpg", "statvfs"):
    delattr(os, name)
for name in ("SIGPIPE", "SIGHUP", "SIGCHLD", "SIGKILL", "SIGALRM"):
    delattr(signal, name)
del socket.AF_UNIX
os.process_cpu_count = os.cpu_count  # as it is without sched_getaffinity
warnings.filterwarnings("error", category=EncodingWarning, module="proseprint")

from proseprint.cli import main

for line in sys.argv[1:]:
    sys.argv = ["proseprint", *line.split()]
    try:
        main()
    except SystemExit as end:
        assert end.code == 0, (line, end.code)
"""
COMMANDS = [
    "--version",
    "find --help",
    "read all.csv -o read.xlsx",
    "fit all.csv -o all.model",
    "find all.model all.csv --author 0 -o find.csv --report find.html",
    "attribute all.model two.csv --passages -o attribute.jsonl",
    "compare one.csv two.csv --background all.csv -o compare.tsv",
    "link all.csv -o link.parquet --people people.csv",
    "validate all.csv --like two.csv -o validate.csv",
]


def test_every_command_runs_without_them(tmp_path):
    texts, authors = corpus(5, 12)
    posts = pd.DataFrame({"author": authors, "text": [f"é {text}" for text in texts]})
    for name, own in {"all": posts[:36], "one": posts[36:48], "two": posts[48:]}.items():
        own.to_csv(tmp_path / f"{name}.csv", index=False)
    command = [sys.executable, "-X", "warn_default_encoding", "-c", SCRIPT, *COMMANDS]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("proseprint 0.")
    assert {word for line in COMMANDS for word in line.split() if "." in word} == {
        path.name for path in tmp_path.iterdir()
    }
