"""The interface that every service has."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from curation.entries import Person, SourceSpec, Video
from curation.sources.errors import TryAgain
from curation.sources.text import clean


@dataclass(frozen=True)
class Access:
    """`contact` is the operator's, `search_endpoint` Wikidata's api.php, `timeout` in seconds."""

    endpoint: str
    key: str = field(default="", repr=False)
    contact: str = ""
    search_endpoint: str = ""
    timeout: float = 70


class Step(NamedTuple):
    """One kind of request, for at most `batch` subjects. A `lane` shares one rate limit."""

    name: str
    batch: int
    lane: str


class Reply(NamedTuple):
    """`follow_ups` are further work: the name of this step or a later one, and a subject."""

    entries: list[Person | Video]
    follow_ups: list[tuple[str, str]]


class Limit(NamedTuple):
    per_minute: float
    parallel: int


Ask = Callable[[Access, str, Sequence[str]], Reply]
Handler = Callable[[Access, list[str]], Reply]


@dataclass(frozen=True)
class Service:
    """The first step takes speakers' names or YouTube ids, as `subject` says.

    `ask` makes one request and is thread-safe. An entry does not depend on what else was in its
    batch. `check` asks about one known entity, and returns a line for the user or raises.
    """

    source: SourceSpec
    title: str
    gives: str
    subject: Literal["names", "videos"]
    endpoint: str
    search_endpoint: str
    needs_key: bool
    needs_contact: bool
    steps: tuple[Step, ...]
    limits: Mapping[str, Limit]
    ask: Ask
    check: Callable[[Access], str]


def asking(handlers: Mapping[Step, Handler]) -> Ask:
    """Handlers get sorted, distinct subjects, and may read a reply as if it were well formed."""
    steps = {step.name: step for step in handlers}

    def ask(access: Access, step_name: str, subjects: Sequence[str]) -> Reply:
        step = steps[step_name]
        distinct = sorted({clean(subject) for subject in subjects} - {""})
        if len(distinct) > step.batch:
            raise ValueError(f"The step {step.name} takes at most {step.batch} subjects.")
        if not distinct:
            return Reply([], [])
        try:
            reply = handlers[step](access, distinct)
        except (AttributeError, LookupError, TypeError, ValueError) as error:
            raise TryAgain("The reply does not have the expected shape.") from error
        return Reply(reply.entries, sorted(set(reply.follow_ups)))

    return ask
