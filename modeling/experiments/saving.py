"""The job that refits runs on all labelled speakers and writes them as one model."""

import shutil
from importlib.metadata import version
from typing import Any

from django.utils import timezone

from curation.errors import UserError
from curation.jobs.running import Run
from modeling.experiments.working import cell_of, recipe_of, reopen
from modeling.models import SavedModel
from modeling.pipeline.bench import Bench
from modeling.pipeline.running import PREPARING
from modeling.pipeline.sides import everyone
from modeling.saved import card, folder
from modeling.saved.model import Model
from modeling.saved.refitting import refit


def model_job(run: Run, bench: Bench) -> dict[str, Any]:
    saved = SavedModel.objects.filter(job=run.job).first()
    if saved is None:
        raise UserError("This model was removed with the sample.")
    experiment = saved.experiment
    recipe, corpus = recipe_of(experiment), experiment.corpus
    about: dict[str, Any] = {
        "corpus": corpus.name,
        "synthetic": corpus.is_sample,
        "release": experiment.about["releases"][corpus.name],
        "recipe": experiment.recipe,
        "seed": experiment.seed,
        "voxledger": version("voxledger"),
        "saved": timezone.now().date().isoformat(),
    }
    parts: dict[str, Any] = {}
    runs = list(saved.runs.order_by("task"))
    share = (1 - PREPARING) / len(runs)
    corpora = reopen(experiment, recipe, bench)
    for number, each in enumerate(runs):
        bench.begin(f"Refitting {each.system}", PREPARING + number * share, share)
        cell = cell_of(recipe, each.task, each.system)
        arranged = everyone(cell.system.task, cell.protocol, recipe.seed, corpus.name, corpora)
        parts[each.task], facts = refit(cell.system, each.chosen, arranged, bench)
        table = experiment.tables[each.table]
        about[each.task] = facts | {
            "system": each.system,
            "chosen": each.chosen,
            "test": {"metrics": each.metrics, "intervals": each.intervals},
            "tested_on": table["counts"]["test"]["speakers"],
            "split": table["split"],
        }
    run.progress(0.99, "Writing the model", now=True)
    shutil.rmtree(saved.folder, ignore_errors=True)
    folder.write(Model(bench.rate, **parts), about, card.markdown(about), saved.folder)
    saved.about = about
    saved.save(update_fields=["about"])
    return {"url": saved.get_absolute_url(), "onward": True, "message": "The model is saved."}
