"""The default policy for when a video was recorded."""

from typing import NamedTuple

from curation.dating import Dating, date_video
from curation.dating.evidence import date_of
from curation.entries import Field
from curation.facts import Answer, Claim, Dossier, Kind, Recording, Subject
from curation.policy.agreement import challenged, says_who, with_earlier
from curation.policy.outcome import Dated, Option, Question, Tier
from curation.values.partial_date import PartialDate, from_iso


class When(NamedTuple):
    """`question` is set where the date is withheld."""

    recorded: Dated | None = None
    upload: PartialDate | None = None
    question: Question | None = None


def when(dossier: Dossier, recording: Recording) -> When:
    dating = date_video(recording.dates)
    if answer := dossier.answer(Subject.RECORDING_DATE, recording.video):
        date = from_iso(answer.value)
        strong = recording.dates if dating.disputed else () if dating.title_only else dating.used
        contrary = [c for c in recording.dates if c.value and _rules_out(c, date, c in strong)]
        # Each corpus shows its own evidence, so no one answer may have seen all of it.
        same = [each for each in dossier.answers if _says(each) == _says(answer)]
        if not challenged(same, contrary):
            upload = dating.upload if dating.upload and dating.upload.last >= date.first else None
            return When(Dated(date, Tier.REVIEWED, (), [answer.id]), upload)
    if answer or dating.disputed:
        return When(question=_question(recording, dating, [answer] if answer else []))
    if dating.date is None:
        return When(upload=dating.upload)
    # Whatever dates a video came with the video's id, so it is stated, never matched.
    tier = Tier.TITLE_ONLY if dating.title_only else Tier.of(dating.used)
    return When(Dated(dating.date, tier, dating.used), dating.upload)


def _says(answer: Answer) -> tuple[str, int | None, str]:
    return answer.subject, answer.video, answer.value


def _rules_out(claim: Claim, date: PartialDate, strong: bool) -> bool:
    if claim.field == Field.UPLOAD_DATE:
        return date_of(claim).last < date.first
    return strong and not date.overlaps(date_of(claim))


def _question(recording: Recording, dating: Dating[Claim], earlier: list[Answer]) -> Question:
    options = [
        Option(str(option.date), str(option.date), f"{option.reason} ({says_who(option.evidence)})")
        for option in dating.options
    ]
    options = with_earlier(options, earlier)
    summary = "Recorded " + " or ".join(option.value for option in options[:3])
    if len(options) == 1 and dating.upload:
        summary += f", but uploaded {dating.upload}"
    return Question(
        Kind.RECORDING_DATE,
        Subject.RECORDING_DATE,
        summary,
        options,
        [claim for claim in recording.dates if claim.value],
        "" if earlier or not options else f"The best evidence is {dating.options[0].reason}.",
        video=recording.video,
        ages_withheld=1,
        reopened=bool(earlier),
    )
