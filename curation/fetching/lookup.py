"""Single questions to a service: a check that it works, or more candidates for one speaker."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from curation.db import writing
from curation.entries import Person
from curation.errors import UserError
from curation.facts import Kind
from curation.fetching.access import Connection, connect
from curation.fetching.pacing import LongWait, Pace
from curation.fetching.staging import digest
from curation.jobs import queue
from curation.jobs.running import Run
from curation.ledger import imports
from curation.ledger.labels import catch_up
from curation.models import Conflict, Import, Job
from curation.sources import ServiceError, Step
from curation.values.ids import wikidata_id
from curation.values.names import display_name

SEARCHED = "wikidata"
_MOST_REQUESTS = 4


def check_job_for(name: str, username: str = "", back: str = "/") -> Job:
    title = f"Test {connect(name).ready().service.title}"
    return queue.create("check", title, {"service": name, "back": back}, username)


def check_job(run: Run) -> dict[str, Any]:
    connection = connect(run.params["service"]).ready()
    run.progress(0.2, f"Asking {connection.service.title}", now=True)
    with _turn(run, connection, connection.service.steps[0]):
        return {"message": connection.service.check(connection.access), "url": run.params["back"]}


@contextmanager
def _turn(run: Run, connection: Connection, step: Step) -> Iterator[None]:
    """Keeps to the rate limit. Someone is waiting, so a long pause is an error and no sleep."""
    pace = Pace(connection, step.lane)
    try:
        while wait := pace.take():
            run.progress(0.2)
            pace.rest(wait)
        yield
    except LongWait as pause:
        raise UserError(pause.reason) from None
    except ServiceError as error:
        pace.back_off(error, 1)
        raise


def lookup_job_for(conflict: Conflict, text: str, username: str = "", back: str = "") -> Job:
    """`text` is a QID, a link to one, or a name. Empty, it is the speaker's name."""
    if conflict.kind != Kind.IDENTITY or conflict.speaker.corpus.is_sample:
        raise UserError("Only the identity of a real speaker can be looked up.")
    connect(SEARCHED).ready()
    text = display_name(text)[:200] or conflict.speaker.name
    params = {"conflict": conflict.pk, "text": text, "back": back or conflict.get_absolute_url()}
    return queue.create("lookup", f"Look up {text}", params, username)


def lookup_job(run: Run) -> dict[str, Any]:
    """Whoever is found becomes a candidate, whom only a person can link."""
    conflict = Conflict.objects.select_related("speaker__corpus").get(pk=run.params["conflict"])
    speaker, text, connection = conflict.speaker, run.params["text"], connect(SEARCHED).ready()
    run.progress(0.2, f"Asking {connection.service.title}", now=True)
    found = _find(run, connection, "items" if wikidata_id(text) else "search", text)
    people = [replace(person, searched=speaker.name, rank=None) for person in found]
    if not people:
        raise UserError(f"{connection.service.title} knows no person by “{text}”.")
    with writing():
        sha256 = digest(people)
        if not speaker.corpus.imports.filter(sha256=sha256, state=Import.State.ACTIVE).exists():
            imports.add_whole(
                people,
                name=f"“{text}” for {speaker}",
                kind="look-up",
                sha256=sha256,
                corpus=speaker.corpus,
                source=connection.service.source,
            )
    catch_up()
    message = f"Found {', '.join(person.name for person in people)}."
    return {"url": run.params["back"], "onward": True, "message": message}


def _find(run: Run, connection: Connection, first: str, text: str) -> list[Person]:
    people: list[Person] = []
    waiting = {first: [text]}
    for _ in range(_MOST_REQUESTS):
        step = next((each for each in connection.service.steps if each.name in waiting), None)
        if step is None:
            break
        with _turn(run, connection, step):
            reply = connection.service.ask(connection.access, step.name, waiting.pop(step.name))
        people += [entry for entry in reply.entries if isinstance(entry, Person)]
        for then, subject in reply.follow_ups:
            waiting.setdefault(then, []).append(subject)
    return people
