"""Asking whether two ids are one person. No sign is ever taken for the answer."""

from collections.abc import Collection, Iterable, Iterator

from curation.facts import Action, Answer, Dossier, Kind, Subject, Twin, Twinship
from curation.policy.outcome import Option, Question

LIKELY = 80
"""From this score on, the screen suggests that they are one."""
_ABOVE_ANY_SCORE = 1000


def questions(dossier: Dossier) -> Iterator[Question]:
    answers = {each.topic: each for each in dossier.answers if each.subject == Subject.DUPLICATE}
    joined = {each.speaker for each in dossier.same}
    for twin in dossier.twins:
        question = _question(dossier, twin)
        answer = answers.get(question.topic)
        if answer is None:
            yield question
        elif answer.value == Twinship.DIFFERENT and twin.speaker in joined:
            question.summary = f"Decided not to be {twin.code}, but other decisions join the two"
            question.reopened = True
            yield question
        elif not joins(answer) and not answer.seen.issuperset(twin.signs):
            question.reopened = True
            yield question


def joins(answer: Answer) -> bool:
    return answer.action == Action.CHOOSE and answer.value != Twinship.DIFFERENT


def may_be_one(answer: Answer | None, signs: Collection[str]) -> bool:
    """A pair is kept together until a person, who saw every sign, says that they are two."""
    if answer and joins(answer):
        return True
    parted = answer and answer.value == Twinship.DIFFERENT and answer.seen.issuperset(signs)
    return bool(signs) and not parted


def groups(pairs: Iterable[tuple[int, int]]) -> dict[int, set[int]]:
    """For each speaker in a pair, all that a chain of pairs leads to, and themselves."""
    found: dict[int, set[int]] = {}
    for pair in pairs:
        smaller, larger = sorted((found.setdefault(each, {each}) for each in pair), key=len)
        larger |= smaller
        found.update(dict.fromkeys(smaller, larger))
    return found


def _question(dossier: Dossier, twin: Twin) -> Question:
    ours, theirs = dossier.name or dossier.code, twin.name or twin.code
    played = "one voice, with the labels of the actor"
    return Question(
        Kind.DUPLICATE,
        Subject.DUPLICATE,
        f"May be {theirs} ({twin.code}): {twin.reason}",
        [
            Option(Twinship.SAME.value, "The same person"),
            Option(Twinship.DIFFERENT.value, "Different people"),
            Option(Twinship.FIRST_IS_ROLE.value, f"{ours} is a role of {theirs}", played),
            Option(Twinship.SECOND_IS_ROLE.value, f"{theirs} is a role of {ours}", played),
        ][: 2 if "name" in twin.signs and twin.score >= LIKELY else 4],
        suggestion=f"They have {twin.reason}." * (twin.score >= LIKELY),
        other=twin.speaker,
        priority=twin.score - _ABOVE_ANY_SCORE,
        signs=twin.signs,
    )
