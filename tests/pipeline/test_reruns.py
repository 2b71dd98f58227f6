"""What each kind of change reruns, and that the tables then equal those of a clean run."""

import os
import shutil
import time
from dataclasses import replace

import pytest

from invented import blog_name, blog_xml, writings
from running import PROJECT

pytestmark = pytest.mark.slow


def scoring(*runs):
    return [job for run in runs for job in (f"score_posts {run} 0000", f"assess_scores {run.rpartition(' ')[0]}")]


NB, SVM = scoring("few random nb word1"), scoring("few random svm word1")
REPORT = ["draw_figures", "write_report", "finish", "all"]
END = ["tabulate_scores", "tabulate_details", *REPORT]
SPLITS_ON = ["split_dataset few random", "profile_authors few random", *NB, *SVM, "tabulate_splits", *END]
COUNTING = "count_ngrams word1 thesis"
EVERYTHING = ["read_corpus", "screen_authors", "select_dataset", COUNTING, "tabulate_screening", *SPLITS_ON]


def assert_reruns(space, jobs):
    assert space.jobs() == sorted(jobs)
    space.run()
    assert space.jobs() == []
    anew = replace(space, config=space.config | {"results": "anew"})
    anew.run("--omit-from", "draw_figures")
    assert space.tables() == anew.tables()


def test_a_corpus_that_is_touched_or_moved_reruns_nothing(done):
    assert done.jobs() == []
    for path in (done.folder / "blogs").iterdir():
        path.touch()
    assert done.jobs() == []
    (done.folder / "blogs").rename(done.folder / "moved")
    done.config["corpus"] = "moved"
    assert done.jobs() == []


@pytest.mark.exhaustive
def test_one_more_feature_model_or_data_set_adds_only_its_own_jobs(done):
    feature = {"features": ["word1", "char2"]}
    added = ["count_ngrams char2 thesis", *scoring("few random nb char2", "few random svm char2")]
    assert replace(done, config=done.config | feature).jobs() == sorted([*added, *END])
    model = {"models": ["nb", "svm", "baseline"]}
    assert replace(done, config=done.config | model).jobs() == sorted([*scoring("few random baseline none"), *END])
    done.config["datasets"] = [{"name": "few"}, {"name": "two", "select": [{"most_prolific": 2}], "models": ["nb"]}]
    added = ["select_dataset", "split_dataset two random", COUNTING, "profile_authors two random"]
    assert_reruns(done, [*added, *scoring("two random nb word1"), "tabulate_splits", *END])


@pytest.mark.exhaustive
def test_the_c_grid_reruns_the_svm_and_going_back_restores_the_tables(done, clean):
    done.config["settings"] = {"svm": {"log2_c": [-16]}}
    assert_reruns(done, [*SVM, *END])
    assert done.tables() != clean.tables()
    done.config["settings"] = clean.config["settings"]
    done.run("results/small/tables/summary.csv")
    assert done.table("summary").equals(clean.table("summary"))
    assert not (done.output / "report.html").exists()


@pytest.mark.exhaustive
def test_without_snakemakes_records_nothing_stale_passes_for_current(done, clean):
    shutil.rmtree(done.folder / ".snakemake")
    assert done.jobs() == []
    done.config["seed"] = 2
    done.run("results/small/tables/screening.csv")
    assert_reruns(done, SPLITS_ON)
    assert done.tables() != clean.tables()


@pytest.mark.exhaustive
def test_results_from_a_backup_do_not_pass_for_those_that_replaced_them(done):
    shutil.copytree(done.output, done.folder / "backup")
    done.config["seed"] = 2
    done.run()
    shutil.rmtree(done.output)
    (done.folder / "backup").rename(done.output)
    assert set(done.jobs()) >= set(SPLITS_ON)


def test_a_new_version_of_a_library_reruns_what_uses_it(done):
    newer = done.folder / "site/numba-99.0.dist-info"
    newer.mkdir(parents=True)
    (newer / "METADATA").write_text("Name: numba\nVersion: 99.0\n")
    done.extra_path = newer.parent
    assert done.jobs() == sorted([COUNTING, "profile_authors few random", *NB, *SVM, *END])


def test_the_same_bytes_under_another_suffix_are_read_anew(done):
    (done.folder / "a.md").write_text(
        "author,text\n" + "".join(f"{k % 2},{text}\n" for k, text in enumerate(writings(0, 30)))
    )
    done.config["corpus"] = "a.md"
    done.run("results/small/tables/screening.csv")
    done.config["corpus"] = (done.folder / "a.md").rename(done.folder / "a.csv").name
    assert "read_corpus" in done.jobs()


@pytest.mark.exhaustive
def test_a_seed_reruns_the_splits_on(done):
    done.config["seed"] = 2
    assert_reruns(done, SPLITS_ON)


def test_code_reruns_the_stages_that_use_it(done, tmp_path):
    done.project = tmp_path / "project"
    shutil.copytree(PROJECT, done.project, ignore=shutil.ignore_patterns(".*", "results", "__pycache__"))
    package = done.project / "workflow/proseprint"
    with (package / "report/plots.py").open("a") as plots:
        plots.write("WIDTH = 8\n")
    assert done.jobs() == sorted(REPORT)
    tokenisers = package / "features/tokenisers.py"
    tokenisers.write_text(tokenisers.read_text().replace('in "LMN"', 'in "LMNP"'))
    assert_reruns(done, [COUNTING, "profile_authors few random", *NB, *SVM, *END])


def test_any_change_to_the_corpus_reruns_everything(done):
    time.sleep(2.1)  # until the files' checksums are remembered
    assert done.jobs() == []
    added, edited = (done.folder / "blogs" / blog_name(author) for author in (200, 100))
    added.write_text(blog_xml(writings(9, 20)))
    assert done.jobs() == sorted(EVERYTHING)
    added.unlink()
    edited.rename(done.folder / "aside")
    assert done.jobs() == sorted(EVERYTHING)
    (done.folder / "aside").rename(edited)
    assert done.jobs() == []
    edited.write_text(edited.read_text().replace("ka", "ko"))  # the same size
    os.utime(edited, (0, 0))
    assert_reruns(done, EVERYTHING)


def test_experiments_on_one_corpus_share_posts_and_matrices(done):
    done.config |= {"name": "other", "datasets": [{"name": "renamed"}]}
    assert not {"read_corpus", "select_dataset", COUNTING} & set(done.jobs())


@pytest.mark.exhaustive
def test_scores_of_earlier_settings_go(done):
    done.config |= {"models": ["nb"], "shards": 2}
    done.run("all", "results/small/counts/few.word1.npz")
    done.config["shards"] = 1
    done.run()
    assert list(done.output.glob("counts/*")) == []
    assert [str(path.relative_to(done.output)) for path in done.output.glob("scores/*/*")] == [
        "scores/few.random.nb.word1/0000.parquet"
    ]
