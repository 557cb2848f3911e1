import pytest
from playwright.sync_api import expect

from tests.journeys.steps import invite, press, wait_for_preload


@pytest.fixture
def carla(workspace, new_page):
    workspace.run("sample")
    workspace.serve("--no-worker")
    page = new_page()
    workspace.first_login(page)
    return page


def open_mislabels(workspace):
    return len(workspace.json("conflicts", "--kind", "mislabel"))


def test_two_annotators_at_once(workspace, carla, new_page):
    ana, ben = (invite(workspace, carla, new_page(), name) for name in ("ana", "ben"))
    for page in (ana, ben):
        page.goto(f"{workspace.url}/corpora/sample/conflicts/next/")
        wait_for_preload(page)
    handed = {
        page.locator("#case").get_attribute(which)
        for page in (ana, ben)
        for which in ("data-version", "data-next")
    }
    assert len(handed) == 4

    ben.goto(ana.url)
    expect(ben.locator(".answers")).to_contain_text("ana has this one open")
    wait_for_preload(ben)
    press(ana, "1", "Saved for")
    press(ben, "c", "Nothing was saved")
    expect(ben.locator(".answers")).to_contain_text("Decided by ana")


def test_a_second_opinion_that_differs_goes_to_the_curator(workspace, carla, new_page):
    ana, ben = (invite(workspace, carla, new_page(), name) for name in ("ana", "ben"))
    carla.goto(f"{workspace.url}/corpora/sample/quality/")
    carla.get_by_label("Require a blind second opinion").check()
    carla.get_by_role("button", name="Save the rules").click()
    expect(carla.get_by_role("status")).to_have_text("The rules are saved.")

    for page, key in ((ana, "1"), (ben, "2")):
        page.goto(f"{workspace.url}/corpora/sample/conflicts/next/?kind=gender")
        expect(page.locator(".history")).to_have_count(0)
        press(page, key, "Your opinion is saved")
    assert len(workspace.json("conflicts", "--kind", "gender")) == 1

    carla.goto(f"{workspace.url}/corpora/sample/conflicts/next/?awaiting=curator")
    expect(carla.locator(".history li")).to_have_count(2)
    press(carla, "1", "Saved for")
    assert workspace.json("conflicts", "--kind", "gender") == []


def test_a_bulk_decision_is_previewed_and_undone_as_one(workspace, carla):
    carla.goto(f"{workspace.url}/corpora/sample/conflicts/?kind=mislabel")
    carla.get_by_role("link", name="Decide all").click()
    expect(carla.locator("tbody tr")).to_have_count(3)
    carla.get_by_role("button", name="Save 3 answers").click()
    expect(carla.get_by_role("status")).to_have_text("Saved for 3 conflicts.")
    assert open_mislabels(workspace) == 0
    press(carla, "u", "Undid 3 answers")
    assert open_mislabels(workspace) == 3


def test_youtube_loads_only_on_a_click(workspace, carla, tmp_path):
    (tmp_path / "voxceleb_person_videos.json").write_text('{"id10001": ["-zcIwhmdeo4"]}')
    workspace.run("ingest", tmp_path)
    outside = []
    carla.context.route(
        lambda url: not url.startswith(workspace.url),
        lambda route: (outside.append(route.request.url), route.fulfill(body="")),
    )
    carla.goto(f"{workspace.url}/corpora/voxceleb/speakers/id10001/", wait_until="networkidle")
    assert not outside
    with carla.expect_response(lambda response: "/embed/-zcIwhmdeo4" in response.url):
        carla.get_by_role("button", name="Play").click()
    assert len(outside) == 1
