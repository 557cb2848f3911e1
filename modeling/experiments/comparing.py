"""Paired comparisons between runs, on the test utterances that they share."""

from collections.abc import Mapping
from typing import Any, cast

import numpy as np

from modeling.evaluation import TASK_METRICS, Task, compare
from modeling.models import Run
from modeling.pipeline.summary import number
from modeling.pipeline.validation import answers

Tested = Mapping[int, tuple[str, Any, float]]
"""The person, the true label and the predicted value, by utterance."""


def tested(run: Run) -> Tested:
    rows = run.predictions.filter(fold=None).values_list(
        "utterance", "person", f"true_{run.task}", "value"
    )
    return {row[0]: row[1:] for row in rows}


def paired(reference: Run, other: Tested, seed: int = 0) -> dict[str, Any] | None:
    """`other`'s MAE or F1 less the reference's. None if they share no utterance with one label."""
    task, first = cast("Task", reference.task), tested(reference)
    shared = sorted(key for key in first.keys() & other.keys() if first[key][1] == other[key][1])
    if not shared:
        return None
    persons, truth, own = map(np.array, zip(*(other[key] for key in shared), strict=True))
    theirs = np.array([first[key][2] for key in shared])
    found = compare(
        TASK_METRICS[task][0], truth, answers(task, own), answers(task, theirs), persons, seed=seed
    )
    difference, low, high = map(number, found.difference)
    return {
        "run": reference.pk,
        "utterances": len(shared),
        "difference": difference,
        "low": low,
        "high": high,
        "p": number(found.p_value),
    }
