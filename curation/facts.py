"""All that is known of one speaker, as plain values. Matching and policies see nothing else."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from curation.entries import Field, SourceSpec


class Kind(StrEnum):
    """The kinds of conflict."""

    IDENTITY = "identity"
    GENDER = "gender"
    MISLABEL = "mislabel"
    BIRTH_YEAR = "birth_year"
    RECORDING_DATE = "recording_date"
    IMPLAUSIBLE_AGE = "implausible_age"
    DUPLICATE = "duplicate"
    VOICE = "voice"
    CORRECTION = "correction"
    AUDIT = "audit"

    @property
    def heading(self) -> str:
        return self.replace("_", " ").capitalize()


REQUESTED = (Kind.CORRECTION, Kind.AUDIT)
"""No policy asks these: a person opens them. Their topic is `kind:subject:something unique`."""


class Subject(StrEnum):
    """What a decision settles."""

    IDENTITY = "identity"
    GENDER = "gender"
    BIRTH_YEAR = "birth_year"
    RECORDING_DATE = "recording_date"
    AGE = "age"
    DUPLICATE = "duplicate"
    VOICE = "voice"
    ROLE = "role"


ROLE = "role"
"""The answer that a speaker is a part that somebody plays."""


class Twinship(StrEnum):
    """The answers on a pair. A role and whoever plays it are one voice, and so one person."""

    SAME = "same"
    DIFFERENT = "different"
    FIRST_IS_ROLE = "first_is_role"
    SECOND_IS_ROLE = "second_is_role"


class Action(StrEnum):
    CHOOSE = "choose"
    WRONG_PERSON = "wrong_person"
    CANNOT_TELL = "cannot_tell"
    NOTE = "note"
    UNDO = "undo"


class Claim(NamedTuple):
    id: int
    source: SourceSpec
    field: str
    raw: str
    value: str
    precision: str = ""
    basis: str = ""
    record: str = ""
    """The handle of the record that it belongs to."""
    by_id: bool = True
    imported: int = 0

    @property
    def signature(self) -> str:
        """The same for the same statement from the same source, whenever it is imported."""
        return f"{self.source.name}|{self.field}|{self.value}"


@dataclass(slots=True, eq=False)
class Record:
    """`by_id` records name the speaker by the corpus's id; the others are candidates."""

    id: int
    source: SourceSpec
    key: str
    name: str = ""
    by_id: bool = False
    subset: str = ""
    aliases: Sequence[str] = ()
    ids: Sequence[str] = ()
    description: str = ""
    url: str = ""
    picture: str = ""
    sitelinks: int | None = None
    searched: str = ""
    rank: int | None = None
    imported: int = 0
    claims: list[Claim] = field(default_factory=list)
    handle: str = field(init=False)
    """Names the record by its content, and so outlasts its import."""

    def __post_init__(self) -> None:
        self.handle = f"{self.source.name}|{self.key}"


@dataclass(slots=True)
class Recording:
    """One of the speaker's videos: the claims on its dates, and on the speaker's age in it."""

    video: int
    dates: list[Claim] = field(default_factory=list)
    ages: list[Claim] = field(default_factory=list)


class Answer(NamedTuple):
    """A decision that stands. `given_for` is set where it is on another id of the same person.

    `newest_import` is the last that had been made when it was given.
    """

    id: int
    topic: str
    action: str
    subject: str
    value: str = ""
    records: frozenset[str] = frozenset()
    seen: frozenset[str] = frozenset()
    video: int | None = None
    given_for: int | None = None
    newest_import: int = 0


class Twin(NamedTuple):
    """Another id that may be the same person. `signs` are the kinds of evidence for that."""

    speaker: int
    code: str
    name: str
    reason: str
    score: int = 0
    signs: tuple[str, ...] = ()


class Contradicted(StrEnum):
    """What a voice speaks against. `SPEAKER` is that a video has the voice of their others."""

    GENDER = "gender"
    AGE = "age"
    SPEAKER = "speaker"


class Heard(NamedTuple):
    value: str
    confidence: float
    about: str = Contradicted.GENDER
    video: int | None = None


@dataclass(slots=True)
class Dossier:
    """`recordings` may leave out videos that nothing is said of. `answers` are oldest first.

    `same` holds the dossiers of the person's other ids, and `joined` is the decision that last
    added one.
    """

    speaker: int
    code: str
    years: tuple[int, int] | None = None
    records: list[Record] = field(default_factory=list)
    recordings: list[Recording] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    twins: list[Twin] = field(default_factory=list)
    heard: list[Heard] = field(default_factory=list)
    titles: list[str] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)
    """What is left of the titles that expired."""
    same: list["Dossier"] = field(default_factory=list)
    joined: int = 0
    former: list[Record] = field(default_factory=list)
    """Candidates from tables that were replaced or withdrawn. Answers may name them."""

    def standing(self, subject: Subject, video: int | None = None) -> list[Answer]:
        """The latest answer on a subject. That nobody can tell supersedes none.

        An answer from before two ids were joined supersedes none on the other id, so there can
        be one for each. The latest is last.
        """
        per_video = subject in (Subject.AGE, Subject.RECORDING_DATE)
        latest: dict[int | None, Answer] = {}
        for answer in self.answers:
            if answer.action == Action.CANNOT_TELL:
                continue
            if answer.subject == subject and (not per_video or answer.video == video):
                if answer.id > self.joined:
                    latest.clear()
                latest.pop(answer.given_for, None)
                latest[answer.given_for] = answer
        return list(latest.values())

    def answer(self, subject: Subject, video: int | None = None) -> Answer | None:
        standing = self.standing(subject, video) if self.answers else None
        return standing[-1] if standing else None

    @property
    def name(self) -> str:
        """The corpus's own words come first among the records."""
        return next((record.name for record in self.records if record.by_id and record.name), "")

    @property
    def subset(self) -> str:
        return next(
            (record.subset for record in self.records if record.by_id and record.subset), ""
        )

    @property
    def is_role(self) -> bool:
        said = [a for a in self.answers if a.subject == Subject.ROLE or a.value == ROLE]
        return bool(said) and said[-1].value == ROLE


def claims_on(records: Iterable[Record], about: Field) -> list[Claim]:
    """The readable claims on one field."""
    return [c for record in records for c in record.claims if c.field == about and c.value]


def independent(first: SourceSpec, second: SourceSpec) -> bool:
    """A copy is not a second witness."""
    return first.name != second.name and set(first.origins).isdisjoint(second.origins)


def witnesses(sources: Iterable[SourceSpec]) -> int:
    """How many of the sources share no origin. Adding a copy of several never lowers it."""
    counted: list[SourceSpec] = []
    distinct = {source.name: source for source in sources}.values()
    for source in sorted(distinct, key=lambda source: (len(source.origins), source.name)):
        if all(independent(source, other) for other in counted):
            counted.append(source)
    return len(counted)
