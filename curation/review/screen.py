"""What a person needs in view to decide one conflict."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from curation.facts import Action, Kind, Subject, claims_on
from curation.ledger.dossiers import Dossiers
from curation.matching.match import Link, LinkState
from curation.models import Conflict, Decision, Speaker
from curation.policy.default import apply_default
from curation.policy.outcome import Option, Question
from curation.review.comparison import ROWS, Comparison, compare, outside_links
from curation.review.decisions import case_of, subjects_for, suspects
from curation.review.videos import Shown, videos_of

VIDEOS_SHOWN = 12
KEYS = "123456789"

QUESTIONS = {
    Kind.IDENTITY: "Who is this speaker?",
    Kind.GENDER: "Sources disagree on the gender. Which is right?",
    Kind.MISLABEL: "Is the corpus’s gender wrong?",
    Kind.BIRTH_YEAR: "In which year was this speaker born?",
    Kind.RECORDING_DATE: "When was this video recorded?",
    Kind.IMPLAUSIBLE_AGE: "Can this age be right?",
    Kind.DUPLICATE: "Are these two ids one person?",
    Kind.VOICE: "A model hears something else. Do the sources hold?",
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
    def first_videos(self) -> list[Shown]:
        return self.videos[:VIDEOS_SHOWN]


@dataclass
class Screen:
    """A duplicate has a panel for each speaker. `suspects` pair a handle with its source."""

    heading: str
    question: Question | None
    choices: list[Choice]
    panels: list[Panel]
    video: Shown | None
    suspects: list[tuple[str, str]]
    subjects: list[Subject]
    history: Sequence[Decision]

    @property
    def standing(self) -> Decision | None:
        undone = {entry.undoes_id for entry in self.history}
        answers = (e for e in self.history if e.action not in (Action.NOTE, Action.UNDO))
        return next((entry for entry in answers if entry.pk not in undone), None)


def screen_for(conflict: Conflict) -> Screen:
    case = case_of(conflict)
    question = case.question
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
            Choice(KEYS[n : n + 1], option, n == 0 and bool(question.suggestion), _card(option))
            for n, option in enumerate(question.options)
        ]
        if question
        else []
    )
    return Screen(
        QUESTIONS[Kind(conflict.kind)],
        question,
        choices,
        panels,
        next((each for each in panels[0].videos if each.video.pk == conflict.video_id), None),
        [(handle, handle.replace("|", ": ", 1)) for handle in suspects(question)]
        if question
        else [],
        subjects_for(conflict),
        list(conflict.decisions.select_related("undone_by").order_by("-pk")),
    )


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
