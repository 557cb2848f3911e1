"""Leaving a person out of future releases. Earlier releases never change."""

from collections.abc import Mapping

from django.db.models import QuerySet
from django.utils import timezone

from curation.db import writing
from curation.errors import UserError
from curation.ledger.people import close_pairs, ids_of
from curation.models import Corpus, Exclusion, Speaker

LONGEST_REASON = 2000


def standing(corpus: Corpus) -> QuerySet[Exclusion]:
    rows = Exclusion.objects.filter(speaker__corpus=corpus, lifted_at=None)
    return rows.select_related("speaker").order_by("pk")


def left_out(corpus: Corpus, person: Mapping[str, str]) -> set[str]:
    """The ids that were named, and any that have since turned out to be the same person's."""
    named = set(standing(corpus).values_list("speaker__code", flat=True))
    persons = {person.get(code, code) for code in named}
    return named | {code for code, who in person.items() if who in persons}


def exclusion_of(speaker: Speaker) -> Exclusion | None:
    requests = {each.speaker.code: each for each in standing(speaker.corpus)}
    # Most speakers are in no pair, which is much quicker to find out than their ids.
    paired = requests and any(speaker.pk in pair for pair in close_pairs(speaker.corpus))
    codes = [speaker.code, *(ids_of(speaker) if paired else ())]
    return next((requests[code] for code in codes if code in requests), None)


def exclude(speaker: Speaker, reason: str = "", username: str = "") -> list[str]:
    """Returns the person's ids. Each gets a row, which holds even if the link to it is lost."""
    if len(reason) > LONGEST_REASON or "\0" in reason:
        raise UserError(f"A reason is text of {LONGEST_REASON:,} characters at most.")
    with writing():
        codes = ids_of(speaker)
        done = standing(speaker.corpus).values("speaker")
        named = speaker.corpus.speakers.filter(code__in=codes).order_by("code")
        Exclusion.objects.bulk_create(
            Exclusion(speaker=each, reason=reason, username=username)
            for each in named.exclude(pk__in=done)
        )
    return codes


def include(speaker: Speaker, username: str = "") -> list[str]:
    """Lifts the request for all of the person's ids, and returns them."""
    with writing():
        codes = ids_of(speaker)
        requests = standing(speaker.corpus).filter(speaker__code__in=codes)
        if not requests.update(lifted_at=timezone.now(), lifted_by=username):
            raise UserError(f"{speaker.code} is not left out.")
    return codes
