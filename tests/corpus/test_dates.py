import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from proseprint import InputError
from proseprint.corpus.dates import readings, usual_date
from proseprint.datasets.protocols import PROTOCOLS, split
from saving import rows, summary


def frame(days):
    return pd.DataFrame({"text": "words", "date": days})


def dates(days, **options):
    return [date for (date,) in rows(frame(days), "date", **options)]


def test_people_and_programs_write_one_date_in_many_ways():
    days = [
        *("2020-12-31", "2020-12-31T23:59:00-05:00", "2020/12/31", "20201231", "31/12/2020", "31.12.20 14:05"),
        *("Dec 31, 2020", "31st of December 2020", "31 décembre 2020", "Thu Dec 31 10:00:00 +0000 2020"),
        *("1609408800", 1609408800.25, 1609408800000, "1609408800000000000", 44196, pd.Timestamp("2020-12-31")),
    ]
    assert dates(days) == ["2020-12-31"] * len(days)


def test_a_later_date_shows_whether_the_day_comes_first():
    assert dates(["01/02/2020", "13/02/2020"]) == ["2020-02-01", "2020-02-13"]
    assert dates(["01/02/2020", "02/13/2020"]) == ["2020-01-02", "2020-02-13"]
    assert dates(["13/02/2020", "02/13/2020", "01/02/2020"]) == ["2020-02-13", "2020-02-13", None]
    with pytest.raises(InputError, match="'02/13/2020' is not in the order dmy"):
        dates(["13/02/2020", "01/02/2020", "02/13/2020"])


def test_an_ambiguous_date_is_not_guessed():
    days = ["2020-01-01", "2020-01-02", "01/02/2020"]
    assert dates(days)[2] is None
    assert "--date-order" in summary(frame(days))
    assert dates(days, date_order="mdy")[2] == "2020-01-02"
    posts = pd.DataFrame({"author": "a", "text": list("abc"), "group": None, "date": dates(days), "day": days})
    with pytest.raises(InputError, match="--date-order"):
        split(posts, PROTOCOLS["chronological"], 0)


@given(st.integers(10**9, 10**10 - 1).map(str) | st.datetimes().map(str) | st.text("0123456789-", max_size=12))
def test_the_short_cut_agrees_with_the_full_reading(day):
    assert usual_date(day) in (None, readings(day).get(""))
