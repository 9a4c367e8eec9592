from datetime import date

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smallsample.basketball.seasons import parse_season
from smallsample.errors import SmallSampleError
from smallsample.sources.dates import parse_dates
from smallsample.sources.table import Table


def read(*texts, order=None):
    table = Table("a.csv", ["Fecha"], pl.LazyFrame({"0": texts}), first_row=2)
    parse_dates(table, "date", order)
    return table.rows["date"].to_list()


@settings(derandomize=True, deadline=None)
@given(
    st.dates(date(1970, 1, 1), date(2060, 1, 1)),
    st.sampled_from(
        [
            "%Y-%m-%d",
            "%Y/%m/%d",
            "%Y%m%d",
            "%b %d, %Y",
            "%d %B %Y",
            "%d-%b-%y",
            "%Y-%m-%dT19:30:00Z",
        ]
    ),
)
def test_unambiguous_spellings(day, layout):
    assert read(day.strftime(layout)) == [day]


@pytest.mark.parametrize("text", ["4 de enero de 2025", "4 ene. 2025", "45661", "JAN 04, 2025"])
def test_spanish_months_and_serial_numbers(text):
    assert read(text) == [date(2025, 1, 4)]


def test_one_clear_date_settles_the_column():
    assert read("01/02/2025", "13/02/2025")[0] == date(2025, 2, 1)
    assert read("01/02/25", "02/13/25")[0] == date(2025, 1, 2)


def test_a_date_that_reads_both_ways_needs_the_option():
    with pytest.raises(
        SmallSampleError, match=r"a.csv, row 3, column Fecha: '01/02/2025' reads both"
    ):
        read("02/02/2025", "01/02/2025")
    assert read("01/02/2025", order="dmy") == [date(2025, 2, 1)]


@pytest.mark.parametrize("text", ["02/13/2025", "2025-02-30", "Jan 4", "0225-01-04", "7"])
def test_what_is_not_a_date(text):
    with pytest.raises(SmallSampleError, match=r"row 3, column Fecha: .* is not a date"):
        read("13/02/2025", text)


def test_season_labels():
    texts = ["2024-25", "2024/2025", "1999-00", "2024", "2024-26", "24-25", "../x"]
    assert list(map(parse_season, texts)) == ["2024-25", "2024-25", "1999-00", "2024", *[None] * 3]
