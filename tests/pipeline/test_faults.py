"""Crashes, full disks and damaged files end in the tables of a clean run, or in a clear error."""

import os
import random
import shutil
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from filelock import FileLock

pytestmark = pytest.mark.slow
KILLS = 20


def test_a_run_killed_at_random_moments_carries_on_with_the_same_command(fresh, clean):
    moments, kills = random.Random(1), 0
    while kills < KILLS:
        with subprocess.Popen(
            fresh.command(), cwd=fresh.folder, env=fresh.environment, stderr=subprocess.PIPE, start_new_session=True
        ) as run:
            try:
                _, said = run.communicate(timeout=moments.uniform(1, 6))
            except subprocess.TimeoutExpired:
                os.killpg(run.pid, signal.SIGKILL)
                kills += 1
                continue
        assert run.returncode == 0, said.decode()
        assert fresh.tables() == clean.tables()
        shutil.rmtree(fresh.folder / "results")
    fresh.run()
    assert fresh.tables() == clean.tables()


def test_the_next_run_removes_what_a_killed_write_left(done, clean):
    (done.output / "tables/summary.csv").rename(done.output / "tables/.0123.partial.csv")
    done.run()
    assert done.tables() == clean.tables()


@pytest.mark.skipif(os.geteuid() != 0, reason="mounting a small disk needs root")
@pytest.mark.exhaustive
def test_a_full_disk_is_named_and_the_run_carries_on_once_there_is_room(fresh, clean):
    (fresh.folder / "results").mkdir()
    script = 'mount -t tmpfs -o size=80k tmpfs results && "$@"; status=$?; cp -a results kept; exit $status'
    assert "No space left on device" in fresh.run(succeeds=False, within=["unshare", "-m", "sh", "-c", script, "-"])
    (fresh.folder / "kept").replace(fresh.folder / "results")
    fresh.run()
    assert fresh.tables() == clean.tables()


@pytest.mark.parametrize("pattern", ["*/*/*/*.npz", "*/*/posts.parquet"])
@pytest.mark.exhaustive
def test_a_cut_off_cache_file_is_named_and_rebuilt_once_deleted(done, pattern):
    [path] = (done.folder / "results/cache").glob(pattern)
    path.write_bytes(path.read_bytes()[:-200])
    done.config["seed"] = 2
    assert f"{path.name} is cut off or damaged. Delete it" in done.run(succeeds=False)[-600:]
    path.unlink()
    done.run()
    assert done.jobs() == []


def test_a_second_run_of_the_same_experiment_is_refused(done):
    done.config["seed"] = 2
    with FileLock(done.output / ".lock"):
        assert "Another run is writing" in done.run(succeeds=False)


def test_after_a_failed_run_the_old_report_is_marked(done, clean):
    done.config["datasets"] = [{"name": "few", "select": [{"min_posts": 999}]}]
    done.run(succeeds=False)
    assert [path.name for path in done.output.glob("*.html")] == ["report.outdated.html"]
    done.config = clean.config
    done.run()
    assert [path.name for path in done.output.glob("*.html")] == ["report.html"]


@pytest.mark.exhaustive
def test_two_experiments_fill_one_cache_at_once(fresh, clean):
    names = ["one", "two"]
    with ThreadPoolExecutor() as pool:
        commands = [fresh.command("--config", f"name={name}") for name in names]
        runs = list(pool.map(lambda line: subprocess.run(line, cwd=fresh.folder, env=fresh.environment), commands))
    for name, run in zip(names, runs, strict=True):
        fresh.config["name"] = name
        assert run.returncode == 0
        assert fresh.tables() == clean.tables()
        assert fresh.jobs() == []
