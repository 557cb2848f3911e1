"""The default policy for ages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from curation.dating.evidence import sort_out
from curation.entries import Field
from curation.facts import Action, Answer, Claim, Dossier, Kind, Recording, Subject, witnesses
from curation.policy.agreement import (
    challenged,
    options_for,
    sides,
    summary_of,
    value_of,
    with_earlier,
)
from curation.policy.outcome import Age, Dated, Option, Question, Tier, weakest
from curation.policy.recording import When
from curation.values.partial_date import Day, PartialDate, from_iso

YOUNGEST = 3
"""A computed age below this is more often a wrong date than a talking infant."""
OLDEST = 110


def completed_years(born: Day, on: Day) -> int:
    return on[0] - born[0] - (on[1:] < born[1:])


def age_between(
    born: PartialDate, recorded: PartialDate, upload: PartialDate | None = None
) -> tuple[int, int, int]:
    """The age and its bounds: completed years where the dates allow, else the years' difference."""
    latest = max(recorded.first, min(recorded.last, upload.last)) if upload else recorded.last
    low, high = completed_years(born.last, recorded.first), completed_years(born.first, latest)
    return min(max(recorded.year - born.year, low), high), low, high


@dataclass
class Life:
    """What bears on all of a speaker's ages. `stated` are the ages given for the speaker."""

    dossier: Dossier
    birth: Dated | None
    deaths: Sequence[Claim]
    stated: Sequence[Claim]

    def ages(self, recordings: Sequence[tuple[Recording, When]]) -> Iterator[Age | Question]:
        for recording, when in recordings:
            twins = (r for twin in self.dossier.same for r in twin.recordings)
            shared = [claim for r in twins if r.video == recording.video for claim in r.ages]
            yield from self._in(recording.video, [*recording.ages, *shared] or self.stated, when)
        if not recordings:
            yield from self._in(None, self.stated, When())

    def _answers(self, video: int | None) -> list[Answer]:
        """An answer for the whole speaker holds where a video has none of its own."""
        if not self.dossier.answers:
            return []
        found = self.dossier.standing(Subject.AGE, video) or self.dossier.standing(Subject.AGE)
        return [answer for answer in found if answer.action == Action.CHOOSE]

    def _in(
        self, video: int | None, stated: Sequence[Claim], when: When
    ) -> Iterator[Age | Question]:
        year = when.recorded.date.year if when.recorded else None
        found = self._stated(video, stated, when) if stated else self._computed(video, when)
        if answers := self._answers(video):
            age, decisions = float(answers[-1].value), [answer.id for answer in answers]
            contrary = self._against(found, age)
            doubted = challenged(answers, contrary) or self._redated(answers[-1], when)
            if len({a.value for a in answers}) == 1 and not doubted:
                # Confirming an age makes the dates behind it no more exact.
                same = found if isinstance(found, Age) and found.age == age else None
                low, high = (same.age_min, same.age_max) if same else (age, age)
                yield Age(video, age, low, high, year, Tier.REVIEWED, (), decisions)
                return
            if not isinstance(found, Question):
                decided = " and as ".join(sorted({answer.value for answer in answers}))
                summary = f"Decided as {decided}, which does not fit what is known now"
                found = _doubt((found or Age(video))._replace(claims=contrary), summary)
            found.options, found.reopened = with_earlier(found.options, answers), True
        if found:
            yield found
        if not isinstance(found, Age) and when.recorded:
            dated = when.recorded
            yield Age(video, recording_year=year, claims=dated.claims, decisions=dated.decisions)

    def _redated(self, answer: Answer, when: When) -> bool:
        """Whether a later decision on the birth or the recording rules the answered age out."""
        if not (self.birth and when.recorded):
            return False
        _, low, high = age_between(self.birth.date, when.recorded.date)
        later = max((*self.birth.decisions, *when.recorded.decisions), default=0) > answer.id
        return later and not low <= int(float(answer.value)) <= high

    def _against(self, found: Age | Question | None, age: float) -> Sequence[Claim]:
        if not isinstance(found, Age):
            return found.claims if found else ()
        if int(found.age_min or 0) <= int(age) <= (found.age_max or 0):
            return ()
        if found.age is None and self.birth:
            dates = (r.dates for r in self.dossier.recordings if r.video == found.video)
            return [*self.birth.claims, *sort_out(next(dates))[0]]
        return found.claims

    def _stated(self, video: int | None, stated: Sequence[Claim], when: When) -> Age | Question:
        grouped = sides(stated, value_of)
        age = max(map(float, grouped))
        year = when.recorded.date.year if when.recorded else None
        label = Age(video, age, age, age, year, Tier.of(stated), stated)
        # 7 and 7.5 are one age, given more and less exactly.
        if len({int(float(value)) for value in grouped}) > 1:
            return _doubt(
                label._replace(age=None), f"Aged {summary_of(grouped)}", options_for(grouped)
            )
        if not 0 <= age <= OLDEST:
            return _doubt(label, f"Stated to be {age:g}")
        if self.birth and when.recorded and when.recorded.tier != Tier.TITLE_ONLY:
            computed, low, high = age_between(self.birth.date, when.recorded.date)
            if not low - 1 <= age < high + 2:
                claims = [*stated, *self.birth.claims, *when.recorded.claims]
                options = [Option(str(computed), str(computed), "from the dates")] * (computed >= 0)
                summary = f"Stated to be {age:g}, but {computed} by the dates"
                return _doubt(label._replace(claims=claims), summary, options)
        return label

    def _computed(self, video: int | None, when: When) -> Age | Question | None:
        born, recorded = self.birth, when.recorded
        if born is None:
            return None
        if recorded is None:
            most = completed_years(born.date.first, when.upload.last) if when.upload else -1
            return Age(video, age_max=most) if most >= 0 else None
        age, low, high = age_between(born.date, recorded.date, when.upload)
        tier = weakest(born.tier, recorded.tier)
        claims, decisions = [*born.claims, *recorded.claims], [*born.decisions, *recorded.decisions]
        year = recorded.date.year
        label = Age(video, age, max(low, min(0, age)), high, year, tier, claims, decisions)
        if not YOUNGEST <= age <= OLDEST:
            return _doubt(label, f"Born {born.date.year} and recorded {year}: aged {age}")
        if died := self._death_before(recorded, born):
            summary = f"Recorded {year}, but died {from_iso(died[0].value).year}"
            return _doubt(label._replace(claims=[*claims, *died]), summary)
        return label

    def _death_before(self, recorded: Dated, born: Dated) -> Sequence[Claim]:
        """The claims of an earlier death, unless they weigh less than the recording's date.

        A bare year from one table, matched by name, is wrong too often to withhold a stated date.
        """
        deaths = [c for c in self.deaths if from_iso(c.value).year >= born.date.year]
        if not deaths or recorded.tier == Tier.REVIEWED:
            return ()
        if any(from_iso(claim.value).last >= recorded.date.first for claim in deaths):
            return ()
        firm = witnesses(claim.source for claim in deaths) > 1 or any(
            claim.by_id or claim.precision == "day" for claim in deaths
        )
        stated = any(claim.field == Field.RECORDING_DATE for claim in recorded.claims)
        return deaths if firm or not stated else ()


def disowned(dossier: Dossier, video: int | None) -> bool:
    """Whether a person has said that somebody else speaks in the video."""
    said = dossier.standing(Subject.AGE, video) if dossier.answers else ()
    return any(answer.action == Action.WRONG_PERSON for answer in said)


def _doubt(label: Age, summary: str, others: Sequence[Option] = ()) -> Question:
    options = list(others)
    if label.age is not None and label.age >= 0:
        options.insert(0, Option(f"{label.age:g}", f"{label.age:g}", "this age is right"))
    return Question(
        Kind.IMPLAUSIBLE_AGE,
        Subject.AGE,
        summary,
        options,
        label.claims,
        video=label.video,
        ages_withheld=1,
    )
