"""Reads whatever the API's schema offers: lists by their cursors, each filter, and details."""

import random
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode, urlsplit

from benchmarks.scene import Scene
from benchmarks.steps import pages

_ELSEWHERE = re.compile(r"/(schema|bulk|download|uploads|audio)/")
"""Other steps time these, in the state that they need."""
_TEXTS = {"q": ["an", "ma ri", "zzzz"], "nationality": ["NO", "TV"]}


def _follow(scene: Scene, first: str) -> list[Any]:
    rows, url = [], first
    for _ in scene.repeats():
        body = scene.get(url).json
        rows += body.get("results", [])
        onward = urlsplit(body.get("next") or first)
        url = f"{onward.path}?{onward.query}"
    return rows


def _filters(parameters: list[Any], speaker: str) -> Iterator[list[str]]:
    texts = _TEXTS | {"speaker_id": [speaker]}
    for each in parameters:
        if values := each["schema"].get("enum") or texts.get(each["name"]):
            yield [urlencode({each["name"]: value}) for value in values]


def read_all(scene: Scene, within: str = "") -> None:
    scene.get("/api/")
    scene.get("/api/docs/")
    paths = scene.get("/api/schema/?format=json").json["paths"]
    speaker = pages.busiest(scene)
    listed: dict[str, list[Any]] = {}
    # In this order a list comes before its details.
    for path in sorted(paths):
        if "get" not in paths[path] or _ELSEWHERE.search(path) or not re.search(within, path):
            continue
        asked = [each for each in paths[path]["get"].get("parameters", []) if each["in"] == "query"]
        url = path.replace("{corpus}", scene.size)
        with scene.step(path):
            query = urlencode(_needed(scene, {each["name"] for each in asked}))
            if key := re.search(r"\{(\w+)\}", url):
                rows = listed.get(url[: key.start()], [])
                rows = rows[:1] if "since" in query else rows  # The newest release.
                rows = random.Random(0).sample(rows, min(len(rows), scene.samples))
                pages.visit(scene, [f"{url.format(**row)}?{query}" for row in rows])
                continue
            listed[url] = _follow(scene, f"{url}?{query}")
            for values in _filters(asked, speaker):
                for number in scene.repeats(scene.half):
                    scene.get(f"{url}?{query}&{values[number % len(values)]}")


def _needed(scene: Scene, offered: set[str]) -> dict[str, object]:
    values: dict[str, object] = {"corpus": scene.size, "limit": 50, "since": "1"}
    if "first" in offered:
        groups = scene.read(f"{scene.root}leakage/")["groups"]
        largest = [each["name"] for each in sorted(groups, key=lambda each: -each["speakers"])]
        values |= {"first": largest[0], "second": largest[1]}
    return {name: value for name, value in values.items() if name in offered}


def everything(scene: Scene) -> None:
    read_all(scene)
    found = scene.read(f"/speakers/?corpus={scene.size}&speaker_id={pages.busiest(scene)}")
    url = f"/api/speakers/{found['results'][0]['id']}/"
    pages.visit(scene.noting("most videos"), [url + part for part in ("", "claims/", "videos/")])
