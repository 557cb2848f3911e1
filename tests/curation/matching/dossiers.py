"""Dossiers written in a line or two."""

from itertools import count

from curation.entries import Field, SourceKind, SourceSpec
from curation.facts import Claim, Dossier, Record
from curation.matching.match import match

NAME = "Ada Vale"
CORPUS = SourceSpec("corpus", SourceKind.CORPUS)
_FIELDS = {
    "born": Field.BIRTH_DATE,
    "died": Field.DEATH_DATE,
    "gender": Field.GENDER,
    "country": Field.NATIONALITY,
}
_pks = count(1)


def record(key, name=NAME, source="table", **given):
    """`born`, `died`, `gender` and `country` become claims, the rest the record's own fields."""
    spec = SourceSpec(source) if isinstance(source, str) else source
    said = {field: str(given.pop(word)) for word, field in _FIELDS.items() if word in given}
    made = Record(next(_pks), spec, key, name, **given)
    made.claims = [
        Claim(next(_pks), spec, field, value, value, record=made.handle, by_id=made.by_id)
        for field, value in said.items()
    ]
    return made


def speaker(name=NAME, **given):
    return record("id1", name, CORPUS, by_id=True, **given)


def dossier(*records, years=(2005, 2018), **rest):
    own = [] if any(each.by_id for each in records) else [speaker()]
    return Dossier(1, "id1", years, [*own, *records], **rest)


def outcome(*records, recorded=None, **rest):
    """The keys of the outside records that are linked, and of those that are in question."""
    found = match(dossier(*records, **rest), recorded)
    return (
        {each.key for each in found.linked if not each.by_id},
        {each.key for candidate in found.undecided for each in candidate.person.records},
    )


def linked(*keys):
    return set(keys), set()


def asked(*keys):
    return set(), set(keys)
