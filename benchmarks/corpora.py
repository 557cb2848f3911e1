"""The order of the steps on each corpus. Each leaves the state in which the next is timed."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from benchmarks.generated import write_corpus
from benchmarks.product import DATA
from benchmarks.run import Run, Step, take
from benchmarks.steps import api, commands, imports, models, pages, releases, review, services, team

SIZES = {"sample": 0, "voxceleb": 0, "generated-1x": 1, "generated-10x": 10}
_FEWER = {"sample": 5, "generated-1x": 3}
"""Samples of each request, at the sizes that have no goal of their own."""

_COMMANDS: dict[str, list[Step]] = {
    "rebuild": [commands.rebuild],
    "commands": [commands.light],
    "exports": [releases.exports],
    "backup": [commands.backup],
}
_SERVED: dict[str, list[Step]] = {
    "review": [
        *(review.decisions, review.api_decisions, review.reopening, review.corrections),
        *(review.audits, review.second_opinions),
    ],
    "bulk": [review.bulk],
    "imports": [imports.beside_an_annotator, imports.by_command, imports.by_page, imports.by_api],
    "releases": [releases.freezing],
    "team": [team.by_page, team.by_api],
    "models": [models.by_command, models.by_page, models.by_api, models.audio, models.reports],
    "pages": [pages.everything],
    "api": [api.everything],
    "jobs": [releases.freezing_by_api, imports.years, imports.the_sample],
}
_SAMPLE_ONLY = ("team", "models", "jobs")
"""They need audio, do not depend on size, or start work that another part times at every size."""
PARTS = [*_COMMANDS, *_SERVED]


def _generated(run: Run, scale: float) -> Path:
    if not (folder := run.folder / f"corpus-{scale}").exists():
        write_corpus(folder, scale)
    return folder


def time_corpus(run: Run, size: str, server: str, parts: Collection[str]) -> None:
    def chosen(table: dict[str, list[Step]]) -> list[Step]:
        names = [n for n in table if n in parts and (size == "sample" or n not in _SAMPLE_ONLY)]
        return [step for name in names for step in table[name]]

    with run.part(size, server), run.scene(size, server) as scene:
        scene = replace(scene, samples=min(run.samples, _FEWER.get(size, run.samples)))
        if size == "sample":
            scene.command("sample")
        elif size == "voxceleb":
            scene.command("ingest", DATA / "voxceleb", DATA / "people")
        else:
            scene.command("ingest", _generated(run, SIZES[size]), "--corpus", size)
        scene.command("release", "1", "--out", scene.folder / "release")
        take(scene, chosen(_COMMANDS))
        if served := chosen(_SERVED):
            with scene.serving() as curator:
                take(curator, served)


def time_fetching(run: Run, server: str) -> None:
    corpus = _generated(run, services.SCALE)
    with (
        run.part("fetched", server),
        services.stand_ins(corpus) as environment,
        run.scene("fetched", server, environment) as scene,
    ):
        lists = (corpus / "speakers.csv", corpus / "appearances.json")
        scene.product.run("ingest", *lists, "--corpus", scene.size)
        steps = (services.fetching, services.looking_up, services.settings, services.cancelling)
        with scene.serving() as curator:
            take(curator, steps)
