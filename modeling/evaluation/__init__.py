"""The protocol and the metrics, as pure seeded functions.

1. Give each Utterance its side from a named split, or call `draw_split`. To test on another
   corpus, put one corpus on each side.
2. Fit whatever needs no labels on `fittable(utterances)`.
3. `plan` picks each task's training set, folds and test set.
4. Score with `estimate`, `compare`, `guessing_baselines` and the `errors_by_` functions.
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
