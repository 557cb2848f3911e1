from axe_playwright_python.sync_playwright import Axe

from tests.modeling.small import RECIPE


def test_from_the_form_to_a_report_with_one_slot(workspace, new_page, small_folder, tmp_path):
    workspace.run("ingest", small_folder, "--corpus", "small")
    workspace.serve("--no-worker")
    page = new_page()
    workspace.first_login(page)
    page.get_by_role("link", name="Experiments").click()
    page.get_by_label("your own").check()
    page.fill("[name=text]", RECIPE)
    page.get_by_role("button", name="Start").click()
    page.get_by_text("Waiting for a worker").wait_for()
    workspace.start("worker", "--slots", 1)

    page.locator(".plot .heatmaplayer image").wait_for()
    page.wait_for_load_state()
    assert page.locator(".plot:has(.main-svg)").count() == page.locator(".plot").count() == 5
    played = "async audio => { await audio.play(); return audio.duration }"
    assert round(page.locator("audio").first.evaluate(played), 1) == 1.2
    faults = Axe().run(page).response["violations"]
    assert [fault["id"] for fault in faults if fault["impact"] in ("serious", "critical")] == []

    page.get_by_text("Download", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="one HTML file").click()
    download.value.save_as(tmp_path / "report.html")
    offline, asked = new_page(offline=True), []
    offline.on("request", lambda request: asked.append(request.url))
    offline.goto((tmp_path / "report.html").as_uri())
    offline.locator(".plot .heatmaplayer image").wait_for()
    assert len([url for url in asked if not url.startswith("data:")]) == 1

    page.keyboard.press("Escape")
    for name in ("ridge", "linear"):
        page.get_by_label(f"Compare iv + {name}").check()
    page.get_by_role("button", name="Compare the ticked runs").click()
    page.locator(".plot .legend").get_by_text("iv + linear").wait_for()
