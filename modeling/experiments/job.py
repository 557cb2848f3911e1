"""An experiment's job. After a kill it keeps its releases and finished runs, and goes on."""

import platform
import time
from collections import Counter
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.utils import timezone

from curation.errors import UserError
from curation.jobs.running import Run
from curation.models import Corpus, Release
from curation.releases.freeze import freeze
from modeling.experiments import sample
from modeling.experiments.holdings import holdings
from modeling.experiments.recording import record
from modeling.experiments.sharing import Sharing, cache_folder
from modeling.experiments.starting import other_corpus
from modeling.models import Experiment
from modeling.pipeline import running
from modeling.pipeline.bench import Bench
from modeling.pipeline.voices import Holdings
from modeling.recipes.fields import Origin
from modeling.recipes.parsing import parse
from modeling.recipes.schema import Recipe

LIBRARIES = ("voxledger", "numpy", "scipy", "scikit-learn", "numba", "av", "soxr")


def experiment_job(run: Run) -> dict[str, Any]:
    began = time.monotonic()
    experiment = Experiment.objects.filter(job=run.job).first()
    if experiment is None:
        raise UserError("This experiment was removed with the sample.")
    recipe = parse(experiment.text, Origin(Path(run.params["folder"]), run.params["confined"]))

    def watch(done: float, title: str, detail: str) -> None:
        run.job.rate = detail
        run.progress(done, title)

    with Sharing(run.job) as sharing:
        run.progress(0, "Freezing the labels", now=True)
        corpora = holdings(_releases(experiment, recipe))
        if experiment.corpus.is_sample:
            sample.write_voices(run.part("Making the synthetic voices", 0, 0))
        bench = Bench(cache_folder(), watch, sharing)
        _try_all(experiment, recipe, corpora, bench)
    experiment.about |= {
        "seconds": round(time.monotonic() - began, 1),
        "timings": [[name, round(seconds, 1)] for name, seconds in bench.timings.items()],
        "shards_by_other_workers": sharing.helped,
    }
    experiment.save(update_fields=["about", "tables"])
    return {"url": experiment.get_absolute_url(), "onward": True, "message": "The report is ready."}


def _try_all(
    experiment: Experiment, recipe: Recipe, corpora: dict[str, Holdings], bench: Bench
) -> None:
    corpora, unusable = running.prepare(recipe, corpora, bench)
    experiment.unusable = sorted(unusable.items())
    experiment.tables = experiment.tables or [
        {"title": table.title, "task": table.task, "across": table.across}
        for table in recipe.tables
    ]
    experiment.about |= {
        "description": recipe.description,
        "unusable": dict(Counter(reason.partition(":")[0] for reason in unusable.values())),
        "versions": {"python": platform.python_version()} | {n: version(n) for n in LIBRARIES},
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
    return freeze(corpus, name, "default")
