"""Finds again what an experiment worked with."""

from pathlib import Path

from curation.errors import UserError
from curation.models import Release
from modeling.experiments.holdings import holdings
from modeling.models import Experiment
from modeling.pipeline import running
from modeling.pipeline.bench import Bench
from modeling.pipeline.voices import Holdings
from modeling.recipes.fields import Origin
from modeling.recipes.parsing import parse
from modeling.recipes.schema import Cell, Recipe


def recipe_of(experiment: Experiment) -> Recipe:
    params = experiment.job.params
    return parse(experiment.text, Origin(Path(params["folder"]), params["confined"]))


def reopen(experiment: Experiment, recipe: Recipe, bench: Bench) -> dict[str, Holdings]:
    """A finished experiment's corpora, as its systems had them."""
    own = experiment.corpus.name
    versions = sorted(experiment.about["releases"].items(), key=lambda each: (each[0] != own, each))
    releases = [Release.objects.get(corpus__name=name, version=v) for name, v in versions]
    return running.prepare(recipe, holdings(releases), bench).corpora


def cell_of(recipe: Recipe, task: str, system: str) -> Cell:
    for cell in recipe.cells():
        if (cell.system.task, cell.name) == (task, system):
            return cell
    raise UserError(f"The recipe no longer has a system {system}. Run the experiment again.")
