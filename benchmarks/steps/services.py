"""Fetching from the stand-ins at full speed. The real services' limits would decide the time."""

import csv
import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

from benchmarks.scene import Scene
from benchmarks.visitor import form

SCALE = 0.04
"""Of a generated corpus: 300 speakers."""


@contextmanager
def stand_ins(corpus: Path) -> Iterator[dict[str, str]]:
    """The variables that point the product at them. The first speaker has a namesake."""
    # By name, since the tests have no type annotations.
    fakes, made = (import_module(f"tests.standins{name}") for name in ("", ".generated"))
    with (corpus / "speakers.csv").open(encoding="utf-8") as file:
        names = [row["name"] for row in csv.DictReader(file)]
    listed = json.loads((corpus / "appearances.json").read_bytes())
    videos = made.videos([video for own in listed.values() for video in own], 0)
    alike = {"title": "", "google": "", "occupations": ("actor",), "sitelinks": 20}
    namesakes = [fakes.Human(names[0], born=born, **alike) for born in ("1960-01-02", "1980-03-04")]
    with fakes.StandIns(fakes.World(made.people(names[1:], [], 0) + namesakes, videos)) as running:
        yield running.environment()


def fetching(scene: Scene) -> None:
    scene.command("fetch")
    scene.noting("--check").command("fetch", "--check")
    with scene.job("fetch from Wikidata again by page"):
        scene.post(f"{scene.root}fetch/", service="wikidata")
    with scene.job("fetch from Wikidata again by API"):
        scene.api(f"{scene.root}fetches/", sources=["wikidata"])


def settings(scene: Scene) -> None:
    for _ in scene.repeats():
        scene.post(f"{scene.root}sources/wikidata/", per_minute=100_000)
        scene.api("/sources/wikidata/", "PUT", per_minute=100_000)
    with scene.job("check a service by API"):
        scene.api("/sources/wikidata/check/")


def looking_up(scene: Scene) -> None:
    pk = scene.read("/conflicts/?kind=identity")["results"][0]["id"]
    with scene.job("look up by page"):
        scene.post(f"{scene.root}conflicts/{pk}/lookup/")
    with scene.job("look up by API"):
        scene.api(f"/conflicts/{pk}/lookup/")


def cancelling(scene: Scene) -> None:
    """Last, since the job is left cancelled."""
    url = f"/jobs/{scene.api(f'{scene.root}fetches/', sources=['google'])['jobs'][0]['id']}/"
    for prefix in ("", "/api"):
        for action in ("cancel", "retry"):
            while action == "retry" and not scene.read(url)["finished_at"]:
                time.sleep(0.05)
            scene.send("POST", f"{prefix}{url}{action}/", form())
    scene.api(f"{url}cancel/")
