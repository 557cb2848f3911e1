"""Where the errors fall."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from modeling.evaluation.metrics import aligned
from modeling.evaluation.records import BINARY_GENDERS, Task, Utterance

Group = TypeVar("Group", int, str)

UNKNOWN = "unknown"


class GroupError(NamedTuple):
    error: float
    """MAE in years for age; the share of wrong answers for gender."""
    speakers: int
    utterances: int


def errors_by_age(
    task: Task, utterances: Sequence[Utterance], predicted: ArrayLike, *, years: int = 10
) -> dict[int, GroupError]:
    """By each band's lowest age: 20 stands for 20 to just under 30. Empty bands are absent."""
    return _errors_by(
        lambda u: [] if u.age is None else [int(u.age // years * years)],
        task,
        utterances,
        predicted,
    )


def errors_by_gender(
    task: Task, utterances: Sequence[Utterance], predicted: ArrayLike
) -> dict[str, GroupError]:
    return _errors_by(lambda u: [u.gender or UNKNOWN], task, utterances, predicted)


def errors_by_nationality(
    task: Task, utterances: Sequence[Utterance], predicted: ArrayLike
) -> dict[str, GroupError]:
    """A speaker counts under each of their countries."""
    return _errors_by(lambda u: u.nationality or [UNKNOWN], task, utterances, predicted)


def confusion_matrix(truth: ArrayLike, predicted: ArrayLike) -> NDArray[np.int_]:
    """(true, predicted) counts of utterances, female first."""
    rows, columns = (
        (values[:, None] == np.array(BINARY_GENDERS)).astype(int)
        for values in aligned(truth, predicted)
    )
    return np.asarray(rows.T @ columns)


def _errors_by(
    groups: Callable[[Utterance], Iterable[Group]],
    task: Task,
    utterances: Sequence[Utterance],
    predicted: ArrayLike,
) -> dict[Group, GroupError]:
    truth, answers = aligned(np.array([u.label(task) for u in utterances]), predicted)
    errors = np.abs(answers.astype(float) - truth) if task == "age" else answers != truth
    members = defaultdict(list)
    for row, utterance in enumerate(utterances):
        for group in groups(utterance):
            members[group].append(row)
    return {
        group: GroupError(
            float(errors[rows].mean()), len({utterances[row].speaker for row in rows}), len(rows)
        )
        for group, rows in sorted(members.items())
    }
