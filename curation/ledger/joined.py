"""The ids that decisions have found to be one person."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from django.db.models import QuerySet

from curation.among import Keys, prepared
from curation.facts import ROLE, Action, Answer, Dossier, Kind, Subject, Twinship
from curation.models import Conflict, Corpus, Decision
from curation.policy.duplicates import groups, joins


def pair_answers(corpus: Corpus) -> dict[tuple[int, int], Answer]:
    """The latest answer on each pair."""
    return {
        (speaker, other): Answer(pk, "", action, Subject.DUPLICATE, value, seen=frozenset(seen))
        for speaker, other, pk, action, value, seen in _on_pairs([corpus.pk])
    }


@prepared
def _on_pairs(corpora: Keys) -> QuerySet[Any, Any]:
    asked = Conflict.of_kind(Kind.DUPLICATE).filter(corpus__among=corpora)
    rows = Decision.standing().filter(conflict__in=asked, subject=Subject.DUPLICATE)
    return rows.values_list("conflict__speaker", "conflict__other", "id", "action", "value", "seen")


class Joined:
    def __init__(self, corpus: Corpus) -> None:
        self._answers = {pair: each for pair, each in pair_answers(corpus).items() if joins(each)}
        self._groups = groups(self._answers)

    def __contains__(self, speaker: int) -> bool:
        return speaker in self._groups

    def around(self, speakers: Iterable[int]) -> set[int]:
        """The speakers, and the other ids of each."""
        return {each for speaker in speakers for each in self._groups.get(speaker, (speaker,))}

    def share(self, dossiers: dict[int, Dossier]) -> None:
        """Gives each dossier the others of its person, and their answers about that person."""
        members = {pk: each for pk, each in dossiers.items() if pk in self}
        own = {pk: list(each.answers) for pk, each in members.items()}
        for (first, second), answer in self._answers.items():
            roles = {Twinship.FIRST_IS_ROLE.value: first, Twinship.SECOND_IS_ROLE.value: second}
            if (role := roles.get(answer.value)) in members:
                own[role].append(Answer(answer.id, ROLE, Action.CHOOSE, Subject.ROLE, ROLE))
            for pk in self._groups[first] & members.keys():
                members[pk].joined = max(members[pk].joined, answer.id)
        others = {pk: sorted(self._groups[pk] & members.keys() - {pk}) for pk in members}
        for pk, dossier in members.items():
            theirs = (a._replace(given_for=o) for o in others[pk] for a in own[o] if _travels(a))
            dossier.answers = sorted([*own[pk], *theirs], key=lambda answer: answer.id)
        alone = {pk: replace(each) for pk, each in members.items()}
        for pk, dossier in members.items():
            dossier.same = sorted((alone[each] for each in others[pk]), key=lambda d: d.code)


def _travels(answer: Answer) -> bool:
    """Whether the answer is about the person, whichever id it was given for."""
    if answer.subject == Subject.IDENTITY:
        return answer.action == Action.WRONG_PERSON
    if answer.subject == Subject.AGE:
        return answer.video is not None and answer.action != Action.WRONG_PERSON
    return answer.subject in (Subject.GENDER, Subject.BIRTH_YEAR)
