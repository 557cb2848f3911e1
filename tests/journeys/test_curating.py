import csv
import hashlib
import io
import json
import zipfile

import psutil
from playwright.sync_api import expect

from tests.journeys.steps import press, wait_for_preload
from tests.workspace import wait_for

FILES = {
    "vox1_meta.csv": (
        "VoxCeleb1 ID\tVGGFace1 ID\tGender\tNationality\tSet\n"
        "id10001\tAda_Vale\tm\tIreland\tdev\nid10002\tBo_Reed\tf\tNorway\tdev\n"
    ),
    "almanac.csv": "name,gender,birth_year\nAda Vale,female,1970\nBo Reed,male,1980\n",
}


def test_from_an_empty_install_to_a_release_that_holds_the_answer(workspace, page, tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    workspace.serve()
    workspace.first_login(page)
    page.set_input_files("[name=files]", [tmp_path / name for name in FILES])
    page.get_by_role("button", name="Upload and preview").click()
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_role("link", name="Continue").click()

    page.get_by_role("link", name="Conflicts 2").click()
    page.wait_for_load_state()
    page.keyboard.press("r")
    wait_for_preload(page)
    press(page, "2", "Saved for Ada Vale: male")
    expect(page.locator("h1")).to_contain_text("Bo Reed")
    expect(page.locator(".top [aria-current]")).to_have_text("Conflicts 1")
    press(page, "u", "Undid “male” for Ada Vale")
    expect(page.locator("h1")).to_contain_text("Ada Vale")
    press(page, "1", "Saved for Ada Vale: female")

    page.get_by_role("link", name="Releases").click()
    expect(page.locator("main")).to_contain_text("1 open conflict withholds 1 gender")
    page.fill("[name=version]", "1.0")
    page.get_by_role("button", name="Freeze").click()
    page.wait_for_url("**/releases/1.0/")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the zip").click()

    files = zipfile.Path(download.value.path(), "voxceleb-1.0/")
    speakers = (files / "speakers.csv").read_bytes()
    rows = csv.DictReader(io.StringIO(speakers.decode()))
    assert [(r["speaker_id"], r["gender"], r["gender_tier"]) for r in rows] == [
        ("id10001", "female", "reviewed"),
        ("id10002", "", ""),
    ]
    sums = json.loads((files / "manifest.json").read_text())["files"]
    assert sums["speakers.csv"]["sha256"] == hashlib.sha256(speakers).hexdigest()


def test_an_answer_that_is_not_saved_never_looks_saved(workspace, page):
    workspace.run("sample")
    workspace.serve()
    workspace.first_login(page)
    page.goto(f"{workspace.url}/corpora/sample/conflicts/next/?kind=birth_year")
    wait_for_preload(page)
    name = page.locator("h1").inner_text()
    page.keyboard.press("v")
    page.keyboard.type("1950")
    press(page, "Enter", "Say where this value comes from")
    expect(page.locator("[name=value]")).to_have_value("1950")
    wait_for_preload(page)

    processes = [psutil.Process(workspace.server.pid)]
    processes += processes[0].children(recursive=True)
    workspace.server.terminate()
    workspace.server.wait()
    wait_for(lambda: not any(each.is_running() for each in processes))
    press(page, "1", "did not confirm")
    assert page.locator("h1").inner_text() == name
