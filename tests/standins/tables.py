"""The people in the shared tables who are namesakes of speakers, with the tables' errors."""

import csv
import re
from collections import defaultdict

from curation.values.names import display_name, name_key, split_qualifier
from tests.standins.world import UNKNOWN, Human

_YEAR = re.compile(r"-?\d{1,4}")


def namesakes(folder, names):
    """Rows are one person if they share a title or a QID, or else a name and a birth year."""
    people = _People(folder, names)
    for row in people.rows("freebase_people.csv", "name"):
        person = people.titled(row["dbpedia_uri"].partition("/resource/")[2] or row["name"])
        if row["wikidata_id"] and people.items.setdefault(row["wikidata_id"], person) is person:
            person.qid = row["wikidata_id"]
        person.google, person.gender = row["freebase_mid"], row["gender"]
        person.description = row["description"]
        person.aliases = tuple(
            sorted({row["name"], *row["aliases"].split("|")} - {"", person.name})
        )
    for row in people.rows("yago3_people.csv", "wikipedia_title"):
        person = people.titled(row["wikipedia_title"])
        person.born, person.died = _year(row["birth_year"]), _year(row["death_year"])
    for row in people.rows("dbpedia_births.csv", "dbpedia_resource"):
        person = people.titled(row["dbpedia_resource"])
        person.dbpedia = {"dbo:birthDate": [row["birth_date"]]}
        person.born = person.born or [row["birth_date"]]
    _add_deceased(people)
    _add_pantheon(people)
    return [person for group in people.groups.values() for person in group]


def _add_deceased(people):
    items = defaultdict(list)
    for row in people.rows("wikidata_deceased.csv", "personLabel"):
        items[row["qid"]].append(row)
    for qid, rows in items.items():
        name, born = rows[0]["personLabel"], _dates(rows, "birth_date")
        same = [
            one for one in people.named(name) if not one.qid and _years(one.born) & _years(born)
        ]
        person = people.items.get(qid) or (same[0] if same else people.add(Human(name, title="")))
        person.qid, person.born, person.died = qid, born, _dates(rows, "death_date")
        kinds = rows[0]["list"].replace("_", " ").split("|")
        person.occupations = tuple(kind.removesuffix("s") for kind in kinds if kind)


def _add_pantheon(people):
    """It has no qualifiers, and mostly means the holder of the bare title."""
    for row in people.rows("pantheon.tsv", "name"):
        name, born = row["name"], _year(row["birthyear"])
        others = people.named(name)
        same = [one for one in others if _years(one.born) & _years(born)] or [
            one for one in others if one.title == name and not one.born
        ]
        person = same[0] if same else people.add(Human(name))
        person.born = person.born or born
        person.gender = person.gender or row["gender"].lower()
        person.occupations = person.occupations or (row["occupation"].lower(),)
        person.sitelinks = int(row["numlangs"])


class _People:
    def __init__(self, folder, names):
        self.folder = folder
        self.keys = {name_key(name) for name in names}
        self.groups = defaultdict(list)
        self.items = {}

    def rows(self, file, column):
        with (self.folder / file).open(encoding="utf-8", newline="") as lines:
            for row in csv.DictReader(lines, delimiter="\t" if file.endswith(".tsv") else ","):
                if name_key(display_name(row[column])) in self.keys:
                    yield row

    def named(self, name):
        return self.groups[name_key(name)]

    def add(self, person):
        self.named(person.name).append(person)
        return person

    def titled(self, resource):
        title = display_name(resource)
        name, qualifier = split_qualifier(title)
        same = [person for person in self.named(name) if person.title == title]
        return same[0] if same else self.add(Human(name, description=qualifier, title=title))


def _year(text):
    return [text] if _YEAR.fullmatch(text) and int(text) else []


def _years(dates):
    return {int(found[0]) for date in dates if (found := _YEAR.match(date))}


def _dates(rows, column):
    """The table has lost the precision, so 1 January is taken for a year."""
    days = {UNKNOWN if "genid" in row[column] else row[column].partition("T")[0] for row in rows}
    return sorted(day.removesuffix("-01-01") for day in days if day)
