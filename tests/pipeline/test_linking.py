import pandas as pd
import pytest

from invented import write_blogs
from running import Workspace


@pytest.mark.slow
def test_the_methods_are_compared_and_a_pile_is_linked_in_shards(tmp_path, open_page):
    write_blogs(tmp_path / "blogs", authors=20)
    config = {"name": "twins", "corpus": "blogs", "datasets": [], "shards": 2, "link": {"style_only": False}}
    space = Workspace(tmp_path, config | {"linking": {"piles": [[40, 10], [20, 10], [40, 3]]}})
    space.run()
    table = space.table("linking").query("twins == 'all' and pile == 40 and posts_an_account == 10")
    assert table["method"].tolist() == ["link", "cosine", "delta", "impostors"]
    assert table["twin_is_nearest"].min() > 0.9
    assert "with link" in open_page(space.output / "report.html").inner_text("#finding")
    assert not pd.read_csv(space.output / "pairs.csv")["linked"].any()
    assert pd.read_csv(space.output / "people.csv")["person"].nunique() == 20
    assert space.jobs() == []
