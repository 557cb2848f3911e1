"""The browsable page, and the example in the manual."""

import re
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

MANUAL = Path(__file__).parents[3] / "docs" / "api.md"


def test_only_the_api_page_may_show_inline_images(web):
    assert "data:" in web.get("/api/docs/")["Content-Security-Policy"]
    assert "unsafe" not in web.get("/api/docs/")["Content-Security-Policy"]
    assert "data:" not in web.get("/jobs/")["Content-Security-Policy"]


def test_a_token_is_made_on_the_page_and_runs_the_manuals_example(workspace, page, monkeypatch):
    workspace.run("sample")
    workspace.serve("--no-worker")
    workspace.first_login(page)
    page.goto(f"{workspace.url}/api/docs/")
    operation = page.locator("#operations-team-tokens_create")
    operation.locator(".opblock-summary-control").click()
    operation.get_by_role("button", name="Try it out").click()
    operation.get_by_role("button", name="Execute").click()
    answer = operation.locator(".live-responses-table")
    expect(answer).to_contain_text("vxl_")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        faults = Axe().run(page).response["violations"]
        assert [each for each in faults if each["impact"] in ("serious", "critical")] == []

    monkeypatch.setenv("VOXLEDGER_TOKEN", re.search(r"vxl_[\w-]+", answer.inner_text())[0])
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    code = "\n".join(re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL))
    names = {}
    exec(code.replace("http://127.0.0.1:8000", workspace.url), names)
    status = workspace.json("status")
    assert len(names["speakers"]) == status["speakers"]
    assert len(names["labels"]) == status["coverage"]["appearances_with_age"]
    assert names["summary"].loc["female", "mean"] == pytest.approx(45, abs=25)
