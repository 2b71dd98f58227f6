import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from proseprint.corpus.posts import Post, batched
from proseprint.datasets.overlaps import group_overlaps
from proseprint.datasets.passages import cut_long_posts
from proseprint.datasets.transforms import TRANSFORMS


@given(st.text("ab .\n。", min_size=1, max_size=30), st.integers(1, 400))
def test_passages_lose_nothing_and_share_a_group(piece, repeats):
    [posts] = batched([Post("long", f"x{piece * repeats}", "a"), Post("short", "Hello", "a")])
    *passages, short = cut_long_posts(posts).to_pylist()
    assert "".join("".join(post["text"] for post in passages).split()) == "".join(posts["text"][0].as_py().split())
    assert len({post["group"] for post in passages}) == 1
    assert short == posts.to_pylist()[1]


def test_transforms_remove_signatures_and_layout():
    texts = pa.chunked_array([["so  long\n\nall ~Kim", ""]], pa.large_string())
    assert TRANSFORMS["single_spaces"](TRANSFORMS["no_signatures"](texts)).to_pylist() == ["so long all", ""]


def test_an_excerpt_joins_the_group_of_its_text():
    texts = ["one two, three four", "Two three!", "five six", "seven eight", "nine ten"]
    [posts] = batched(Post(str(k), text, "a", "g" if k in (1, 2) else None) for k, text in enumerate(texts))
    assert group_overlaps(posts, 6)["group"].to_pylist() == ["0", "0", "0", "1", "2"]
