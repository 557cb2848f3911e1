"""Times whatever a visitor can reach by links, so that no page is chosen or tuned for."""

import csv
import math
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from urllib.parse import urlsplit

from benchmarks.scene import Scene, kind_of

_NOT_FOLLOWED = re.compile(r"^http|/(download|next|preload|logout|api|static|uploads)/")
_TEXTS = ("an", "ma+ri", "zzzz")
_SEARCHED = ("speakers", "conflicts", "ages", "appearances", "history")


def visit(scene: Scene, urls: Iterable[str]) -> None:
    """Repeats each kind of address, with its different values in a random order.

    Half the samples do for a kind that has never taken half its goal.
    """
    kinds: defaultdict[str, list[str]] = defaultdict(list)
    for url in sorted(set(urls)):
        kinds[kind_of(url)].append(url)
    rng = random.Random(0)
    for kind, own in kinds.items():
        rng.shuffle(own)
        with scene.step(kind):
            slowest = 0.0
            # A file has no goal for its 95th percentile.
            for number in scene.repeats(1 if re.search(r"\.(?!wav)\w+$", kind) else 0):
                if number >= max(scene.half, 3) and slowest < scene.goal / 2:
                    break
                slowest = max(slowest, scene.get(own[number % len(own)]).milliseconds)


def crawl(scene: Scene, starts: list[str], within: str = "") -> None:
    """Two links deep, from one page of each kind. Finding the links is timed like the rest."""
    found, read = set(starts), set()
    for _ in range(2):
        for url in sorted(found):
            if "?" in url or (kind := kind_of(url)) in read or not url.endswith("/"):
                continue
            read.add(kind)
            with scene.step(url):
                for link in scene.get(url).links(url):
                    own = link.startswith(scene.root) or not link.startswith("/corpora/")
                    wanted = re.search(within, urlsplit(link).path)
                    if own and wanted and not _NOT_FOLLOWED.search(link):
                        found.add(link)
    visit(scene, found)


def search(scene: Scene, name: str) -> None:
    url = f"{scene.root}{name}/"
    visit(scene.noting("search"), [f"{url}?q={text}" for text in _TEXTS])
    deep(scene, f"{url}?")


def deep(scene: Scene, url: str) -> None:
    """Pages drawn evenly from the whole list."""
    pager = re.search(r"1–(\d+) of ([\d,]+)</span>", scene.get(url).text)
    last = math.ceil(int(pager[2].replace(",", "")) / int(pager[1])) if pager else 1
    numbers = random.Random(0).choices(range(1, last + 1), k=scene.samples)
    visit(scene.noting("deep pages"), [f"{url}page={number}" for number in numbers])


def busiest(scene: Scene) -> str:
    """The speaker with most videos."""
    with (scene.folder / "release" / "ages.csv").open() as ages:
        return Counter(row["speaker_id"] for row in csv.DictReader(ages)).most_common(1)[0][0]


def everything(scene: Scene) -> None:
    visit(scene.noting("most videos"), [f"{scene.root}speakers/{busiest(scene)}/"])
    own = [f"{scene.root}{name}" for name in ("", "conflicts/", "history/", "crosscheck/")]
    crawl(scene, [*own, "/", "/imports/", "/jobs/", "/healthz"])
    for name in _SEARCHED:
        search(scene, name)
    for narrowed in ("once=per_video", "reaches=dated"):
        url = f"{scene.root}appearances/?{narrowed}&"
        visit(scene.noting("search"), [f"{url}q={text}" for text in _TEXTS])
        deep(scene, url)
