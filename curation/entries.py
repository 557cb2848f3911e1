"""What files and services say, before it is stored. Importers and sources yield these."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple


class Field(StrEnum):
    """What a claim is about."""

    GENDER = "gender"
    BIRTH_DATE = "birth_date"
    DEATH_DATE = "death_date"
    NATIONALITY = "nationality"
    AGE = "age"
    UPLOAD_DATE = "upload_date"
    RECORDING_DATE = "recording_date"
    TITLE_DATE = "title_date"
    DESCRIPTION_DATE = "description_date"


DOUBTFUL_DAY = "day or year"
"""The precision of a 1 January that may be how its source writes a bare year."""


class Statement(NamedTuple):
    """A claim's content.

    `value` is `female`, `male` or `non-binary`, a `PartialDate` as text, one ISO country code or
    a number of years. It is empty where `raw` could not be read. `basis` tells the kinds of date
    evidence apart.
    """

    field: Field
    raw: str
    value: str
    precision: str = ""
    basis: str = ""


class SourceKind(StrEnum):
    CORPUS = "corpus"
    TABLE = "table"
    SERVICE = "service"


@dataclass(frozen=True, slots=True)
class SourceSpec:
    """Who says so. A source without `origins` is its own origin."""

    name: str
    kind: SourceKind = SourceKind.TABLE
    origins: tuple[str, ...] = ()
    licence: str = ""


@dataclass(frozen=True, slots=True)
class CorpusSpec:
    """`years` are those that its recordings mostly come from."""

    name: str
    years: tuple[int, int] | None = None
    all_youtube: bool = False


@dataclass(slots=True)
class Person:
    """A source's record. Entries of one source with one `key` are one record.

    `speaker` is the corpus's id where the source gives it; otherwise the names are matched.
    `ids` are shared between sources and are made by `curation.values.ids`.
    A search service sets `searched`, the name it was asked for, and `rank`, from 1.
    `source` is set where one file holds several.
    """

    key: str
    name: str = ""
    statements: list[Statement] = field(default_factory=list)
    speaker: str = ""
    subset: str = ""
    aliases: tuple[str, ...] = ()
    ids: tuple[str, ...] = ()
    description: str = ""
    url: str = ""
    picture: str = ""
    sitelinks: int | None = None
    searched: str = ""
    rank: int | None = None
    source: SourceSpec | None = None


@dataclass(slots=True)
class Video:
    """Evidence on one video. `speaker` says whose it is, which matters outside YouTube."""

    video: str
    speaker: str = ""
    title: str = ""
    description: str = ""
    statements: list[Statement] = field(default_factory=list)
    available: bool = True
    source: SourceSpec | None = None


class Appearance(NamedTuple):
    speaker: str
    video: str
    age: Statement | None = None


class Utterance(NamedTuple):
    """`clip` has no file extension. `path` is absolute, or empty for a listed utterance.

    With a `start`, in seconds, the clip is only a part of that file.
    """

    speaker: str
    video: str
    clip: str
    seconds: float | None = None
    path: str = ""
    start: float | None = None


class Side(NamedTuple):
    """A speaker's place in a named split."""

    split: str
    speaker: str
    side: str


class Trial(NamedTuple):
    """Two utterances as `speaker/video/clip`, and whether one speaker says both."""

    same: bool
    first: str
    second: str


class VoiceFlag(NamedTuple):
    """A model hears `value` as the speaker's gender."""

    speaker: str
    value: str
    confidence: float


class Problem(NamedTuple):
    """A row that was skipped, or a cell that was kept raw. `row` is as an editor numbers it."""

    row: int
    column: str
    raw: str
    reason: str
    skipped: bool = False


Entry = Person | Video | Appearance | Utterance | Side | Trial | VoiceFlag | Problem
