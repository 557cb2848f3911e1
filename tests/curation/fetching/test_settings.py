"""The Sources page, and where keys may be."""

import zipfile

import pytest
from django.urls import reverse

from curation.fetching.access import connect, save_setting
from curation.models import Import, Job, ServiceSetting
from tests.curation.fetching.ledger import tables_holding
from tests.standins import KEY, LASTING

SOURCES = "/corpora/voxceleb/sources/"


def test_a_curator_enters_a_key_and_tests_it(corpus, web, work_off, monkeypatch):
    monkeypatch.delenv("VOXLEDGER_YOUTUBE_KEY")
    assert "needs an API key" in web.get(SOURCES).text
    job = web.post(f"{SOURCES}youtube/", {"key": f" {KEY} ", "test": ""})["Location"]
    work_off()
    assert "Found video" in web.get(job).text
    assert "needs an API key" not in web.get(SOURCES).text


def test_fetching_from_all_names_those_left_out(corpus, web, monkeypatch):
    monkeypatch.delenv("VOXLEDGER_CONTACT")
    page = web.post(reverse("fetch", args=[corpus.name]), follow=True).text
    assert "Wikidata needs your contact" in page
    assert {job.params["service"] for job in Job.objects.filter(kind="fetch")} == {
        "dbpedia",
        "google",
        "youtube",
    }


@pytest.mark.parametrize(
    "typed",
    [
        {"endpoint": "file:///nowhere"},
        {"endpoint": "127.0.0.1:9"},
        {"search_endpoint": "http://[bad"},
        {"key": "two words"},
        {"contact": "a@example.org\r\nX-Other: 1"},
        {"per_minute": "0"},
        {"per_minute": "9" * 30},
    ],
)
def test_a_bad_setting_is_refused_and_saves_nothing(corpus, web, typed):
    assert "Nothing was saved" in web.post(f"{SOURCES}google/", typed, follow=True).text
    assert not ServiceSetting.objects.exists()


def test_an_empty_key_keeps_the_saved_one_until_it_is_forgotten(db):
    save_setting("google", key=KEY)
    save_setting("google", per_minute="5")
    assert (connect("google").access.key, connect("google").per_minute) == (KEY, 5)
    save_setting("google", forget_key=True)
    assert connect("google").missing


def test_no_key_follows_a_changed_endpoint(db, stand_ins):
    save_setting("google", key="saved")
    for name in ("google", "youtube"):
        save_setting(name, endpoint="http://127.0.0.1:9/other")
        assert connect(name).access.key == ""


def test_keys_are_in_no_log_page_error_or_export(
    corpus, fetch, stand_ins, web, command, tmp_path, caplog
):
    caplog.set_level("DEBUG")
    for name in ("google", "youtube"):
        save_setting(name, key=KEY)
        for fault in [fault for fault in LASTING[name] if "quota" not in fault]:
            stand_ins.fail(name, fault, times=2)
            assert fetch(name).error
            stand_ins.reset()
        stand_ins.fail(name, "drop")
        assert fetch(name).state == "done"
    command("release", "1", "--out", tmp_path / "out")
    things = [*Job.objects.all(), *Import.objects.all(), *corpus.speakers.all()]
    urls = [SOURCES, "/jobs/", "/api/speakers/", *(each.get_absolute_url() for each in things)]
    pages = [web.get(url) for url in urls]
    assert {page.status_code for page in pages} == {200}
    assert not [page for page in pages if KEY in page.text]
    assert KEY not in caplog.text
    assert tables_holding(KEY) == {"ServiceSetting"}
    assert KEY.encode() not in exported(tmp_path / "out")


def test_youtubes_text_is_in_no_export(corpus, fetch, command, tmp_path):
    fetch("wikidata")
    fetch("youtube")
    command("release", "1", "--out", tmp_path / "out")
    content = exported(tmp_path / "out")
    assert b"ada00000001" in content
    assert b"zeppelins" not in content
    assert b"quokka" not in content


def exported(folder):
    parts = []
    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        parts.append(path.read_bytes())
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                parts += map(archive.read, archive.namelist())
    return b"".join(parts)
