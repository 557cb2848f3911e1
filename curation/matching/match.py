"""Decides which of a dossier's records are the speaker."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from curation.facts import Action, Answer, Dossier, Record, Subject
from curation.matching.lineage import followed
from curation.matching.people import Person, group_by_ids, merge_by_birth, merge_undated
from curation.matching.scoring import MARGIN, Profile, Reason, among_rivals, is_clear, on_its_own

CERTAIN = 100
MOST_OBSCURE = 8
"""Wikidata has thousands of researchers under some names, and nobody can review them all."""


class LinkState(StrEnum):
    LINKED = "linked"
    CANDIDATE = "candidate"
    REJECTED = "rejected"


class Link(NamedTuple):
    record: Record
    state: LinkState
    score: int
    reasons: Sequence[str]


class Candidate(NamedTuple):
    person: Person
    score: int
    clear: bool
    reasons: list[Reason]


@dataclass
class Match:
    """`undecided` holds the candidates of an `identity` conflict, likeliest first."""

    links: list[Link] = field(default_factory=list)
    undecided: list[Candidate] = field(default_factory=list)

    @property
    def linked(self) -> list[Record]:
        """The claims of a record that a person chose, or that shares an id, count as by id."""
        return [
            _by_id(link.record) if link.score == CERTAIN else link.record
            for link in self.links
            if link.state == LinkState.LINKED
        ]

    def add(self, records: Iterable[Record], state: LinkState, score: int, *reasons: str) -> None:
        self.links += [Link(record, state, score, reasons) for record in records]


def match(dossier: Dossier, recorded: tuple[int, int] | None) -> Match:
    """`recorded` is the first and last year of the speaker's dated recordings."""
    result = Match()
    accepted, refused = _decided(followed(dossier))
    stated = [record for record in dossier.records if record.by_id]
    names = list(dict.fromkeys(n for r in stated for n in (r.name, *r.aliases) if n))
    kept = [record for record in stated if record.handle not in refused]
    profile = Profile(names, kept, recorded, dossier.years, dossier.titles, dossier.marks)
    others = _candidates(dossier.records, profile, accepted)
    if crowd := _crowd(others, stated, accepted):
        result.add(crowd, LinkState.REJECTED, 0, "one of many namesakes who are in no Wikipedia")
        others = [record for record in others if record not in crowd]

    chosen = [record for record in others if record.handle in accepted]
    wrong = [record for record in (*stated, *others) if record.handle in refused]
    result.add(kept, LinkState.LINKED, CERTAIN, "names the speaker's id")
    result.add(chosen, LinkState.LINKED, CERTAIN, "chosen in review")
    result.add(wrong, LinkState.REJECTED, 0, "ruled out in review")
    others = [r for r in others if r.handle not in accepted and r.handle not in refused]
    if not others:
        return result

    known = Person([*kept, *chosen])
    people = group_by_ids(known, others)
    by_shared_id = known.records[len(kept) + len(chosen) :]
    result.add(by_shared_id, LinkState.LINKED, CERTAIN, "shares an id with a linked record")
    # A later copy of someone who was ruled out is still that someone.
    wrong_ids = {each for record in wrong for each in record.ids} - known.ids
    for person in [person for person in people if not wrong_ids.isdisjoint(person.ids)]:
        result.add(person.records, LinkState.REJECTED, 0, "shares an id with one ruled out")
        people.remove(person)

    settled = len(known.records)
    merge_by_birth(known, people)
    by_birth = known.records[settled:]
    result.add(by_birth, LinkState.LINKED, 90, "same name", "birth year fits a linked record")
    merge_undated(known, people, profile.named, profile.likely)
    by_name = known.records[settled + len(by_birth) :]
    result.add(by_name, LinkState.LINKED, 70, "same name", "can be nobody else of that name")

    identified = bool(chosen or by_shared_id or by_birth)
    ranked = _ranked(profile, people, bool(crowd))
    # Whoever was chosen is gone, and is not replaced unasked by the one who is left.
    lost = bool(accepted) and not chosen
    _choose(result, ranked, identified, bool(known.births), lost)
    return result


def _by_id(record: Record) -> Record:
    if record.by_id:
        return record
    return replace(record, claims=[claim._replace(by_id=True) for claim in record.claims])


def _decided(answers: Sequence[Answer]) -> tuple[set[str], set[str]]:
    """The handles of the records that people accepted and refused; later answers win."""
    accepted: set[str] = set()
    refused: set[str] = set()
    for answer in answers:
        if answer.subject != Subject.IDENTITY or answer.action == Action.CANNOT_TELL:
            continue
        if answer.action == Action.CHOOSE:
            accepted = (accepted - answer.seen) | answer.records
            refused = (refused | answer.seen) - answer.records
        else:
            accepted -= answer.records
            refused |= answer.records
    return accepted, refused


def _candidates(records: Sequence[Record], profile: Profile, accepted: set[str]) -> list[Record]:
    """The records that bear the name or were chosen, and those that share an id with one."""
    direct = {r for r in records if r.by_id or r.handle in accepted or profile.matches(r)}
    ids = {each for record in direct for each in record.ids}
    return [r for r in records if not r.by_id and (r in direct or not ids.isdisjoint(r.ids))]


def _crowd(others: list[Record], stated: list[Record], accepted: set[str]) -> dict[Record, None]:
    """Beyond the first few, those who are in no Wikipedia and whom nothing else points to."""
    if len(others) <= MOST_OBSCURE:
        return {}
    mentions = Counter(each for record in (*others, *stated) for each in record.ids)
    obscure = [
        record
        for record in others
        if record.sitelinks == 0
        and not (record.searched or record.handle in accepted)
        and all(mentions[each] == 1 for each in record.ids)
    ]
    obscure.sort(key=lambda record: (-len(record.claims), record.handle))
    return dict.fromkeys(obscure[MOST_OBSCURE:])


def _ranked(profile: Profile, people: list[Person], crowded: bool) -> list[Candidate]:
    candidates = []
    # However famous, someone from another age takes nothing from a namesake.
    rivals = [person for person in people if profile.possible(person)] if len(people) > 1 else []
    for person in people:
        reasons = on_its_own(profile, person)
        clear = is_clear(profile, person, reasons) and not (crowded and person.sitelinks == 0)
        if person in rivals:
            reasons += among_rivals(profile, person, [p for p in rivals if p is not person])
        score = sum(reason.points for reason in reasons)
        candidates.append(Candidate(person, score, clear, reasons))
    return sorted(candidates, key=lambda candidate: -candidate.score)


def _choose(
    result: Match, candidates: list[Candidate], identified: bool, dated: bool, lost: bool
) -> None:
    """Links the best candidate if that is clear, and otherwise leaves the question open."""
    if not candidates:
        return
    best = candidates[0]
    telling = [c for c in candidates if any(record.claims for record in c.person.records)]
    leads = len(candidates) == 1 or best.score - candidates[1].score >= MARGIN
    # Whoever looks a candidate up wants to see the card, and may have pasted the wrong id.
    looked_up = any(candidate.person.looked_up for candidate in telling)
    winner = None
    if identified:
        pass
    elif dated:
        # The candidates do not fit a birth year that is stated by id. A likely one casts doubt.
        result.undecided = telling if any(candidate.clear for candidate in telling) else []
    elif best.clear and leads and not (looked_up or lost):
        winner = best
    else:
        result.undecided = telling
    for candidate in candidates:
        reasons = [reason.text for reason in candidate.reasons]
        state = LinkState.CANDIDATE if candidate in result.undecided else LinkState.REJECTED
        if candidate is winner:
            state = LinkState.LINKED
        elif identified or dated:
            reasons.append("does not fit the linked records")
        result.add(candidate.person.records, state, max(0, min(99, candidate.score)), *reasons)
