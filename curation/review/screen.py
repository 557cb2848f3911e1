"""What a person needs in view to decide one conflict."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db.models import F

from curation.facts import REQUESTED, Kind, Subject, claims_on
from curation.ledger.dossiers import Dossiers
from curation.ledger.labels import fingerprint
from curation.matching.match import Link, LinkState
from curation.models import Conflict, Decision, Role, Speaker
from curation.policy.default import NOBODY, apply_default
from curation.policy.outcome import Option, Question
from curation.review import opinions
from curation.review.cases import case_of
from curation.review.comparison import ROWS, Comparison, compare, outside_links
from curation.review.decisions import may_undo
from curation.review.replies import may_be_a_stranger, subjects_for, suspects
from curation.review.rules import guidelines_of
from curation.review.videos import Shown, videos_of
from curation.team.roles import has_role

VIDEOS_SHOWN = 12
KEYS = "123456789"

QUESTIONS = {
    Kind.IDENTITY: "Who is this speaker?",
    Kind.GENDER: "Sources disagree on the gender. Which is right?",
    Kind.MISLABEL: "Outside sources contradict the corpus. Which gender is right?",
    Kind.BIRTH_YEAR: "In which year was this speaker born?",
    Kind.RECORDING_DATE: "When was this video recorded?",
    Kind.IMPLAUSIBLE_AGE: "Can this age be right?",
    Kind.DUPLICATE: "Are these two ids one person?",
    Kind.VOICE: "A model hears something else. Do the sources hold?",
    Kind.CORRECTION: "Somebody doubts this label. What is right?",
    Kind.AUDIT: "Check this automatic label. Is it right?",
}


class Card(NamedTuple):
    """A candidate, with what all of its records say."""

    picture: str
    description: str
    sources: list[str]
    facts: list[tuple[str, str]]
    urls: list[tuple[str, str]]


class Choice(NamedTuple):
    key: str
    option: Option
    suggested: bool
    card: Card | None


class Panel(NamedTuple):
    speaker: Speaker
    comparison: Comparison
    videos: list[Shown]

    @property
    def links(self) -> list[Link]:
        return [column.link for column in self.comparison.columns]

    @property
    def first_videos(self) -> list[Shown]:
        return self.videos[:VIDEOS_SHOWN]


@dataclass
class Screen:
    """A duplicate has a panel for each speaker. `suspects` pair a handle with its source.

    `history` holds what this user may see. `awaiting` counts the opinions, seen or not.
    """

    user: User
    heading: str
    question: Question | None
    choices: list[Choice]
    panels: list[Panel]
    video: Shown | None
    suspects: list[tuple[str, str]]
    subjects: list[Subject]
    history: Sequence[Decision]
    awaiting: int
    own_opinion: Decision | None
    guidelines: str
    reopened: bool

    @property
    def standing(self) -> Decision | None:
        answers = (entry for entry in self.history if entry.is_answer and entry.binding)
        return next((entry for entry in answers if not hasattr(entry, "undone_by")), None)

    @property
    def undoable(self) -> Decision | None:
        """Where new evidence asks again, undo is still for the user's own last answer."""
        latest = self.own_opinion or (None if self.reopened else self.standing)
        locked = self.awaiting > 1 and self.barred
        return latest if latest and not locked and may_undo(latest, self.user) else None

    @property
    def shared(self) -> list[Shown]:
        """The videos that both speakers of a duplicate appear in."""
        theirs = {each.video.pk for panel in self.panels[1:] for each in panel.videos}
        return [each for each in self.panels[0].videos if each.video.pk in theirs]

    @property
    def stranger(self) -> bool:
        return self.question is not None and may_be_a_stranger(self.question)

    @property
    def barred(self) -> bool:
        """Whether the opinions so far leave the next answer to somebody else."""
        if self.awaiting > 1:
            return not has_role(self.user, Role.CURATOR)
        return self.own_opinion is not None


def screen_for(conflict: Conflict, user: User) -> Screen:
    case = case_of(conflict)
    question = case.question
    if question and conflict.kind in REQUESTED:
        _keep_current(conflict, question)
    live = opinions.on([conflict])[conflict.pk]
    history = opinions.visible_to(user).filter(conflict=conflict)
    known = [(conflict.speaker, case.dossier, case.outcome)]
    if other := conflict.other:
        dossier = Dossiers(conflict.speaker.corpus).one(other)
        known.append((other, dossier, apply_default(dossier)))
    panels = [
        Panel(speaker, compare(_linked(outcome.links)), videos_of(speaker, dossier, outcome))
        for speaker, dossier, outcome in known
    ]
    choices = (
        [
            Choice(_key(n, option), option, n == 0 and bool(question.suggestion), _card(option))
            for n, option in enumerate(question.options)
        ]
        if question
        else []
    )
    return Screen(
        user,
        QUESTIONS[Kind(conflict.kind)],
        question,
        choices,
        panels,
        next((each for each in panels[0].videos if each.video.pk == conflict.video_id), None),
        [(handle, handle.replace("|", ": ", 1)) for handle in suspects(question)]
        if question
        else [],
        subjects_for(conflict),
        list(history.select_related("undone_by").order_by("-pk")),
        len(live),
        next((each for each in live if each.user_id == user.pk), None),
        guidelines_of(conflict.speaker.corpus),
        conflict.reopened,
    )


def _keep_current(conflict: Conflict, question: Question) -> None:
    """Relabelling does this for the conflicts that a policy opened."""
    if conflict.state == Conflict.State.OPEN and conflict.fingerprint != fingerprint(question):
        row = Conflict.objects.filter(pk=conflict.pk, version=conflict.version)
        if row.update(fingerprint=fingerprint(question), version=F("version") + 1):
            conflict.fingerprint, conflict.version = fingerprint(question), conflict.version + 1


def _key(place: int, option: Option) -> str:
    """However many candidates there are, refusing them all has a key."""
    return KEYS[place : place + 1] or "0" * (option.value == NOBODY)


def _linked(links: Sequence[Link]) -> list[Link]:
    return [link for link in links if link.state == LinkState.LINKED]


def _card(option: Option) -> Card | None:
    if option.candidate is None:
        return None
    records = option.candidate.person.records
    return Card(
        next((record.picture for record in records if record.picture), ""),
        max((record.description for record in records), key=len),
        sorted({record.source.name for record in records}),
        [
            (name, ", ".join(values))
            for about, name in ROWS.items()
            if (values := sorted({claim.value for claim in claims_on(records, about)}))
        ],
        outside_links(records),
    )
