import pandas as pd
import pytest

from proseprint.datasets.selection import Rule, select_authors
from proseprint.errors import InputError

SCREENED = pd.DataFrame(
    [
        ("9", 5, "unsigned", True),
        ("10", 5, "unsigned", True),
        ("3", 8, "some_signed", True),
        ("4", 9, "signed", False),
    ],
    columns=["author", "posts", "category", "passed"],
)


@pytest.mark.parametrize(
    ("rule", "authors"),
    [
        (Rule(), ["10", "9", "3"]),
        (Rule(most_prolific=2), ["10", "3"]),
        (Rule(category="unsigned"), ["10", "9"]),
        (Rule(min_posts=6), ["3"]),
        (Rule(outside=(Rule(most_prolific=2),)), ["9"]),
        (Rule(authors=("4", "9")), ["9", "4"]),
    ],
)
def test_authors_stand_by_post_count_and_then_by_name(rule, authors):
    assert select_authors(SCREENED, [rule]) == authors


def test_a_missing_author_is_named():
    with pytest.raises(InputError, match="no author 77"):
        select_authors(SCREENED, [Rule(authors=("77", "3"))])
