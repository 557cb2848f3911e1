import pytest

from curation.models import Utterance

pytestmark = pytest.mark.usefixtures("talks")


@pytest.fixture
def bo(api):
    return f"speakers/{api.one('speakers/', speaker_id='b')['id']}/"


def test_labels_are_listed_and_filtered(api):
    ada = api.one("speakers/", corpus="talks", lacks="gender")
    assert (ada["speaker_id"], ada["gender"], ada["birth_year"]) == ("a", "", 1970)
    ages = api.all("corpora/talks/ages/")
    assert [(a["speaker_id"], a["video_id"], a["age"]) for a in ages] == [
        ("a", "t1", 40),
        ("b", "t1", 32),
    ]
    assert api.one("corpora/talks/ages/", over=35) == ages[0]
    appearances = api.all("corpora/talks/appearances/", speaker_id="b")
    assert [each["video_id"] for each in appearances] == ["t1", "t2"]
    assert api.all("corpora/talks/appearances/", reaches="aged")[1:] == appearances[:1]


def test_a_speaker_has_links_claims_and_videos(api, bo):
    [link] = [each for each in api.all(f"{bo}links/") if each["record"]["source"] == "people"]
    assert link["state"] == "linked"
    assert {claim["value"] for claim in link["record"]["claims"]} == {"male", "1980"}
    assert ("1980", "linked") in [(c["raw"], c["state"]) for c in api.all(f"{bo}claims/")]
    videos = api.all(f"{bo}videos/")
    assert [(v["video_id"], v["age"], v["clip"]) for v in videos] == [
        ("t1", 32, None),
        ("t2", None, None),
    ]


def test_a_correction_needs_a_citation_and_the_current_version(api, bo, token_of):
    ana, path = token_of("ana"), f"{bo}corrections/"
    said = {"subject": "recording_date", "video_id": "t2", "value": "2001"}
    said["version"] = ana.get(bo)["version"]
    ana.post(path, 400, **said)
    assert ana.post(path, citation="The programme", **said)["username"] == "ana"
    assert api.one("corpora/talks/ages/", up_to=25)["recording_year"] == 2001
    ana.post(path, 409, citation="The programme", **said)
    ana.post(path, version=ana.get(bo)["version"], action="wrong_person", video_id="t1")
    assert api.one("corpora/talks/ages/", speaker_id="b")["video_id"] == "t2"


def test_a_clip_that_several_imports_list_is_given_once_with_its_audio(api, ingest):
    ingest("one.txt", "id00012/AAAAAAAAAA1/00001.wav\nid00012/AAAAAAAAAA1/00002.wav\n")
    later = ingest("two.txt", "id00012/AAAAAAAAAA1/00002.wav\nid00012/AAAAAAAAAA1/00001.wav\n")
    heard = Utterance.objects.filter(imported=later[0]["id"], clip__startswith="00002")
    assert heard.update(path="/audio/00002.wav")
    clips = api.all("corpora/talks/clips/", speaker_id="id00012")
    assert sorted((c["clip"][:5], c["has_audio"]) for c in clips) == [
        ("00001", False),
        ("00002", True),
    ]
    assert "/audio" not in str(clips)
