"""Who is trained on, validated on and tested on (Hechmi et al., section 4.1)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from curation.errors import UserError
from modeling.evaluation.records import (
    BINARY_GENDERS,
    TEST,
    TRAIN,
    TRAINING_ONLY_TIERS,
    Task,
    Utterance,
)
from modeling.evaluation.sampling import balanced_genders, equal_utterances, one_age_a_speaker
from modeling.evaluation.splits import draw_folds, fittable

FEWEST_FOLDS = 3


@dataclass(frozen=True, kw_only=True)
class ProtocolSettings:
    """The defaults are the paper's. Impossible values raise UserError."""

    task: Task
    seed: int = 0
    folds: int = 5
    one_age: bool = True
    """For the age task: one age a speaker."""
    equal_training: bool = True
    """False trains on every utterance: the unbalanced variant. Scoring stays equal."""
    utterances: int | None = None
    """For each speaker, leaving out those with fewer. None: as many as nearly all have."""
    balance_genders: bool = True
    """For the gender task: as many female speakers as male ones on each side."""
    only_gender: str | None = None
    """For the age task: leave out every other speaker."""
    training_tiers: tuple[str, ...] = TRAINING_ONLY_TIERS
    """Which of `matched` and `title_only` to train on. Neither is ever scored on."""

    def __post_init__(self) -> None:
        rules = {
            "task must be age or gender": self.task in get_args(Task),
            "folds must be at least 2": self.folds >= 2,
            "utterances must be at least 1": self.utterances is None or self.utterances >= 1,
            "only_gender is for the age task": self.only_gender is None or self.task == "age",
            f"training_tiers may hold only {' and '.join(TRAINING_ONLY_TIERS)}": (
                set(self.training_tiers) <= set(TRAINING_ONLY_TIERS)
            ),
        }
        if broken := [rule for rule, holds in rules.items() if not holds]:
            raise UserError(f"Protocol: {'; '.join(broken)}.")


class Fold(NamedTuple):
    """Rows of `Plan.train`. A list of folds serves as scikit-learn's `cv`."""

    fit: NDArray[np.intp]
    validate: NDArray[np.intp]


class LeftOut(NamedTuple):
    """`speakers` counts only those who lost their last utterance on that side."""

    side: str
    reason: str
    speakers: int
    utterances: int


class Plan(NamedTuple):
    """Every utterance here has the task's label. Both sides are sorted by id."""

    train: list[Utterance]
    test: list[Utterance]
    folds: list[Fold]
    left_out: list[LeftOut]


def plan(utterances: Sequence[Utterance], settings: ProtocolSettings) -> Plan:
    """Apply the protocol to utterances with sides, from a named split or from `draw_split`.

    Leave unusable clips out first. Raises UserError if too few speakers remain.
    """
    ordered = sorted(utterances, key=lambda u: u.id)
    train, test = _Side(TRAIN, ordered), _Side(TEST, ordered)
    train.keep("may be a held-out person", [u for u in fittable(ordered) if u.side == TRAIN])
    for side in (train, test):
        _narrow(side, settings)
    return Plan(train.kept, test.kept, _folds(train.kept, settings), train.left_out + test.left_out)


def plan_training(utterances: Sequence[Utterance], settings: ProtocolSettings) -> Plan:
    """As `plan`, where nobody is held out for a test, or left out unasked for having few clips."""
    train = _Side(TRAIN, sorted(utterances, key=lambda u: u.id))
    _narrow(train, settings, everyone=settings.utterances is None)
    return Plan(train.kept, [], _folds(train.kept, settings), train.left_out)


class _Side:
    """One side as it shrinks, with an account of each loss."""

    def __init__(self, name: str, utterances: Sequence[Utterance]) -> None:
        self.name = name
        self.kept = [u for u in utterances if u.side == name]
        self.left_out: list[LeftOut] = []
        if not self.kept:
            raise UserError(f"The split has no speaker with audio on its {name} side.")

    def keep(self, reason: str, kept: list[Utterance]) -> None:
        if lost := len(self.kept) - len(kept):
            speakers = len({u.speaker for u in self.kept} - {u.speaker for u in kept})
            self.left_out.append(LeftOut(self.name, reason, speakers, lost))
        self.kept = kept
        if not kept:
            losses = "; ".join(f"{loss.reason}: {loss.speakers}" for loss in self.left_out)
            raise UserError(f"No speaker is left on the {self.name} side ({losses}).")


def _narrow(side: _Side, settings: ProtocolSettings, *, everyone: bool = False) -> None:
    task, seed, training = settings.task, settings.seed, side.name == TRAIN
    side.keep(f"no {task}", [u for u in side.kept if u.label(task) is not None])
    for tier in TRAINING_ONLY_TIERS:
        if not (training and tier in settings.training_tiers):
            side.keep(f"{task} is {tier}", [u for u in side.kept if u.tier(task) != tier])
    if gender := settings.only_gender:
        side.keep(f"not known to be {gender}", [u for u in side.kept if u.gender == gender])
    if task == "gender":
        side.keep("neither female nor male", [u for u in side.kept if u.gender in BINARY_GENDERS])
    if task == "age" and settings.one_age:
        side.keep("one age a speaker", one_age_a_speaker(side.kept, seed))
    if settings.equal_training or not training:
        equal = equal_utterances(side.kept, settings.utterances, seed, everyone=everyone)
        if not equal:
            raise UserError(
                f"No speaker on the {side.name} side has {settings.utterances} utterances. "
                "Lower protocol.utterances."
            )
        side.keep("equal utterances", equal)
    if task == "gender":
        if len(genders := {u.gender for u in side.kept}) < len(BINARY_GENDERS):
            raise UserError(f"Every speaker on the {side.name} side is {genders.pop()}.")
        if settings.balance_genders:
            side.keep("balanced genders", balanced_genders(side.kept, seed))


def _folds(train: list[Utterance], settings: ProtocolSettings) -> list[Fold]:
    testable = [u for u in train if u.is_testable(settings.task)]
    if settings.task == "gender":
        for gender in BINARY_GENDERS:
            if len({u.person for u in train if u.gender == gender}) < 2:
                raise UserError(f"Cross-validation needs two {gender} speakers to train on.")
    # On a very small corpus, each fold is one person.
    count = min(settings.folds, max(FEWEST_FOLDS, len({u.person for u in testable})))
    numbers = np.array(draw_folds(train, settings.task, count=count, seed=settings.seed))
    scored = {u.id for u in equal_utterances(testable, None, settings.seed)}
    is_scored = np.array([u.id in scored for u in train])
    return [
        Fold(np.flatnonzero(numbers != fold), np.flatnonzero((numbers == fold) & is_scored))
        for fold in range(count)
    ]
