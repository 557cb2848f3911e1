"""One row's record of a person."""

from curation.entries import Field, Person, Statement
from curation.importers import limits
from curation.importers.cells import clean, unescaped, web_url
from curation.importers.rows import RowReader, SkipRowError, plain_name
from curation.values.ids import google_id, wikidata_id, wikipedia_id
from curation.values.partial_date import from_iso


def named_person(row: RowReader) -> Person:
    """A record that is matched by name or by a shared id, keyed alike in every import."""
    person = described_person(row)
    if not person.name and not person.ids:
        raise SkipRowError("name", "the name is missing")
    if "record_id" in row.cells:
        person.key = row.short("record_id")
    elif person.ids:
        person.key = person.ids[0].partition(":")[2]
    else:
        birth = row.short("birth_date") or row.short("birth_year")
        person.key = f"{person.name}|{birth}" if birth else person.name
    return person


def described_person(row: RowReader) -> Person:
    """All that the row says of the person. The caller sets the key."""
    cells = row.cells
    person = Person("", _name(row), dated(row, "birth_date", "birth_year", Field.BIRTH_DATE))
    person.statements += dated(row, "death_date", "death_year", Field.DEATH_DATE)
    person.statements += row.gender("gender") + row.countries("nationality")
    _add_ids(row, person)
    if "aliases" in cells:
        aliases = dict.fromkeys(map(plain_name, cells["aliases"].split("|")))
        person.aliases = tuple(a for a in aliases if 0 < len(a) <= limits.MAX_NAME_CHARACTERS)
    # In a table with videos, the description is the video's.
    if "description" in cells and "video_id" not in row.fields:
        person.description = cells["description"]
    elif "occupation" in cells:
        occupation = cells["occupation"].replace("|", ", ").replace("_", " ")
        person.description = occupation.lower() if occupation.isupper() else occupation
    if "url" in cells:
        person.url = _link(row, "url")
    if "picture" in cells:
        person.picture = _link(row, "picture")
    return person


def dated(row: RowReader, date: str, year: str, about: Field) -> list[Statement]:
    """A year that only repeats the date beside it is no second claim."""
    if year not in row.cells:
        return row.date(date, about)
    if date not in row.cells:
        return row.date(year, about)
    both = row.date(date, about) + row.date(year, about)
    years = {from_iso(each.value).year if each.value else each.raw for each in both}
    return both[: len(years)]


def _name(row: RowReader) -> str:
    name = row.name("name")
    if last := row.name("last_name"):
        # Beside a surname, `name` holds either the whole name or only the first.
        whole = last in name.replace(",", " ").split() or f" {last}" in name
        name = name if whole else f"{name or row.name('first_name')} {last}".strip()
    # Wikidata's label service gives the QID for a person without a label.
    return "" if name.startswith("Q") and wikidata_id(name) else name


def _add_ids(row: RowReader, person: Person) -> None:
    for field, shared_id in _SHARED_IDS.items():
        if field in row.cells:
            if found := shared_id(row.short(field)):
                person.ids += (found,)
            else:
                row.note(field, "not an id of the kind that this column holds")
    if not person.name and person.ids and person.ids[-1].startswith("wikipedia:"):
        person.name = person.ids[-1].removeprefix("wikipedia:")


def _article_id(text: str) -> str:
    found = wikipedia_id(unescaped(text))
    return clean(found) if "%" in text else found


def _link(row: RowReader, field: str) -> str:
    if not (url := web_url(row.cells[field])):
        row.note(field, "not an http or https address")
    return url


_SHARED_IDS = {"wikidata_id": wikidata_id, "freebase_id": google_id, "wikipedia_title": _article_id}
