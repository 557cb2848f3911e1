"""Stores what the policy derived for some speakers, in place of what it had before."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import Any

from curation.among import Keys, prepared
from curation.db import erase, insert
from curation.facts import Dossier
from curation.ledger import tallies
from curation.matching.match import LinkState
from curation.models import AgeLabel, Corpus, Link, SpeakerLabel, Vote
from curation.policy import scrutiny
from curation.policy.outcome import Age, Label, Outcome

Row = tuple[Any, ...]
Derived = Sequence[tuple[Dossier, Outcome]]

COLUMNS = {
    Link: "speaker record state score reasons",
    AgeLabel: "speaker video age age_min age_max recording_year tier gap",
    Vote: "speaker source field value verdict review",
    SpeakerLabel: (
        "speaker gender gender_tier birth_year birth_year_tier nationality nationality_tier ages "
        "listed_gender found_gender gender_review share"
    ),
}


def write(corpus: Corpus, speakers: Collection[int], derived: Derived) -> None:
    rows: dict[Any, list[Row]] = {model: [] for model in COLUMNS}
    shares = {}
    for dossier, outcome in derived:
        pk = dossier.speaker
        linked = [link.record for link in outcome.links if link.state == LinkState.LINKED]
        votes = list(scrutiny.votes(linked, outcome))
        check = scrutiny.check_gender(dossier, linked, outcome)
        gaps = scrutiny.gaps(dossier, outcome) if dossier.recordings else {}
        shares[pk] = tallies.share(dossier.subset, outcome, check, votes, gaps.values())
        rows[Link] += [
            (pk, link.record.id, link.state.value, link.score, "\n".join(link.reasons))
            for link in outcome.own_links
        ]
        ages = {video: Age(video) for video in gaps} | {age.video: age for age in outcome.ages}
        rows[AgeLabel] += [
            (pk, *age[:5], str(age.tier or ""), str(gaps.get(video or 0, "")))
            for video, age in ages.items()
        ]
        rows[Vote] += [(pk, *vote) for vote in votes]
        rows[SpeakerLabel].append((pk, *_labels(outcome), *check, shares[pk]))
    stored = {model: _reader(model)(speakers) for model in COLUMNS}
    tallies.move(corpus, {pk: share for pk, *_, share in stored[SpeakerLabel]}, shares)
    for model in COLUMNS:
        _replace(model, stored[model], rows[model])


@cache
def _reader(model: Any) -> Callable[[Keys], list[Row]]:
    rows, columns = model._default_manager, COLUMNS[model].split()
    return prepared(lambda speakers: rows.filter(speaker__among=speakers).values_list(*columns))


def _replace(model: Any, stored: Sequence[Row], rows: Sequence[Row]) -> None:
    """Most speakers come out as they were, and reading a row costs far less than writing it."""
    old, new = Counter(stored), Counter(rows)
    changed = {row[0] for row, _ in old.items() ^ new.items()}
    if changed and old:
        erase(model._default_manager.filter(speaker__among=changed))
    insert(model, COLUMNS[model], [row for row in rows if row[0] in changed])


def _labels(outcome: Outcome) -> tuple[object, ...]:
    birth = (outcome.birth.date.year, str(outcome.birth.tier)) if outcome.birth else (None, "")
    aged = sum(age.age is not None for age in outcome.ages)
    return *_cells(outcome.gender), *birth, *_cells(outcome.nationality), aged


def _cells(label: Label | None) -> tuple[str, str]:
    return (label.value, str(label.tier)) if label else ("", "")
