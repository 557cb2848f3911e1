"""The known entities with which a user checks a service. No label depends on them."""

from collections.abc import Iterable
from typing import NamedTuple

from curation.entries import Field, Person, Video
from curation.sources.errors import ServiceError


class PersonProbe(NamedTuple):
    name: str
    qid: str
    google: str
    born: str


class VideoProbe(NamedTuple):
    video: str
    uploaded: str


PROBE_PERSON = PersonProbe("Douglas Adams", "Q42", "/m/0282x", "1952-03-11")
PROBE_VIDEO = VideoProbe("jNQXAC9IVRw", "2005-04")


def expect(holds: bool, what: str) -> None:
    if not holds:
        raise ServiceError(
            f"The service answered, but did not {what}. Check its endpoint; "
            "if that is right, the service has changed."
        )


def values(entries: Iterable[Person | Video], field: Field) -> set[str]:
    return {said.value for entry in entries for said in entry.statements if said.field == field}


def expect_birth_date(entries: Iterable[Person | Video]) -> str:
    name, born = PROBE_PERSON.name, PROBE_PERSON.born
    expect(born in values(entries, Field.BIRTH_DATE), f"give the birth date of {name}")
    return f"Found {name}, born {born}."
