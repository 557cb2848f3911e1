import io
import zipfile

import pytest
from django.urls import reverse

from curation.models import Job, Release
from tests.curation.releases import talks
from tests.curation.releases.reading import contents

LIST = "/corpora/talks/releases/"


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name.removeprefix("talks-1/"): archive.read(name) for name in archive.namelist()}


def test_the_page_shows_what_is_withheld_and_freezes_with_its_options(
    folder, web, work_off, release
):
    assert "withhold 1 gender, 0 birth years and 1 age." in web.get(LIST).text
    web.post(LIST, {"version": "1", "birth_dates": "on", "seed": "7", "authors": "A Lab"})
    work_off()
    options = Release.objects.get().manifest["options"]
    assert (options["birth_dates"], options["titles"], options["seed"]) == (True, False, 7)
    assert "author = {A Lab}" in web.get(f"{LIST}1/").text
    response = web.get(f"{LIST}1/download/?format=enrichment")
    assert response["Content-Disposition"] == 'attachment; filename="talks-1.zip"'
    assert unzipped(response.content) == contents(release("1", "--format", "enrichment"))


@pytest.mark.parametrize(
    ("form", "message"),
    [({"version": "1"}, "already has a release"), ({"version": "2", "seed": "x"}, "Seed: Enter")],
)
def test_a_bad_form_keeps_what_was_typed_and_starts_nothing(folder, web, release, form, message):
    release("1")
    page = web.post(LIST, form | {"authors": "A Lab"}).text
    assert message in page
    assert 'value="A Lab"' in page
    assert not Job.objects.filter(state="queued").exists()


@pytest.mark.parametrize("name", ["voxceleb", "text"])
def test_a_format_that_cannot_be_had_leads_back_with_the_reason(folder, web, release, name):
    release("1")
    page = web.get(f"{LIST}1/download/?format={name}", follow=True).text
    assert "The voxceleb format needs" in page or "There is no format" in page


def test_comparing_passes_over_what_experiments_froze(folder, web, release):
    for version in ("1", "experiment-1", "2", "experiment-2-20270101-120000"):
        release(version)
    assert "Changes since 1<" in web.get(f"{LIST}2/").text
    shown = web.get(reverse("release_changes", args=["talks"])).context
    assert (shown["old"].version, shown["new"].version) == ("1", "2")


def test_a_release_is_frozen_downloaded_and_compared_in_the_browser(workspace, page, tmp_path):
    def freeze(version):
        page.goto(workspace.url + LIST)
        page.fill("[name=version]", version)
        page.keyboard.press("Enter")
        page.wait_for_url(f"**{LIST}{version}/")

    workspace.run("ingest", talks.write(tmp_path))
    workspace.serve()
    workspace.first_login(page)
    freeze("1")
    page.check("[name=format][value=kaldi]")
    assert page.is_disabled("[name=format][value=voxceleb]")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the zip").click()
    assert b"0006 m\n" in unzipped(download.value.path().read_bytes())["spk2gender"]
    assert workspace.json("verify", download.value.path())["ok"]

    page.goto(f"{workspace.url}/corpora/talks/speakers/0006/")
    page.get_by_text("Leave out", exact=True).click()
    page.get_by_role("button", name="Leave out of future releases").click()
    page.get_by_text("Future releases will leave out").wait_for()
    freeze("2")
    page.get_by_role("link", name="Changes since 1").click()
    page.get_by_text("The speaker is not in this release").first.wait_for()
