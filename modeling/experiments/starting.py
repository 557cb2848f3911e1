"""Checks a request for an experiment and queues its job."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import transaction

from curation.errors import UserError
from curation.jobs import queue
from curation.models import Corpus
from modeling.models import Experiment
from modeling.recipes.texts import built_in, read_file

CUSTOM = "custom"
INPUTS = "inputs"
"""The only folder, under the data folder, whose files a recipe from the web may name."""


def start_from_web(
    corpus: Corpus, *, recipe: str = "", text: str = "", release: str = "", username: str
) -> Experiment:
    """`recipe` names a built-in one, unless `text` is given."""
    if not text and recipe not in built_in():
        raise UserError(f"Give a recipe's text, or name one of {', '.join(built_in())}.")
    name, text = (CUSTOM, text) if text else (recipe, built_in()[recipe].text)
    origin = {"folder": str(settings.HOME / INPUTS), "confined": True}
    experiment = _create(corpus, name, text, origin, release, username)
    queue.announce(experiment.job)
    return experiment


def start_from_command(corpus: Corpus, recipe: str, release: str = "") -> Experiment:
    """`recipe` is a built-in one's name or a file. The caller runs the job."""
    if recipe in built_in():
        name, text, folder = recipe, built_in()[recipe].text, Path.cwd()
    else:
        path = Path(recipe).absolute()
        name, text, folder = path.name, read_file(Path(recipe)), path.parent
    return _create(corpus, name, text, {"folder": str(folder), "confined": False}, release, "")


def other_corpus(own: Corpus, name: str) -> Corpus:
    corpus = Corpus.in_use().filter(name=name).first()
    if corpus is None:
        raise UserError(f"The recipe names the corpus {name[:80]!r}, and there is none.")
    if corpus.is_sample != own.is_sample:
        raise UserError("The sample's synthetic voices cannot be mixed with a real corpus.")
    return corpus


def _create(
    corpus: Corpus, name: str, text: str, origin: dict[str, Any], version: str, username: str
) -> Experiment:
    # Imported here, since a recipe is checked against the numerical code.
    from modeling.recipes.fields import Origin
    from modeling.recipes.parsing import parse

    recipe = parse(text, Origin(Path(origin["folder"]), origin["confined"]))
    for each in [corpus, *(other_corpus(corpus, other) for other in recipe.other_corpora())]:
        if not each.inventory.get("utterances"):
            raise UserError(f"{each.name} has no audio. Import its folder with `voxledger ingest`.")
    release = corpus.releases.filter(version=version).first() if version else None
    if version and release is None:
        raise UserError(f"{corpus.name} has no release {version[:80]!r}.")
    with transaction.atomic():
        job = queue.create("experiment", f"Experiment {name} on {corpus.name}", origin, username)
        return Experiment.objects.create(
            corpus=corpus,
            release=release,
            job=job,
            recipe=name,
            title=recipe.title,
            text=text,
            seed=recipe.seed,
        )
