from axe_playwright_python.sync_playwright import Axe

from modeling.audio.synthetic import synthesise, write_wav
from tests.modeling.small import RECIPE

DROP = """bytes => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "<b>dropped.wav"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_a_report_is_saved_as_a_model_that_hears_dropped_audio(
    workspace, page, small_folder, tmp_path
):
    (tmp_path / "small.toml").write_text(RECIPE)
    write_wav(tmp_path / "new.wav", synthesise(age=30, gender="male", speaker="new", seconds=2))
    workspace.run("ingest", small_folder, "--corpus", "small")
    report = workspace.json("experiment", tmp_path / "small.toml")["url"]
    workspace.serve()
    workspace.first_login(page)
    page.goto(workspace.url + report)
    page.get_by_text("Save as a model").click()
    page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_text("Drop audio here").wait_for()
    page.wait_for_load_state()

    page.set_input_files("[name=audio]", [tmp_path / "new.wav"] * 11)
    assert page.get_by_role("alert").inner_text() == "Choose at most 10 files at a time."
    with page.expect_navigation():
        page.evaluate(DROP, list((tmp_path / "new.wav").read_bytes()))
    name, age, interval, gender = page.locator("tbody td").all_inner_texts()
    low, high = map(int, interval.split(" to "))
    assert (name, gender.split()[0]) == ("<b>dropped.wav", "male")
    assert low <= int(age) <= high
    faults = Axe().run(page).response["violations"]
    assert [fault["id"] for fault in faults if fault["impact"] in ("serious", "critical")] == []
