"""The protocol and the metrics, as pure seeded functions.

utterances = draw_split(utterances)  # unless a named split gave them sides
extractor.fit(...)  # on fittable(utterances)
train, test, folds, left_out = plan(utterances, ProtocolSettings(task="age"))
estimate("mae", [u.age for u in test], predicted, [u.person for u in test])
"""

from modeling.evaluation.baselines import Baselines, guessing_baselines
from modeling.evaluation.bootstrap import Comparison, Estimate, compare, estimate
from modeling.evaluation.breakdowns import (
    GroupError,
    confusion_matrix,
    errors_by_age,
    errors_by_gender,
    errors_by_nationality,
)
from modeling.evaluation.metrics import METRICS, TASK_METRICS, score
from modeling.evaluation.protocol import Fold, LeftOut, Plan, ProtocolSettings, plan
from modeling.evaluation.records import Task, Utterance
from modeling.evaluation.splits import draw_folds, draw_split, fittable

__all__ = [
    "METRICS",
    "TASK_METRICS",
    "Baselines",
    "Comparison",
    "Estimate",
    "Fold",
    "GroupError",
    "LeftOut",
    "Plan",
    "ProtocolSettings",
    "Task",
    "Utterance",
    "compare",
    "confusion_matrix",
    "draw_folds",
    "draw_split",
    "errors_by_age",
    "errors_by_gender",
    "errors_by_nationality",
    "estimate",
    "fittable",
    "guessing_baselines",
    "plan",
    "score",
]
