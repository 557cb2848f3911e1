"""Experiments and saved models, on the sample's synthetic voices."""

from pathlib import Path

from benchmarks.scene import Scene
from benchmarks.steps import pages
from benchmarks.visitor import attached

WITHIN = r"/(experiments|models|runs|predictions|scores|scorings)/"


def _runs(scene: Scene) -> tuple[int, list[int]]:
    """The latest experiment, and one of its runs for each task."""
    latest = max(each["id"] for each in scene.read("/experiments/")["results"])
    runs = scene.read(f"/runs/?experiment={latest}")["results"]
    return latest, list({run["task"]: run["id"] for run in runs}.values())


def _model(scene: Scene) -> int:
    return int(max(each["id"] for each in scene.read("/models/")["results"]))


def _clip(scene: Scene) -> Path:
    return min(scene.product.home.rglob("*.wav"))


def by_command(scene: Scene) -> None:
    model = scene.folder / "model"
    scene.noting("quick --save").command("experiment", "quick", "--release", "1", "--save", model)
    scene.command("predict", model, _clip(scene))
    scene.command("score", model)


def by_page(scene: Scene) -> None:
    with scene.job("experiment by page, from the cache"):
        scene.post(f"{scene.root}experiments/", recipe="quick", release="1")
    experiment, runs = _runs(scene)
    with scene.job("save a model by page"):
        scene.post(f"{scene.root}experiments/{experiment}/models/", run=runs)
    url = f"{scene.root}models/{_model(scene)}/"
    for _ in scene.repeats():
        scene.noting("predict", has_goal=False).submit(url, attached("audio", _clip(scene)))
    with scene.job("score by page"):
        scene.post(f"{url}score/", corpus=scene.size)


def by_api(scene: Scene) -> None:
    with scene.job("experiment by API, from the cache"):
        scene.api("/experiments/", corpus=scene.size, recipe="quick", release="1")
    with scene.job("save a model by API"):
        model = scene.api("/models/", runs=_runs(scene)[1])["id"]
    for _ in scene.repeats():
        scene.send("POST", f"/api/models/{model}/predict/", attached("audio", _clip(scene)))
    with scene.job("score by API"):
        scene.api("/scorings/", model=model, corpus=scene.size)


def audio(scene: Scene) -> None:
    clips = [each["id"] for each in scene.read(f"{scene.root}clips/")["results"]]
    pages.visit(scene, [f"/utterances/{pk}.wav" for pk in clips])
    pages.visit(scene, [f"/api/clips/{pk}/audio/" for pk in clips])


def reports(scene: Scene) -> None:
    pages.crawl(scene, [f"{scene.root}experiments/", f"{scene.root}models/"], WITHIN)
    runs = "&".join(f"run={run['id']}" for run in scene.read("/runs/")["results"])
    pages.visit(scene, [f"{scene.root}experiments/compare/?{runs}", "/plotly.min.js"])
