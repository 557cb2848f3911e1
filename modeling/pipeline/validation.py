"""Cross-validation by speaker: it makes every choice, and leaves out-of-fold predictions."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from modeling.embeddings.types import Floats, Integers
from modeling.evaluation import METRICS, TASK_METRICS, Fold, Task, score
from modeling.evaluation.records import FEMALE, MALE
from modeling.pipeline.bench import Bench
from modeling.pipeline.systems import Candidate, System
from modeling.pipeline.voices import Lesson, Voice


class Validation(NamedTuple):
    chosen: Candidate
    value: float
    """The chosen candidate's MAE or F1, over all folds' scored utterances."""
    loss: float
    """Lower is better in either task. It ranks candidates and systems."""
    tried: list[tuple[Candidate, float]]
    out_of_fold: Floats
    """For each utterance of the lesson, from a fit that saw none of its person's labels."""
    folds: Integers


def labels_of(task: Task, voices: Sequence[Voice]) -> NDArray[Any]:
    return np.array([voice.label(task) for voice in voices])


def answers(task: Task, predicted: Floats) -> NDArray[Any]:
    """Predictions in the form of labels."""
    return predicted if task == "age" else np.where(predicted > 0.5, MALE, FEMALE)


def cross_validate(
    system: System,
    lesson: Lesson,
    folds: Sequence[Fold],
    bench: Bench,
    starting: Callable[[int], object] = lambda _: None,
) -> Validation:
    """`starting` is told each fold's number, from 0."""
    candidates, train = system.candidates(), lesson.train
    predicted = np.empty((len(candidates), len(train)))
    numbers = np.empty(len(train), int)
    for number, fold in enumerate(folds):
        starting(number)
        rows = np.setdiff1d(np.arange(len(train)), fold.fit)
        held = [train[row] for row in rows]
        predicted[:, rows] = system.try_each(lesson.in_fold(fold), candidates, held, bench)
        numbers[rows] = number
    scored = np.concatenate([fold.validate for fold in folds])
    truth = labels_of(lesson.task, train)[scored]
    values, losses = zip(
        *(_judge(lesson.task, truth, row[scored]) for row in predicted), strict=True
    )
    best = int(np.argmin(losses))
    tried = list(zip(candidates, values, strict=True))
    return Validation(candidates[best], values[best], losses[best], tried, predicted[best], numbers)


def _judge(task: Task, truth: NDArray[Any], predicted: Floats) -> tuple[float, float]:
    metric = TASK_METRICS[task][0]
    value = score(metric, truth, answers(task, predicted))
    if METRICS[metric].lower_is_better:
        return value, value
    # Many candidates make the same few mistakes; then the better probabilities win.
    brier = float(np.mean((predicted - (truth == MALE)) ** 2))
    return value, 1 - float(np.nan_to_num(value)) + 1e-6 * brier
