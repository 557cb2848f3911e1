"""Walks every page that links lead to, so that a new page is checked without being listed."""

import re
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from django.urls import resolve

from tests.journeys.steps import press

NO_PAGES = re.compile(r"/(download|next)/|\.\w+$|^/api/(?!docs)")
EXPECTED = {"overview", "queue", "review", "speaker", "mislabels", "release", "experiment", "team"}
EXPECTED |= {"bulk", "history", "quality", "release_changes", "sources", "import", "job", "account"}


def faults(page):
    """Only the colours differ between the themes."""
    page.evaluate("document.querySelectorAll('details.choice').forEach(each => each.open = true)")
    found = []
    for theme, options in (("light", {}), ("dark", {"runOnly": ["color-contrast"]})):
        page.emulate_media(color_scheme=theme)
        results = Axe().run(page, options={"resultTypes": ["violations"], **options})
        found += [
            (page.url, theme, each["id"], each["nodes"][0]["html"][:120])
            for each in results.response["violations"]
            if each["impact"] in ("serious", "critical")
        ]
    wide = page.viewport_size
    page.set_viewport_size({"width": 390, "height": 800})
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append((page.url, "wider than a phone"))
    page.set_viewport_size(wide)
    return found


def test_no_page_has_a_serious_fault_in_either_theme(workspace, page, tmp_path):
    workspace.run("status")
    workspace.serve("--no-worker")
    found = []
    for url in (f"{workspace.url}/login/", workspace.setup_url):
        page.goto(url)
        found += faults(page)
    workspace.first_login(page)
    found += faults(page)
    (tmp_path / "people.csv").write_text("name,gender\nAda Vale,female\n")
    page.set_input_files("[name=files]", tmp_path / "people.csv")
    page.get_by_role("button", name="Upload and preview").click()
    page.wait_for_url("**/uploads/*/")
    found += faults(page)

    workspace.run("sample")
    workspace.run("release", "1", "--out", tmp_path / "release")
    workspace.run("exclude", "s002")
    workspace.run("release", "2", "--out", tmp_path / "second")
    workspace.run("experiment", "quick", "--corpus", "sample")
    page.goto(f"{workspace.url}/corpora/sample/conflicts/next/?kind=mislabel")
    press(page, "1", "Saved for")
    conflicts = {each["kind"]: each["id"] for each in workspace.json("conflicts")}
    waiting = {kind: f"/corpora/sample/conflicts/{pk}/" for kind, pk in conflicts.items()}
    waiting["crossing"] = "/corpora/sample/leakage/?first=test&second=train"
    waiting["overview"], seen = "/corpora/sample/", set()
    while waiting:
        name, path = waiting.popitem()
        seen |= {name, resolve(urlsplit(path).path).url_name}
        assert page.goto(workspace.url + path, wait_until="networkidle").ok, path
        found += faults(page)
        for link in page.eval_on_selector_all("a[href]", "all => all.map(each => each.href)"):
            path = link.removeprefix(workspace.url)
            if path != link and not NO_PAGES.search(urlsplit(path).path):
                name = resolve(urlsplit(path).path).url_name
                if name not in seen:
                    waiting.setdefault(name, path)
    assert seen >= EXPECTED
    assert not found
