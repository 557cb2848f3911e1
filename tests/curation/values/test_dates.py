from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.entries import DOUBTFUL_DAY, Field
from curation.values.dates import EITHER_ORDER, date_statement, day_order
from curation.values.partial_date import from_iso
from tests.curation.values.seeded import seeded

DAYS = st.dates(date(1000, 1, 1), date(2200, 12, 31))


def born(raw, order=""):
    return date_statement(Field.BIRTH_DATE, raw, order)


@pytest.mark.parametrize(
    "raw",
    [
        "1987-03-18",
        "1987-3-18",
        "1987/03/18",
        "19870318",
        "18.03.1987",
        "3/18/1987 12:00:00 AM",
        "18 March 1987",
        "18th of March, 1987",
        "18-Mar-1987",
        "March 18, 1987",
        "Wednesday, March 18, 1987",
        "1987-03-18 00:00:00",
        "1987-03-18T13:00:03.000Z",
        "+1987-03-18T00:00:00Z",
        "1987-03-18+01:00",
        " 1987–03–18 ",
    ],
)
def test_spellings_of_one_day_agree(raw):
    assert born(raw)[1:4] == (raw, "1987-03-18", "day")


@pytest.mark.parametrize(
    ("raw", "value", "precision"),
    [
        ("1987", "1987", "year"),
        ("1987.0", "1987", "year"),
        ("1987,0", "1987", "year"),
        ("1,987", "1987", "year"),
        ("1.987e+03", "1987", "year"),
        ("-384", "-0384", "year"),
        ("742", "0742", "year"),
        ("+1952-00-00T00:00:00Z", "1952", "year"),
        ("Mar 1987", "1987-03", "month"),
        ("1987-03", "1987-03", "month"),
        ("03/1987", "1987-03", "month"),
    ],
)
def test_a_partial_date_keeps_its_precision(raw, value, precision):
    assert born(raw)[2:4] == (value, precision)


@pytest.mark.parametrize(
    "raw",
    [
        "",
        "530s",
        "1237?",
        "Unknown",
        "--10-26",
        "http://www.wikidata.org/.well-known/genid/1987",
        "1987-02-29",
        "1987-13-01",
        "1987-00-18",
        "0000",
        "9999",
        "87",
        "18/03/87",
        "31854",
        "1987.5",
        "18 Marble 1987",
        "01/02/1987",
    ],
)
def test_what_is_not_certain_is_kept_raw(raw):
    assert born(raw)[1:4] == (raw, "", "")


def test_only_an_rdf_new_year_of_a_life_is_doubtful():
    assert born("1952-01-01T00:00:00Z")[2:4] == ("1952-01-01", DOUBTFUL_DAY)
    assert born("-0384-01-01T00:00:00Z")[2:4] == ("-0384-01-01", DOUBTFUL_DAY)
    assert born("1952-01-01").precision == "day"
    assert date_statement(Field.UPLOAD_DATE, "2012-01-01T00:00:00Z").precision == "day"


def test_an_upload_time_names_its_day_in_utc():
    assert date_statement(Field.UPLOAD_DATE, "2012-12-31T20:00:00-05:00").value == "2013-01-01"
    assert born("2012-12-31T20:00:00-05:00").value == "2012-12-31"


def test_a_stated_order_is_followed_and_never_reversed():
    assert born("01/02/1987", "dmy").value == "1987-02-01"
    assert born("01/02/1987", "mdy").value == "1987-01-02"
    assert born("18/03/1987", "mdy").value == ""


def test_a_cell_proves_an_order_only_if_the_other_is_impossible():
    cells = ["18/03/1987", "03/18/1987", "01/02/1987", "02/02/1987", "18/18/1987", "1987-03-18"]
    assert list(map(day_order, cells)) == ["dmy", "mdy", EITHER_ORDER, "", "", ""]


@seeded
@given(DAYS, st.sampled_from(["%Y-%m-%d", "%d.%m.%Y", "%Y%m%d", "%d %B %Y", "%b %d, %Y"]))
def test_any_day_is_read_back(day, spelling):
    assert born(day.strftime(spelling), "dmy").value == day.isoformat()


@seeded
@given(DAYS, st.sampled_from(["%d/%m/%Y", "%m/%d/%Y"]))
def test_without_an_order_a_day_is_right_or_unread(day, spelling):
    assert born(day.strftime(spelling)).value in ("", day.isoformat())


@seeded
@given(st.text() | st.text("0123456789-/.,:+ TZ²٣", max_size=20))
def test_any_text_gives_a_valid_date_or_none(raw):
    value = born(raw).value
    assert not value or str(from_iso(value)) == value
