import io
import zipfile

import pytest

RELEASES = "corpora/talks/releases/"

pytestmark = pytest.mark.usefixtures("talks")


@pytest.fixture
def freeze(api, work_off):
    def freeze(version, **options):
        api.post(RELEASES, 202, version=version, **options)
        work_off()
        return api.get(f"{RELEASES}{version}/")

    return freeze


def test_a_release_is_frozen_once_and_downloaded(api, freeze):
    release = freeze("1.0", authors="The lab")
    assert "The lab" in release["citation"]
    assert set(release["formats"]) < {each["name"] for each in api.all("formats/")}
    api.post(RELEASES, 400, version="1.0")
    api.post(RELEASES, 400, version="2.0", test_share=1.5)
    url = f"/api/{RELEASES}1.0/download/?format=parquet"
    archive = api.raw.get(url, headers={"Accept": "application/zip"}).content
    names = {name.rpartition("/")[2] for name in zipfile.ZipFile(io.BytesIO(archive)).namelist()}
    assert {"speakers.csv", "ages.parquet"} <= names
    api.get(f"{RELEASES}1.0/download/", 400, format="kaldi")


def test_two_releases_are_compared(api, freeze):
    freeze("1")
    api.decide(api.one("conflicts/"), option="female")
    freeze("2")
    assert [each["version"] for each in api.all(RELEASES)] == ["2", "1"]
    assert api.get(f"{RELEASES}2/comparison/", since="1")["gender"]["added"] == 1
    change = api.one(f"{RELEASES}2/changes/", since="1", label="gender")
    assert (change["speaker_id"], change["was"], change["now"]) == ("a", None, "female")
    assert api.all(f"{RELEASES}2/changes/", since="1", change="withdrawn") == []
    api.get(f"{RELEASES}2/changes/", 400, since="0")


def test_a_person_is_left_out_and_let_back(api, freeze):
    path = f"speakers/{api.one('speakers/', speaker_id='b')['id']}/"
    assert api.post(f"{path}exclusion/", 200, reason="He asked") == {"speakers": ["b"]}
    assert api.get(path)["excluded"]
    assert api.one("corpora/talks/exclusions/")["reason"] == "He asked"
    assert freeze("1")["counts"]["speakers"] == 1
    api.send("delete", f"{path}exclusion/", 204)
    assert api.all("corpora/talks/exclusions/") == []


def test_another_teams_ages_are_set_beside_ours(api, ingest):
    ingest("ours.csv", "speaker_id,video_id,age\nid00012,AAAAAAAAAA1,30\n")
    ingest("utt2age.test", "id00012/AAAAAAAAAA1/00001 33\n")
    assert api.one("corpora/talks/crosscheck/")["mean_difference"] == -3
    assert api.one("corpora/talks/crosscheck/ages/")["theirs"] == "33"
