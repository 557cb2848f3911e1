"""A result as the plain JSON that reports show. Its size does not grow with the test set."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from modeling import evaluation
from modeling.evaluation import TASK_METRICS, GroupError
from modeling.evaluation.records import MALE
from modeling.pipeline.running import Result
from modeling.pipeline.sides import Arrangement
from modeling.pipeline.validation import answers, labels_of
from modeling.pipeline.voices import Voice

BAND_YEARS = 5
POINTS = 1500
COUNTRIES = 12
WORST = 10


def number(value: float) -> float | None:
    return float(value) if math.isfinite(value) else None


def estimates(result: Result) -> dict[str, list[float | None]]:
    """Each metric's value, and the two ends of its interval."""
    lesson, test = result.arrangement.lesson, result.arrangement.test
    truth, said = labels_of(lesson.task, test), answers(lesson.task, result.predicted)
    persons = [voice.person for voice in test]
    return {
        metric: [*map(number, evaluation.estimate(metric, truth, said, persons, seed=lesson.seed))]
        for metric in TASK_METRICS[lesson.task]
    }


def setting(arranged: Arrangement) -> dict[str, Any]:
    """What all the systems of a table share."""
    lesson = arranged.lesson
    sides = {"extractor": lesson.pool, "train": lesson.train, "test": arranged.test}
    return {
        "split": arranged.split,
        "folds": len(arranged.folds),
        "counts": {
            side: {"speakers": len({voice.speaker for voice in voices}), "utterances": len(voices)}
            for side, voices in sides.items()
        },
        "left_out": [loss._asdict() for loss in arranged.left_out],
        "baselines": _baselines(lesson.train, arranged.test) if lesson.task == "age" else None,
    }


def _baselines(train: Sequence[Voice], test: Sequence[Voice]) -> dict[str, float]:
    ages, median = labels_of("age", test), float(np.median(labels_of("age", train)))
    return evaluation.guessing_baselines(ages)._asdict() | {
        "training_age": median,
        "training_mae": evaluation.score("mae", ages, np.full(len(ages), median)),
    }


def details(result: Result) -> dict[str, Any]:
    lesson, test, predicted = result.arrangement.lesson, result.arrangement.test, result.predicted
    task = lesson.task
    truth, said = labels_of(task, test), answers(task, predicted)
    countries = _groups(evaluation.errors_by_nationality(task, test, said))
    found: dict[str, Any] = {
        "facts": result.fitted.facts(),
        "tried": [[candidate, number(value)] for candidate, value in result.validation.tried],
        "by_age": _groups(evaluation.errors_by_age(task, test, said, years=BAND_YEARS)),
        "band_years": BAND_YEARS,
        "by_gender": _groups(evaluation.errors_by_gender(task, test, said)),
        "by_nationality": sorted(countries, key=lambda group: -group["speakers"])[:COUNTRIES],
        "worst": _worst(result),
    }
    if task == "gender":
        return found | {"confusion": evaluation.confusion_matrix(truth, said).tolist()}
    rows = np.random.default_rng(lesson.seed).permutation(len(test))[:POINTS]
    points = [[test[r].age, round(float(predicted[r]), 1), test[r].gender] for r in sorted(rows)]
    return found | {"points": points}


def _groups(errors: Mapping[Any, GroupError]) -> list[dict[str, Any]]:
    return [{"group": group, **error._asdict()} for group, error in errors.items()]


def _worst(result: Result) -> list[dict[str, Any]]:
    """The largest error of each of the speakers who have the largest."""
    task, test, predicted = result.cell.system.task, result.arrangement.test, result.predicted
    truth, said = labels_of(task, test), answers(task, predicted)
    errors = np.abs(predicted - (truth if task == "age" else truth == MALE))
    worst: dict[str, dict[str, Any]] = {}
    for row in np.argsort(-errors, kind="stable"):
        if len(worst) == WORST or said[row] == truth[row]:
            break
        corpus, speaker, clip = test[row].id.split("/", 2)
        worst.setdefault(
            test[row].speaker,
            {"utterance": test[row].row, "corpus": corpus, "speaker": speaker, "clip": clip}
            | {"truth": truth[row].item(), "said": said[row].item(), "error": float(errors[row])},
        )
    return list(worst.values())
