from playwright.sync_api import Expect

from tests.curation.fetching.small import ADA, MATHEMATICIAN, SPEAKERS, VIDEOS, write_corpus
from tests.standins import CONTACT, Human, World

expect = Expect()
expect.set_options(timeout=60_000)


def test_a_curator_sets_up_a_source_fetches_and_pastes_a_qid(workspace, stand_ins, page, tmp_path):
    stand_ins.load(
        World([ADA, MATHEMATICIAN, Human("Paolino", born="1979-02-03", qid="Q555")], VIDEOS)
    )
    workspace.env |= stand_ins.environment() | {"VOXLEDGER_CONTACT": ""}
    workspace.run("ingest", write_corpus(tmp_path / "corpus", SPEAKERS))
    workspace.serve()
    workspace.first_login(page)
    sources = f"{workspace.url}/corpora/voxceleb/sources/"
    page.goto(sources)
    card = page.get_by_role("form", name="Wikidata")
    expect(card).to_contain_text("needs your contact")
    card.get_by_label("Your contact").fill(CONTACT)
    card.get_by_role("button", name="Save and test").click()
    expect(page.get_by_text("Found Douglas Adams")).to_be_visible()
    page.get_by_role("link", name="Continue").click()
    card.get_by_role("button", name="Fetch").click()
    expect(page.get_by_text("Wikidata gave 2 records")).to_be_visible()

    page.goto(f"{workspace.url}/corpora/voxceleb/conflicts/next/")
    expect(page.locator(".candidate")).to_contain_text("before most recorded speech")
    page.keyboard.press("f")
    page.keyboard.type("Q555")
    page.keyboard.press("Enter")
    expect(page.locator(".candidate")).to_have_count(2)
    page.get_by_role("button", name="Paolino, born 1979").click()
    expect(page.get_by_text("Saved for Paolo Ruffini: Paolino")).to_be_visible()
