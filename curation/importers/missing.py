"""Where `NA` or `nan` is a missing value, and where it is an id, a name or a country."""

import re
from collections.abc import Mapping

from curation.importers.cells import BLANKS, MISSING, YOUTUBE_ID, clean, youtube_id
from curation.importers.tables import Table
from curation.importers.voxceleb import corpus_of

NAMIBIA = "NA"

_COUNTRY_CODES = re.compile(r"[A-Z]{2}(?:\W+[A-Z]{2})*")
_CAPITALS = frozenset(word for word in MISSING - BLANKS if word.isupper())


def missing_values(table: Table, field: str, index: int) -> frozenset[str]:
    """An id is any text, unless its column shows ids of a form that such a word lacks."""
    others = table.samples(index)
    match field:
        case "speaker_id" if not corpus_of(others):
            return BLANKS
        case "video_id" if not all(YOUTUBE_ID.fullmatch(v) or youtube_id(v) for v in others):
            return BLANKS
        case "first_name" | "last_name" if others and all(map(str.isupper, others)):
            return MISSING - _CAPITALS
        case "name" | "first_name" | "last_name":
            # No program writes this for a missing name. Speakers named `nan` would all match.
            return MISSING - {"NAN"}
        case "nationality":
            return MISSING - {NAMIBIA}
    return MISSING


def is_namibia(table: Table, fields: Mapping[str, int]) -> bool | None:
    """Whether `NA` is a nationality here. None if the table does not show: R writes it for none."""
    index = fields["nationality"]
    texts = ("nationality", "speaker_id", "video_id", "first_name", "last_name")
    facts = [position for field, position in fields.items() if field not in texts]
    codes = gaps = other_gaps = other_na = False
    for row in table.cells():
        cell = clean(row[index])
        if cell in MISSING:
            gaps |= cell != NAMIBIA
        elif _COUNTRY_CODES.fullmatch(cell):
            codes = True
        else:
            return False
        other_gaps |= "" in row
        other_na |= any(row[position].strip() == NAMIBIA for position in facts)
    if gaps or (codes and other_gaps):
        return None if other_na else True
    return False if other_na else None
