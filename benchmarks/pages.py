"""Times whatever a visitor can reach by links, so that no page is chosen or tuned for."""

import json
import random
import re
from collections import defaultdict
from urllib.parse import parse_qsl, urlsplit

from benchmarks.visitor import Timings, Visitor

REQUESTS = 20
"""For each kind of address."""

WITH_NEXT = "decision and the next conflict"
"""Two requests added up, for comparison with tools that do not preload."""

_NO_PAGES = re.compile(r"/(download|next|preload|logout|api|static)/|\.\w+$")
_IDS = re.compile(r"(?<=^speakers/)[^/]+(?=/)|(?<=/)\d+(?=/)")
_DISTINCT = {"reaches", "lost", "has", "once", "show", "state"}
_SEARCHED = ("speakers", "conflicts", "ages", "appearances", "history")


def kind_of(url: str) -> str:
    """Addresses that differ only in their ids and values are one kind."""
    parts = urlsplit(url)
    path = _IDS.sub("*", re.sub(r"^/corpora/[^/]+/", "", parts.path)) or "overview"
    asked = sorted(f"{k}={v}" if k in _DISTINCT else k for k, v in parse_qsl(parts.query))
    return f"{path}?{'&'.join(asked)}" if asked else path


def time_pages(visitor: Visitor, corpus: str, timings: Timings) -> None:
    root = f"/corpora/{corpus}/"
    found: defaultdict[str, set[str]] = defaultdict(set)
    for start in (root, f"{root}conflicts/", f"{root}history/", "/imports/"):
        found[kind_of(start)].add(start)
    # Two links deep, from one page of each kind.
    for _ in range(2):
        for url in [min(urls) for kind, urls in found.items() if "?" not in kind]:
            for link in visitor.send(url).links(url):
                inside = link.startswith(root) or not link.startswith(("/corpora/", "http"))
                if inside and not _NO_PAGES.search(urlsplit(link).path):
                    found[kind_of(link)].add(link)
    for name in _SEARCHED:
        found[f"{name}/?q"] |= {f"{root}{name}/?q={text}" for text in ("an", "ma+ri", "zzzz")}
        found[f"{name}/, deep pages"] |= {f"{root}{name}/?page={10**n}" for n in range(1, 7)}
    rng = random.Random(0)
    for kind, urls in found.items():
        for url in rng.choices(sorted(urls), k=REQUESTS):
            if timings.add(f"page {kind}", visitor.send(url)).milliseconds > 1000:
                timings.add(f"page {kind}", visitor.send(url))
                break


def time_speaker(visitor: Visitor, corpus: str, code: str, timings: Timings) -> None:
    for _ in range(REQUESTS):
        url = f"/corpora/{corpus}/speakers/{code}/"
        timings.add("page of the speaker with most videos", visitor.send(url))


def time_decisions(visitor: Visitor, corpus: str, most: int, timings: Timings) -> None:
    """As the review screen does it: preload the next conflict, answer, and at times undo."""
    root = f"/corpora/{corpus}/"
    url = timings.add("hand out", visitor.send(f"{root}conflicts/next/")).location
    for number in range(most):
        if not re.search(r"/\d+/", url):
            break
        page = timings.add("review screen", visitor.send(url))
        ahead = timings.add("preload", visitor.send(f"{url}preload/"))
        ready = dict(re.findall(r'data-(version|url)="([^"]*)"', ahead.text)[:2])
        said = {"version": page.field("version"), "option": page.field("option")}
        saved = visitor.post(url, {"X-Preloaded": ready.get("version", "-")}, **said)
        timings.add("decision", saved)
        timings[WITH_NEXT].append(saved.milliseconds + ahead.milliseconds)
        url = saved.location or ready["url"]
        if number % 5 == 0 and (undo := re.search(r'action="([^"]*/undo/)"', saved.text)):
            timings.add("undo", visitor.post(undo[1]))


def time_api(visitor: Visitor, corpus: str, timings: Timings) -> None:
    """Every list that the schema has, following its cursor, and every figure of the corpus."""
    paths = json.loads(visitor.send("/api/schema/?format=json").text)["paths"]
    for path, methods in paths.items():
        url = re.sub(r"(?<=/corpora/)\{\w+\}", corpus, path)
        asked = methods.get("get", {}).get("parameters", [])
        needs_more = any(each.get("required") and each["in"] == "query" for each in asked)
        # A bulk preview of a whole queue may be past its limit, and so be refused.
        if "get" not in methods or needs_more or re.search(r"\{|/schema|/bulk", url):
            continue
        offered = {each["name"] for each in asked}
        queries = [f"corpus={corpus}&limit=50" if "corpus" in offered else "limit=50"]
        queries += [f"{queries[0]}&q=zzzz"] * ("q" in offered)
        for number, query in enumerate(queries):
            onward = first = f"{url}?{query}"
            for _ in range(REQUESTS):
                reply = timings.add(f"API {path}{'?q' * number}", visitor.send(onward))
                body = json.loads(reply.text or "{}")
                cursor = urlsplit((isinstance(body, dict) and body.get("next")) or "")
                onward = f"{cursor.path}?{cursor.query}" if cursor.path else first
