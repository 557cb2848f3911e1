"""An annotator's and a curator's work on conflicts, through the pages and through the API."""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from benchmarks.product import ProductError
from benchmarks.scene import Scene
from benchmarks.steps import pages
from benchmarks.visitor import form

WITH_NEXT = "a decision and the next conflict"
"""Two requests added up, for comparison with tools that do not preload."""
_BULK_ROUNDS = {"generated-1x": 4, "generated-10x": 12}
_CITED = {"subject": "birth_year", "value": 1970, "citation": "A yearbook"}


def _choice(option: str) -> dict[str, str]:
    return {"option": option} if option else {"action": "cannot_tell"}


def answers(scene: Scene, query: str = "") -> Iterator[str]:
    """As the review screen does it: preload the next conflict, and answer. Yields how to undo."""
    url = scene.get(f"{scene.root}conflicts/next/{query}").location
    while re.search(r"/\d+/", url):
        page = scene.get(url)
        ahead = scene.get(f"{urlsplit(url).path}preload/{query}")
        ready = dict(re.findall(r'data-(version|url)="([^"]*)"', ahead.text)[:2])
        said = form(version=page.field("version"), **_choice(page.field("option")))
        saved = scene.send("POST", url, said, {"X-Preloaded": ready.get("version", "-")})
        if not scene.note:
            scene.series(WITH_NEXT, "ms").add(saved.milliseconds + ahead.milliseconds)
        url = saved.location or ready["url"]
        yield (scene.get(url) if saved.location else saved).find(r'action="([^"]*/undo/)')


def decisions(scene: Scene) -> None:
    """They are undone, since a real queue is too short for all the steps."""
    given = [undo for _, undo in zip(range(scene.samples), answers(scene), strict=False)]
    for undo in reversed(given):
        url = scene.post(undo).location
        scene.get(f"{url}next/")
        scene.noting("a note").post(url, version=0, action="note", note="Looked at it.")


def api_decisions(scene: Scene) -> None:
    after: dict[str, int] = {}
    for _ in scene.repeats(kinds=4):
        conflict = scene.api(f"{scene.root}queue/next/", **after)
        url, after = f"/conflicts/{conflict['id']}/", {"after": conflict["id"]}
        said = _choice(next((each["value"] for each in conflict["options"]), ""))
        saved = scene.api(f"{url}decide/", version=conflict["version"], **said)
        scene.api(f"/decisions/{saved['id']}/undo/")
        scene.api(f"{url}note/", note="Looked at it.")


def reopening(scene: Scene) -> None:
    pk = scene.api(f"{scene.root}queue/next/")["id"]
    url = f"/conflicts/{pk}/"

    def answered() -> int:
        scene.api(f"{url}decide/", version=scene.read(url)["version"], action="cannot_tell")
        return int(scene.read(url)["version"])

    for _ in scene.repeats(scene.half, kinds=4):
        scene.post(f"{scene.root}conflicts/{pk}/reopen/", version=answered())
        scene.api(f"{url}reopen/", version=answered())


def corrections(scene: Scene) -> None:
    speakers = scene.read(f"/speakers/?corpus={scene.size}&has=birth_year&limit={scene.half}")
    for speaker in speakers["results"]:
        page, url = f"{scene.root}speakers/{speaker['speaker_id']}/", f"/speakers/{speaker['id']}/"
        scene.post(page, version=scene.get(page).field("version"), **_CITED)
        version = scene.get(f"/api{url}").json["version"]
        scene.api(f"{url}corrections/", "POST", version=version, **_CITED | {"value": 1971})
        scene.send("POST", f"{page}exclusion/", form(reason="Asked to be left out"))
        scene.post(f"{page}exclusion/", undo="")
        scene.api(f"{url}exclusion/")
        scene.api(f"{url}exclusion/", "DELETE")


def audits(scene: Scene) -> None:
    for field in ("gender", "birth_year", "age"):
        scene.post(f"{scene.root}audits/", field=field, size=scene.samples)
        scene.api(f"{scene.root}audits/", field=field, size=scene.samples)
    for _ in zip(range(scene.half), answers(scene.noting("audit"), "?kind=audit"), strict=False):
        pass


def second_opinions(scene: Scene) -> None:
    second = scene.invite("second").noting("second opinion")
    scene.post(f"{scene.root}quality/", second_opinion="on", guidelines="Cite a source.")
    try:
        first = answers(scene.noting("first opinion"))
        given = len(list(zip(range(scene.half), first, strict=False)))
        seconded = zip(range(given), answers(second, "?awaiting=second_opinion"), strict=False)
        if not list(seconded):
            raise ProductError("No conflict awaited a second opinion.")
    finally:
        scene.api(scene.root, "PATCH", second_opinion=False)


def bulk(scene: Scene) -> None:
    """In a generated corpus each takes the conflicts of 1,000 speakers, and half of them stand."""
    whole = scene.noting("the queue before bulk decisions")
    pages.crawl(whole, [f"{scene.root}conflicts/"], within="/conflicts/$")
    work, generated = scene.noting("", has_goal=False), scene.size in _BULK_ROUNDS
    for number in range(_BULK_ROUNDS.get(scene.size, 2)):
        query = f"?answer=cannot_tell&q={f'g{number + 1:03d}' * generated}"
        undone = not generated or number % 4 < 2
        if number % 2:
            url = f"{scene.root}queue/bulk/{query}"
            saved = work.api(url, answer="cannot_tell", token=scene.get(f"/api{url}").json["token"])
            if undone:
                work.api(f"/batches/{saved['batch']}/undo/")
        else:
            url = f"{scene.root}conflicts/bulk/{query}"
            queue = work.post(url, token=scene.get(url).field("token"))
            if undone:
                work.post(queue.find(r'action="([^"]*/batches/[^"]*/undo/)'))
