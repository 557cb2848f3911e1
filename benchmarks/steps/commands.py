"""The commands that need no server and no state but the loaded corpus."""

from dataclasses import replace

from benchmarks.product import Product, new_database
from benchmarks.scene import Scene
from benchmarks.steps import pages


def light(scene: Scene) -> None:
    for name in ("status", "conflicts", "corpus", "crosscheck"):
        with scene.step(name):
            scene.command(name)
    code = pages.busiest(scene)
    scene.command("exclude", code)
    scene.noting("--undo").command("exclude", code, "--undo")


def rebuild(scene: Scene) -> None:
    scene.command("rebuild")


def backup(scene: Scene) -> None:
    scene.command("backup", file := scene.folder / "backup.zip")
    with new_database(scene.server) as url:
        empty = Product(scene.folder / "restored", {"DATABASE_URL": url})
        replace(scene, product=empty).command("restore", file)
