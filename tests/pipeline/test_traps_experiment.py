import pytest

from invented import write_blogs
from proseprint.traps.registry import TRAPS
from running import SMALL, Workspace


@pytest.mark.slow
@pytest.mark.exhaustive
def test_every_trap_reaches_the_table_and_the_report(tmp_path, open_page):
    traps = {"authors": 1, "corpora": {"invented": {"known_posts": 20}}}
    space = Workspace(tmp_path, SMALL | {"datasets": [], "traps": traps})
    write_blogs(tmp_path / "blogs", authors=12, count=60)
    space.run()
    table = space.table("traps")
    assert set(table["trap"]) == set(TRAPS)
    assert table.set_index("trap")["met"][["repeated", "cross_posted"]].tolist() == ["yes", "yes"]
    assert open_page(space.output / "report.html").locator("table").count() == len(TRAPS)
