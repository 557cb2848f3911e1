"""Replies wait in the database until their fetch is whole."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import orjson
from django.db import transaction

from curation.db import insert
from curation.entries import Field, Person, Statement, Video
from curation.models import Ask, Fetch, SavedReply
from curation.sources import Reply

_PAGE = 100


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
            fetch.replies.create(entries=to_json(reply.entries).decode())
        return {
            then: add_asks(fetch, then, (s for each, s in reply.follow_ups if each == then))
            for then in {each for each, _ in reply.follow_ups}
        }


def to_json(entries: object) -> bytes:
    return orjson.dumps(entries, default=tuple)


def saved_entries(fetch: Fetch) -> Iterator[list[Person | Video]]:
    """A few replies at a time, so that memory does not grow with the corpus."""
    pks = list(fetch.replies.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(pks), _PAGE):
        rows = SavedReply.objects.filter(pk__among=pks[start : start + _PAGE]).order_by("pk")
        texts = rows.values_list("entries", flat=True)
        yield [_entry(fields) for text in texts for fields in orjson.loads(text)]


def _entry(fields: dict[str, Any]) -> Person | Video:
    fields["statements"] = [Statement(Field(field), *rest) for field, *rest in fields["statements"]]
    if "video" in fields:
        return Video(**fields)
    fields |= {"aliases": tuple(fields["aliases"]), "ids": tuple(fields["ids"])}
    return Person(**fields)
