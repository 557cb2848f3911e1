from curation.fetching.access import connect
from tests.curation.fetching.small import PEOPLE, SPEAKERS, VIDEOS, write_corpus
from tests.standins import StandIns, World

KEY = "a-very-secret-key"


def test_a_key_is_saved_and_never_returned(api, talks):
    saved = api.send("put", "sources/youtube/", 200, key=KEY, per_minute=30)
    assert (saved["has_key"], saved["per_minute"], saved["missing"]) == (True, 30, "")
    assert connect("youtube").access.key == KEY
    job = api.post("sources/youtube/check/", 202)
    paths = ["sources/", "sources/youtube/", "corpora/talks/fetches/", f"jobs/{job['id']}/"]
    assert KEY not in str([saved, job, *map(api.get, paths)])
    assert api.send("put", "sources/youtube/", 200)["has_key"]
    assert not api.send("put", "sources/youtube/", 200, forget_key=True)["has_key"]
    assert "API key" in api.post("corpora/talks/fetches/", 400, sources=["youtube"])["detail"]


def test_bad_settings_are_refused(api):
    api.send("put", "sources/youtube/", 400, endpoint="no address")
    api.send("put", "sources/youtube/", 400, per_minute=0)
    api.get("sources/nowhere/", 404)


def test_a_service_is_fetched(api, command, work_off, monkeypatch, tmp_path):
    command("ingest", write_corpus(tmp_path / "corpus", SPEAKERS))
    with StandIns(World(PEOPLE, VIDEOS)) as stand_ins:
        for name, value in stand_ins.environment().items():
            monkeypatch.setenv(name, value)
        [job] = api.post("corpora/voxceleb/fetches/", 202, sources=["wikidata"])["jobs"]
        work_off()
    assert api.one("speakers/", q="vale")["birth_year"] == 1980
    [standing] = [each for each in api.all("corpora/voxceleb/fetches/") if each["last"]]
    assert (standing["source"], standing["job"]) == ("wikidata", None)
    assert api.get(f"jobs/{job['id']}/")["state"] == "done"
