"""Replies wait in the database until their fetch is whole."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from typing import Any

import orjson
from django.db import transaction
from django.utils import timezone

from curation.db import insert
from curation.entries import Field, Person, Statement, Video
from curation.fetching.access import Connection
from curation.models import Ask, Corpus, Fetch, SavedReply
from curation.sources import Reply

RESUMABLE = timedelta(days=25)
"""Less than YouTube's text is kept, so that a resumed fetch has some days left."""
PAGE = 100


def begin(corpus: Corpus, connection: Connection) -> Fetch:
    """The unfinished fetch, unless its answers are old or came from another endpoint."""
    name = connection.name
    endpoint, since = connection.access.endpoint, timezone.now() - RESUMABLE
    earlier = Fetch.objects.filter(corpus=corpus, service=name)
    earlier.exclude(endpoint=endpoint, started_at__gt=since).delete()
    return Fetch.objects.get_or_create(corpus=corpus, service=name, endpoint=endpoint)[0]


def add_asks(fetch: Fetch, step: str, subjects: Iterable[str]) -> list[str]:
    """Returns those that are new."""
    wanted = set(subjects)
    known = fetch.asks.filter(step=step, subject__among=wanted).values_list("subject", flat=True)
    new = sorted(wanted - set(known))
    insert(Ask, "fetch step subject", [(fetch.pk, step, subject) for subject in new])
    return new


def save(fetch: Fetch, step: str, subjects: Sequence[str], reply: Reply) -> dict[str, list[str]]:
    """Saves a batch whole or not at all. Returns the further work that is new, by step."""
    with transaction.atomic():
        fetch.asks.filter(step=step, subject__among=subjects).update(done=True)
        if reply.entries:
            fetch.replies.create(entries=_to_json(reply.entries).decode())
        return {
            then: add_asks(fetch, then, (s for each, s in reply.follow_ups if each == then))
            for then in {each for each, _ in reply.follow_ups}
        }


def _to_json(entries: object) -> bytes:
    return orjson.dumps(entries, default=tuple)


def digest(entries: Iterable[Person | Video]) -> str:
    """The same whatever the order and the batches in which the entries came."""
    each = sorted({hashlib.sha256(_to_json(entry)).digest() for entry in entries})
    return hashlib.sha256(b"".join(each)).hexdigest()


def saved_entries(fetch: Fetch) -> Iterator[list[Person | Video]]:
    """A few replies at a time, so that memory does not grow with the corpus."""
    pks = list(fetch.replies.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(pks), PAGE):
        rows = SavedReply.objects.filter(pk__among=pks[start : start + PAGE]).order_by("pk")
        texts = rows.values_list("entries", flat=True)
        yield [_entry(fields) for text in texts for fields in orjson.loads(text)]


def _entry(fields: dict[str, Any]) -> Person | Video:
    fields["statements"] = [Statement(Field(field), *rest) for field, *rest in fields["statements"]]
    if "video" in fields:
        return Video(**fields)
    fields |= {"aliases": tuple(fields["aliases"]), "ids": tuple(fields["ids"])}
    return Person(**fields)
