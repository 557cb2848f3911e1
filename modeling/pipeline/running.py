"""Runs a recipe: prepares the audio once, then validates, fits and tests each system in turn."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from scipy.cluster.hierarchy import DisjointSet

from curation.errors import UserError
from modeling.embeddings.types import Floats
from modeling.pipeline.bench import Bench
from modeling.pipeline.listening import useful_rate
from modeling.pipeline.sides import Arrangement, arrange
from modeling.pipeline.systems import Fitted
from modeling.pipeline.validation import Validation, cross_validate
from modeling.pipeline.voices import Holdings
from modeling.recipes.schema import Cell, Recipe

PREPARING = 0.3
"""Its share of the progress bar."""


class Result(NamedTuple):
    cell: Cell
    arrangement: Arrangement
    validation: Validation
    fitted: Fitted
    predicted: Floats
    """For `arrangement.test`."""
    seconds: float


class Prepared(NamedTuple):
    corpora: dict[str, Holdings]
    unusable: dict[str, str]
    """Reasons by utterance id. A clip that one system cannot use is used by none."""


def prepare(recipe: Recipe, corpora: Mapping[str, Holdings], bench: Bench) -> Prepared:
    bench.begin("Listening", 0)
    heard = [[v.clip for v in each.voices if v.clip.path] for each in corpora.values()]
    bench.rate = min(map(useful_rate, heard))
    voices = [voice for each in corpora.values() for voice in each.voices]
    embeddings = recipe.used_embeddings()
    share = PREPARING / len(embeddings)
    unusable: dict[str, str] = {}
    for number, embedding in enumerate(embeddings):
        bench.begin("Listening", number * share, share)
        unusable = embedding.prepare(voices, bench) | unusable
    kept = {}
    for name, each in corpora.items():
        kept[name] = each._replace(voices=[v for v in each.voices if v.id not in unusable])
        if not kept[name].voices:
            reasons = Counter(unusable[voice.id] for voice in each.voices).most_common(3)
            why = "; ".join(f"{reason}: {count:,}" for reason, count in reasons)
            raise UserError(f"No clip of {name} can be used ({why or 'its release has none'}).")
    return Prepared(_one_person_for_one_recording(kept, bench), unusable)


def run(
    cells: Sequence[Cell], seed: int, own: str, corpora: Mapping[str, Holdings], bench: Bench
) -> Iterator[tuple[Cell, Result | UserError]]:
    """Each system's result, or why its table's protocol cannot be met on these corpora."""
    share = (1 - PREPARING) / max(1, len(cells))
    last: tuple[object, Arrangement | UserError] | None = None
    for number, cell in enumerate(cells):
        task = cell.system.task
        if last is None or last[0] != (task, cell.protocol):
            try:
                last = (task, cell.protocol), arrange(task, cell.protocol, seed, own, corpora)
            except UserError as error:
                last = (task, cell.protocol), error
        if isinstance(arranged := last[1], UserError):
            yield cell, arranged
        else:
            yield cell, _result(cell, arranged, bench, PREPARING + number * share, share)


def _result(cell: Cell, arranged: Arrangement, bench: Bench, start: float, share: float) -> Result:
    began, count = time.monotonic(), len(arranged.folds)

    def starting(fold: int) -> None:
        step = f"fold {fold + 1}" if fold < count else "all training speakers"
        bench.begin(cell.name, start + share * fold / (count + 1), step=step)

    try:
        validation = cross_validate(cell.system, arranged.lesson, arranged.folds, bench, starting)
        starting(count)
        fitted = cell.system.fit(arranged.lesson, validation.chosen, bench)
        predicted = fitted.predict(arranged.test, bench)
    except ValueError as error:
        raise UserError(f"{cell.name} cannot be fitted on these speakers. {error}") from error
    return Result(cell, arranged, validation, fitted, predicted, time.monotonic() - began)


def _one_person_for_one_recording(
    corpora: dict[str, Holdings], bench: Bench
) -> dict[str, Holdings]:
    """No release knows that a clip was filed under two ids, or cut from another corpus."""
    first: dict[str, str] = {}
    same = DisjointSet(voice.person for each in corpora.values() for voice in each.voices)
    for each in corpora.values():
        heard = [voice for voice in each.voices if bench.has_heard(voice)]
        for key, voice in zip(bench.keys(heard), heard, strict=True):
            same.merge(first.setdefault(key, voice.person), voice.person)
    if same.n_subsets == len(same):
        return corpora
    return {
        name: each._replace(voices=[replace(v, person=same[v.person]) for v in each.voices])
        for name, each in corpora.items()
    }
