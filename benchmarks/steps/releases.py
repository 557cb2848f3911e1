"""Exporting, freezing again after the decisions, and comparing."""

import json

from benchmarks.scene import Scene
from benchmarks.steps import pages
from curation.releases.formats import ALWAYS, FORMATS


def exports(scene: Scene) -> None:
    """Each is the first export of its format. Croissant's finds the Parquet files written."""
    has = json.loads((scene.folder / "release" / "manifest.json").read_bytes())["has"]
    for name, each in FORMATS.items():
        if name != ALWAYS and not each.lack(has):
            with scene.step(name):
                options = ("--format", name, "--out", scene.folder / f"release-{name}")
                scene.noting(f"export {name}").command("release", "1", *options)
    scene.command("verify", scene.folder / "release")


def freezing(scene: Scene) -> None:
    with scene.job("freeze by page"):
        scene.post(f"{scene.root}releases/", version="2")
    pages.visit(scene, [f"{scene.root}changes/?old=1&new=2"])
    scene.command("compare", "1", "2")
    for api in ("", "/api"):
        scene.get(f"{api}{scene.root}releases/2/download/?format={ALWAYS}")


def freezing_by_api(scene: Scene) -> None:
    with scene.job("freeze by API"):
        scene.api(f"{scene.root}releases/", version="3")
