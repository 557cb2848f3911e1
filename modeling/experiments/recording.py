"""Stores a system's result, with every figure that its report will show."""

from typing import Any

from django.db import transaction

from curation.db import insert
from modeling.experiments.comparing import paired
from modeling.models import Experiment, Prediction, Run
from modeling.pipeline import summary
from modeling.pipeline.running import Result


def record(experiment: Experiment, result: Result) -> Run:
    cell, arranged, validation = result.cell, result.arrangement, result.validation
    estimates = summary.estimates(result)
    run = Run(
        experiment=experiment,
        task=cell.system.task,
        system=cell.name,
        table=cell.table,
        embedding=cell.embedding,
        compensation=cell.system.compensation,
        predictor=cell.system.predictor,
        metrics={name: found[0] for name, found in estimates.items()},
        intervals={name: found[1:] for name, found in estimates.items()},
        chosen=validation.chosen,
        validation=summary.number(validation.value),
        loss=validation.loss,
        details=summary.details(result),
        seconds=result.seconds,
    )
    tested = zip(arranged.test, result.predicted.tolist(), strict=True)
    answers: list[tuple[Any, ...]] = [(voice, value, None) for voice, value in tested]
    answers += zip(
        arranged.lesson.train,
        validation.out_of_fold.tolist(),
        (validation.folds + 1).tolist(),
        strict=True,
    )
    if first := experiment.runs.filter(table=cell.table).defer("details").order_by("pk").first():
        own = {v.row: (v.person, v.label(cell.system.task), x) for v, x, f in answers if f is None}
        run.versus = paired(first, own, experiment.seed)
    table = experiment.tables[cell.table]
    table.pop("skipped", None)
    table |= summary.setting(arranged)
    with transaction.atomic():
        run.save()
        rows = [(run.pk, v.row, v.person, f, v.age, v.gender or "", x) for v, x, f in answers]
        insert(Prediction, "run utterance person fold true_age true_gender value", rows)
        experiment.save(update_fields=["tables"])
    return run
