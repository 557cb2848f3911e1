"""The work that can follow an experiment, checked and queued. The caller announces or runs it."""

from collections.abc import Sequence
from pathlib import Path

from django.db import transaction

from curation.errors import UserError
from curation.jobs import queue
from curation.models import Corpus, Job
from modeling.models import Experiment, Run, SavedModel, Scoring


def start_flagging(experiment: Experiment) -> Job:
    title = f"Voices of {experiment.corpus.name} against their labels"
    params = {"experiment": experiment.pk}
    return queue.create("flags", title, params, experiment.job.username)


def start_saving(runs: Sequence[Run], username: str = "") -> SavedModel:
    """One model of an experiment's age run, its gender run, or one of each."""
    tasks, experiments = {run.task for run in runs}, {run.experiment for run in runs}
    if len(tasks) < len(runs) or len(experiments) != 1:
        raise UserError("A model takes an age run, a gender run, or both, of one experiment.")
    experiment = experiments.pop()
    if experiment.job.state != Job.State.DONE:
        raise UserError("The experiment has not finished.")
    title = f"Saving a model of experiment {experiment.pk}"
    with transaction.atomic():
        job = queue.create("model", title, {"back": experiment.get_absolute_url()}, username)
        saved = SavedModel.objects.create(experiment=experiment, job=job)
        saved.runs.set(runs)
    return saved


def start_scoring(model: SavedModel | Path, corpus: Corpus, username: str = "") -> Scoring:
    """`model` is one of this installation's, or any folder that holds one."""
    if not corpus.inventory.get("utterances"):
        raise UserError(f"{corpus.name} has no audio. Import its folder with `voxledger ingest`.")
    own = model if isinstance(model, SavedModel) else None
    folder = model.folder if isinstance(model, SavedModel) else model.absolute()
    with transaction.atomic():
        job = queue.create("scoring", f"Scoring {corpus.name}", {"folder": str(folder)}, username)
        name = str(own or folder.name)
        return Scoring.objects.create(corpus=corpus, model=own, model_name=name, job=job)
