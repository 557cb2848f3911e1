from datetime import date

import pytest

from curation.entries import Person, Problem
from tests.curation.importers.entries import only, values, workbook


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        (["25/12/1990"], ""),
        (["12/25/1990", date(1990, 3, 3)], ""),
        (["25/12/1990", date(1990, 3, 18)], "1987-01-02"),
        (["25/12/1990", "03/04/1990"], "1987-01-02"),
        ([1990], "1987-01-02"),
    ],
)
def test_a_date_cell_that_may_be_swapped_sets_no_label(read, others, expected):
    rows = [[f"s{n}", born] for n, born in enumerate([date(1987, 1, 2), *others])]
    entries = read(workbook(people=[["speaker", "born"], *rows]), "people.xlsx")
    first, *rest = (values(person)["birth_date"] for person in only(Person, entries))
    assert (first, all(rest)) == (expected, True)
    assert [each.row for each in only(Problem, entries)] == ([] if expected else [2])
