"""Answers to questions that nobody asked. Each opens a conflict, so it has a history and undo."""

import uuid
from dataclasses import replace

from django.contrib.auth.models import User
from django.db.models import Q

from curation.db import writing
from curation.errors import StalePage, UserError
from curation.facts import REQUESTED, ROLE, Action, Kind, Subject
from curation.models import Conflict, Decision, Speaker, Video
from curation.review import decisions
from curation.review.cases import case_of
from curation.review.replies import Reply, decision_for

OF_SPEAKER = (Subject.GENDER, Subject.BIRTH_YEAR, Subject.ROLE)
OF_VIDEO = (Subject.RECORDING_DATE, Subject.AGE)


def version_of(speaker: Speaker) -> int:
    """The last entry that could have changed the speaker's labels, so that a stale page shows."""
    videos = speaker.appearances.values("video")
    conflicts = Conflict.objects.filter(Q(speaker=speaker) | Q(other=speaker) | Q(video__in=videos))
    entries = Decision.objects.filter(conflict__in=conflicts, binding=True)
    pks = entries.exclude(action=Action.NOTE).order_by("-pk").values_list("pk", flat=True)
    return pks.first() or 0


def correct(speaker: Speaker, user: User, version: int, reply: Reply, video: str = "") -> Decision:
    """Sets a label with a citation or, with `wrong_person`, disowns a video."""
    if reply.action == Action.WRONG_PERSON:
        reply = replace(reply, subject=Subject.AGE)
    elif reply.action != Action.CHOOSE or reply.subject not in (*OF_SPEAKER, *OF_VIDEO):
        raise UserError(f"A correction sets one of: {', '.join((*OF_SPEAKER, *OF_VIDEO))}.")
    subject = Subject(reply.subject)
    if subject == Subject.ROLE:
        reply = replace(reply, option=ROLE)
    shown = _video(speaker, video) if subject in OF_VIDEO else None
    with writing():
        if version != version_of(speaker):
            raise StalePage("This speaker changed while the page was open. Nothing was saved.")
        conflict = _asked(speaker, subject, shown) or _open(speaker, subject, shown)
        if (question := case_of(conflict).question) is None:
            raise StalePage("New evidence arrived while this page was open. Nothing was saved.")
        decision = decision_for(conflict, question, reply)
        Conflict.objects.filter(pk=conflict.pk).update(fingerprint=decision.fingerprint)
        return decisions.answer(user, [decision])[0]


def _video(speaker: Speaker, name: str) -> Video:
    own = Video.objects.filter(appearances__speaker=speaker, appearances__listed=True)
    if video := own.filter(key__in=[name, f"{speaker.pk}/{name}"]).first():
        return video
    raise UserError("Choose one of this speaker's videos.")


def _asked(speaker: Speaker, subject: Subject, video: Video | None) -> Conflict | None:
    """An open conflict on the same label takes the answer."""
    topic = Q(topic=f"{subject}:{video.pk}" if video else subject)
    for kind in REQUESTED:
        topic |= Q(topic__startswith=f"{kind}:{subject}:", video=video)
    return speaker.conflicts.filter(topic, state=Conflict.State.OPEN).order_by("pk").first()


def _open(speaker: Speaker, subject: Subject, video: Video | None) -> Conflict:
    where = f" in {video.name}" if video else ""
    return speaker.conflicts.create(
        corpus=speaker.corpus,
        kind=Kind.CORRECTION,
        topic=f"{Kind.CORRECTION}:{subject}:{uuid.uuid4().hex}",
        video=video,
        summary=f"A correction to the {subject.replace('_', ' ')}{where}",
        priority=1,
    )
