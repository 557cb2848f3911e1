from hypothesis import given
from hypothesis import strategies as st

from curation.values.partial_date import PartialDate, from_iso
from tests.curation.values.seeded import seeded

DATES = st.builds(
    lambda year, month, day: PartialDate(year, month, day if month else 0),
    st.integers(-3000, 2200),
    st.integers(0, 12),
    st.integers(0, 28),
)


def test_a_partial_date_spans_its_year_or_month():
    assert (PartialDate(1988).first, PartialDate(1988).last) == ((1988, 1, 1), (1988, 12, 31))
    assert PartialDate(1988, 2).last == (1988, 2, 29)


def test_different_months_do_not_overlap():
    assert not PartialDate(1987, 3).overlaps(PartialDate(1987, 4, 1))


@seeded
@given(DATES)
def test_a_date_is_read_back_from_its_text(date):
    assert from_iso(str(date)) == date


@seeded
@given(DATES)
def test_a_date_overlaps_its_own_year_and_no_other(date):
    assert date.overlaps(PartialDate(date.year))
    assert not date.overlaps(PartialDate(date.year + 1))
