"""Date cells in which a spreadsheet may have swapped the day and the month.

One that expects the month first makes 2 January of `01/02/1987`, and leaves `25/12/1990` as text.
"""

import re

from curation.importers.cells import clean
from curation.importers.tables import Table
from curation.values.dates import EITHER_ORDER, day_order

_DATE_CELL = re.compile(r"\d{4}-(\d\d)-(\d\d)(?:T|$)")


def is_swappable(cell: str) -> bool:
    found = _DATE_CELL.match(cell)
    return found is not None and found[1] != found[2] and int(found[2]) <= 12


def is_half_converted(table: Table, index: int) -> bool:
    """Whether just those dates are text that can be read in only one order."""
    has_text = False
    for row in table.cells():
        cell = clean(row[index])
        found, order = _DATE_CELL.match(cell), day_order(cell)
        if order == EITHER_ORDER or (found and int(found[2]) > 12):
            return False
        has_text |= bool(order)
    return has_text
