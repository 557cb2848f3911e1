"""Sides and folds. Both are dealt to persons, so two ids of one person never part."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from curation.errors import UserError
from modeling.evaluation.records import TEST, TRAIN, Task, Utterance, grouped
from modeling.evaluation.sampling import lot

STRATUM_YEARS = 5


def draw_split(
    utterances: Sequence[Utterance], *, test_share: float = 0.4, seed: int = 0
) -> list[Utterance]:
    """The same utterances with new sides, alike in gender and age.

    One split serves both tasks, so that they can share an extractor. Persons with no testable
    label all go to training, and do not count toward the share.
    """
    if not 0 < test_share < 1:
        raise UserError(f"The test share must be between 0 and 1, not {test_share}.")
    testable = {u.person for u in utterances if u.is_testable("age") or u.is_testable("gender")}
    persons = _stratified([u for u in utterances if u.person in testable], "split", seed)
    tested = {
        person
        for place, person in enumerate(persons)
        if int((place + 1) * test_share + 0.5) > int(place * test_share + 0.5)
    }
    return [replace(u, side=TEST if u.person in tested else TRAIN) for u in utterances]


def fittable(utterances: Sequence[Utterance]) -> list[Utterance]:
    """All that a UBM or an extractor may see: labelled or not, but no held-out person's."""
    held_out = {u.person for u in utterances if u.side not in (TRAIN, "")}
    return [u for u in utterances if u.person not in held_out]


def draw_folds(
    utterances: Sequence[Utterance], task: Task, *, count: int = 5, seed: int = 0
) -> list[int]:
    """For each utterance its fold, from 0. Folds are alike in gender and age."""
    persons = _stratified(utterances, "fold", seed)
    testable = {u.person for u in utterances if u.is_testable(task)}
    if len(testable) < count:
        raise UserError(
            f"{count}-fold cross-validation needs {count} training speakers whose {task} is "
            f"stated, corroborated or reviewed, and there are {len(testable)}."
        )
    # Dealt first, so that every fold has someone to validate on.
    persons.sort(key=lambda person: person not in testable)
    folds = {person: place % count for place, person in enumerate(persons)}
    return [folds[u.person] for u in utterances]


def _stratified(utterances: Sequence[Utterance], purpose: str, seed: int) -> list[str]:
    """Persons with their like beside them, so that dealing in turn spreads each kind evenly."""
    persons = grouped(utterances, lambda u: u.person)

    def place(person: str) -> tuple[str, bool, float, bytes]:
        own = persons[person]
        ages = [u.age for u in own if u.age is not None and u.is_testable("age")]
        return (
            max(u.gender or "" for u in own),
            any(u.is_testable("gender") for u in own),
            fmean(ages) // STRATUM_YEARS if ages else -1,
            lot(seed, purpose, person),
        )

    return sorted(persons, key=place)
