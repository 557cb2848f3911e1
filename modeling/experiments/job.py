"""An experiment's job. After a kill it keeps its releases and finished runs, and goes on."""

import platform
import time
from collections import Counter
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any

from django.utils import timezone

from curation.errors import UserError
from curation.jobs import queue
from curation.jobs.running import Run
from curation.models import Corpus, Release
from curation.releases.freeze import freeze
from modeling.experiments import sample
from modeling.experiments.following import start_flagging
from modeling.experiments.holdings import holdings
from modeling.experiments.recording import record
from modeling.experiments.starting import other_corpus
from modeling.experiments.working import recipe_of
from modeling.models import Experiment
from modeling.pipeline import running
from modeling.pipeline.bench import Bench
from modeling.pipeline.voices import Holdings
from modeling.recipes.schema import Recipe

LIBRARIES = ("voxledger", "numpy", "scipy", "scikit-learn", "numba", "av", "soxr")
NEURAL_LIBRARIES = ("torch", "transformers")


def experiment_job(run: Run, bench: Bench) -> dict[str, Any]:
    began = time.monotonic()
    experiment = Experiment.objects.filter(job=run.job).first()
    if experiment is None:
        raise UserError("This experiment was removed with the sample.")
    recipe = recipe_of(experiment)

    def show_losses(title: str, losses: list[float]) -> None:
        experiment.curve = {"title": title, "losses": losses}
        experiment.save(update_fields=["curve"])

    run.progress(0, "Freezing the labels", now=True)
    corpora = holdings(_releases(experiment, recipe))
    if experiment.corpus.is_sample:
        sample.write_voices(run.part("Making the synthetic voices", 0, 0))
    bench.watch_losses = show_losses
    _try_all(experiment, recipe, corpora, bench)
    experiment.about |= {
        "seconds": round(time.monotonic() - began, 1),
        "timings": [[name, round(seconds, 1)] for name, seconds in bench.timings.items()],
        "shards_by_other_workers": bench.helped,
    }
    experiment.save(update_fields=["about", "tables"])
    result = {
        "url": experiment.get_absolute_url(),
        "onward": True,
        "message": "The report is ready.",
    }
    if not recipe.flag_clips:
        return result
    # A job of its own, so that the report does not wait for it. A command runs it itself.
    flagging = start_flagging(experiment)
    if run.job.username:
        queue.announce(flagging)
    return result | {"flagging": flagging.pk}


def _try_all(
    experiment: Experiment, recipe: Recipe, corpora: dict[str, Holdings], bench: Bench
) -> None:
    corpora, unusable = running.prepare(recipe, corpora, bench)
    libraries = [*LIBRARIES, *filter(find_spec, NEURAL_LIBRARIES)]
    experiment.unusable = sorted(unusable.items())
    experiment.tables = experiment.tables or [
        {"title": table.title, "task": table.task, "across": table.across}
        for table in recipe.tables
    ]
    experiment.about |= {
        "description": recipe.description,
        "notes": sorted({note for each in recipe.used_embeddings() for note in each.notes()}),
        "unusable": dict(Counter(reason.partition(":")[0] for reason in unusable.values())),
        "versions": {"python": platform.python_version()} | {n: version(n) for n in libraries},
    }
    experiment.save()

    done = set(experiment.runs.values_list("task", "system"))
    cells = [cell for cell in recipe.cells() if (cell.system.task, cell.name) not in done]
    for cell, result in running.run(cells, recipe.seed, experiment.corpus.name, corpora, bench):
        if isinstance(result, UserError):
            experiment.tables[cell.table]["skipped"] = str(result)
        else:
            with bench.stage("intervals and report"):
                record(experiment, result)
    if not experiment.runs.exists():
        raise UserError(experiment.tables[0]["skipped"])


def _releases(experiment: Experiment, recipe: Recipe) -> list[Release]:
    own = experiment.corpus
    versions = experiment.about.setdefault("releases", {})
    if experiment.release:
        versions[own.name] = experiment.release.version
    others = [other_corpus(own, name) for name in recipe.other_corpora() if name != own.name]
    releases = []
    for corpus in [own, *others]:
        releases.append(_release(corpus, versions.get(corpus.name), experiment))
        versions[corpus.name] = releases[-1].version
        experiment.release = releases[0]
        experiment.save(update_fields=["release", "about"])
    return releases


def _release(corpus: Corpus, name: str | None, experiment: Experiment) -> Release:
    if name:
        return corpus.releases.get(version=name)
    name = f"experiment-{experiment.pk}"
    if corpus.releases.filter(version=name).exists():
        name += f"-{timezone.now():%Y%m%d-%H%M%S}"
    return freeze(corpus, name, "default", provisional=True)
