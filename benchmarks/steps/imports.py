"""More evidence for a corpus that is in use, brought in and taken out in each way."""

import csv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.generated import write_table
from benchmarks.scene import Scene
from benchmarks.steps import review
from benchmarks.visitor import attached, form


def _table(scene: Scene, name: str, every: int) -> Path:
    """A new table of people, with a nationality for one in `every` of the speakers' names."""
    with (scene.folder / "release" / "speakers.csv").open(encoding="utf-8") as file:
        names = [row["name"] for row in csv.DictReader(file)]
    path = scene.folder / f"{name}.csv"
    rows = [(each, "NO", name) for each in names[:: min(every, len(names) // 10)]]
    write_table(path, "name nationality description", rows)
    return path


def beside_an_annotator(scene: Scene) -> None:
    """Each answer is undone at once, so that the queue lasts. The goal is for a quiet server."""
    table, waiting = _table(scene, "second", 4), scene.noting("during an import", has_goal=False)
    with ThreadPoolExecutor(1) as pool:
        second = scene.noting("a quarter of the speakers, beside an annotator")
        importing = pool.submit(second.command, "ingest", table)
        while not importing.done():
            undo = next(review.answers(waiting))
            waiting.get(waiting.send("POST", undo, form()).location)
        importing.result()
    # Of any request, since handing out and undoing wait for the same lock as a decision.
    own = [s for s in scene.results.at(scene.size, scene.database) if s.name.endswith(waiting.note)]
    longest = max(value for each in own for value in each.values)
    scene.series("an annotator's longest wait while an import runs", "ms").add(longest)


def by_command(scene: Scene) -> None:
    table = _table(scene, "by-command", 100)
    [made] = scene.noting("a small table").command("ingest", table)
    scene.command("imports")
    for option in ("--withdraw", "--restore"):
        scene.noting(option).command("imports", option, str(made["id"]))


def _latest(scene: Scene) -> str:
    return f"/imports/{scene.read('/imports/?limit=1')['results'][0]['id']}/"


def by_page(scene: Scene) -> None:
    preview = scene.submit("/uploads/", attached("files", _table(scene, "by-page", 100))).location
    scene.noting("update").post(preview, update="")
    with scene.job("import an upload by page"):
        scene.post(preview, **{"import": ""})
    for action in ("withdraw", "restore"):
        with scene.job(f"{action} an import by page"):
            scene.post(_latest(scene), **{action: ""})
    with scene.job("import from the server by page"):
        table = _table(scene, "on-server-by-page", 100)
        scene.post("/imports/server/", path=table)


def by_api(scene: Scene) -> None:
    table = _table(scene, "by-api", 100)
    dropped, url = (
        f"/uploads/{scene.send('POST', '/api/uploads/', attached('files', table)).json['token']}/"
        for _ in range(2)
    )
    scene.api(dropped, "DELETE")
    scene.get(f"/api{url}")
    chosen = {table.name: {"source": "another-register"}}
    scene.api(f"{url}preview/", files=chosen)
    with scene.job("import an upload by API"):
        scene.api(f"{url}import/", files=chosen)
    for action in ("withdraw", "restore"):
        with scene.job(f"{action} an import by API"):
            scene.api(f"{_latest(scene)}{action}/")
    with scene.job("import from the server by API"):
        table = _table(scene, "on-server-by-api", 100)
        scene.api("/imports/server/", path=str(table))


def years(scene: Scene) -> None:
    """Each relabels the whole corpus, as `rebuild` does."""
    scene.noting("--years").command("corpus", scene.size, "--years", "2004", "2019")
    with scene.job("set the years by page"):
        scene.post(f"{scene.root}years/", first=2005, last=2019)
    with scene.job("set the years by API"):
        scene.api(f"{scene.root}years/", first=2005, last=2018)


def the_sample(scene: Scene) -> None:
    with scene.job("remove the sample by page"):
        scene.post("/imports/sample/", remove="")
    with scene.job("load the sample by API"):
        scene.api("/imports/sample/")
    with scene.job("remove the sample by API"):
        scene.api("/imports/sample/", "DELETE")
