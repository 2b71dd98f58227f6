import io
import subprocess
import sys

import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

from proseprint.atomic import atomic
from proseprint.cli import main
from running import Workspace

IDS = ["007", "1e5", "NA", "=1+1", "@x", "-2", "<script>alert(1)</script>"]


@pytest.fixture
def command(tmp_path, monkeypatch, capsys, known, pile, several):
    """Runs `proseprint` beside known.csv, several.csv and pile.csv, and returns its status, output and messages."""
    monkeypatch.chdir(tmp_path)
    pd.DataFrame({"text": known}).to_csv("known.csv", index=False)
    several.to_csv("several.csv", index=False)
    pile.assign(id=IDS + pile["id"].tolist()[len(IDS) :]).to_csv("pile.csv", index=False)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["proseprint", *line.split()])
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code, *capsys.readouterr()

    return run


def test_a_pipe_gets_csv_in_which_nothing_runs_as_a_formula(command):
    status, output, messages = command("find known.csv pile.csv")
    ids = set(pd.read_csv(io.StringIO(output), dtype=str, keep_default_na=False)["id"])
    assert status == 0
    assert ids >= {"007", "1e5", "NA", "'=1+1", "'@x", "'-2"}
    assert messages.startswith("Flagged")


def test_a_terminal_gets_a_short_table(command, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "and 375 more" in command("attribute several.csv pile.csv")[1]


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("out.parquet", lambda name: pd.read_parquet(name)["id"]),
        ("out.jsonl", lambda name: pd.read_json(name, lines=True, dtype=False)["id"]),
        (
            "out.xlsx",
            lambda name: [
                row[0]
                for row in CalamineWorkbook.from_path(name)
                .get_sheet_by_index(0, load_merged_cells=False)
                .to_python()[1:]
            ],
        ),
    ],
)
def test_other_formats_keep_ids_exactly(command, name, read):
    assert (
        command("fit several.csv -o five.model")[0] == command(f"attribute five.model pile.csv -o {name}")[0] == 0
    )
    assert list(read(name))[: len(IDS)] == IDS


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("find known.csv absent.csv", "absent.csv does not exist"),
        ("find known.csv pile.csv -o pile.csv", "would change pile.csv"),
        ("find known.csv pile.csv -o out.doc", "End its name in .csv"),
        ("fit known.csv -o one.model", "--background"),
        ("find known.csv pile.csv -o several.csv/out.csv", "out.csv cannot be written"),
        ("run theses", "neither a file nor one of demo"),
    ],
)
def test_a_fault_is_one_line_and_writes_nothing(command, tmp_path, line, message):
    status, output, _ = command(line)
    assert status.startswith("Error: ")
    assert message in status
    assert output == ""
    assert len(list(tmp_path.iterdir())) == 3


def test_read_shows_the_posts_of_standard_input_and_sums_them_up():
    table = b"author,text\nIlse,[quote]Is it?[/quote] Yes\nilse,No\n"
    done = subprocess.run([sys.executable, "-m", "proseprint", "read", "-"], input=table, capture_output=True)
    assert done.stdout == b"id,author,date,group,text\n1,Ilse,,,Yes\n2,Ilse,,,No\n"
    assert [line.split()[0] for line in done.stderr.decode().splitlines()] == ["Read", "Merged", "Stripped"]


@pytest.mark.parametrize("line", ["find known.csv pile.csv", "fit known.csv --background pile.csv -o a.model"])
def test_every_command_gives_a_line_on_each_source(command, line):
    assert "Read 400 posts by " in command(line)[2]


def test_a_model_is_named_where_texts_are_needed(command):
    command("fit several.csv -o five.model")
    assert "is a saved model" in command("compare five.model known.csv --background pile.csv")[0]


def test_an_output_keeps_its_mode_and_a_killed_write_leaves_nothing_for_good(command, tmp_path):
    (model := tmp_path / "five.model").touch(0o600)
    killed = atomic(model)
    killed.__enter__().write_text("half")
    command("fit several.csv -o five.model")
    assert model.stat().st_mode & 0o777 == 0o600
    assert list(tmp_path.glob(".*")) == []


def test_help_imports_no_heavy_library():
    code = "import sys, proseprint.cli; print(sorted({'numpy', 'pandas', 'numba', 'pyarrow'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.slow
@pytest.mark.exhaustive
def test_the_workflow_fans_a_pile_out_and_merges_the_commands_ranking(command, tmp_path):
    big = pd.read_csv("pile.csv", dtype=str, keep_default_na=False)
    pd.concat([big.assign(text=big["text"] + f" {k}") for k in range(130)]).to_csv("big.csv", index=False)
    space = Workspace(
        tmp_path, {"name": "find", "corpus": "big.csv", "shards": 5, "datasets": [], "find": {"known": "known.csv"}}
    )
    assert "The ranking is at" in space.run()
    command("find known.csv big.csv -o direct.csv")
    assert (space.output / "ranked.csv").read_text() == (tmp_path / "direct.csv").read_text()


@pytest.mark.slow
@pytest.mark.exhaustive
def test_run_compares_all_models_on_a_table_with_no_config(several, tmp_path):
    several.rename(columns={"text": "Body"}).to_csv(tmp_path / "mine.csv", sep=";")
    line = [sys.executable, "-m", "proseprint", "run", "--corpus", "mine.csv", "--text-column", "body"]
    subprocess.run(line, cwd=tmp_path, check=True)
    assert pd.read_csv(tmp_path / "results/own/tables/summary.csv")["model"].nunique() == 8
