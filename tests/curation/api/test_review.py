import pytest

from curation.models import Hold, Job

NEXT = "corpora/sample/queue/next/"
BULK = "corpora/sample/queue/bulk/?kind=birth_year"


@pytest.fixture
def ana(token_of):
    return token_of("ana")


@pytest.fixture
def ben(token_of):
    return token_of("ben")


@pytest.fixture
def mislabel(api, talks):
    return api.one("conflicts/")


def gender(api):
    return api.one("speakers/", speaker_id="a")["gender"]


def test_a_conflict_is_read_decided_and_undone(ana, ben, mislabel):
    path = f"conflicts/{mislabel['id']}/"
    case = ana.get(path)
    assert {option["value"] for option in case["options"]} == {"female", "male"}
    assert {claim["value"] for claim in case["claims"]} == {"female", "male"}
    assert "people" in {link["record"]["source"] for link in case["evidence"][0]["links"]}
    ana.decide(case, 400, option="purple")
    decision = ana.decide(case, option="female", note="Her own site")
    assert (gender(ana), ana.all("conflicts/")) == ("female", [])
    ben.post(f"{path}decide/", 409, version=case["version"], option="male")

    ben.post(f"decisions/{decision['id']}/undo/", 403)
    undo = ana.post(f"decisions/{decision['id']}/undo/")
    assert gender(ana) == ""
    assert ana.get(f"decisions/{decision['id']}/")["undone_by"] == undo["id"]
    assert [entry["action"] for entry in ben.get(path)["history"]] == ["undo", "choose"]


def test_a_record_is_ruled_out_noted_and_reopened(api, ana, mislabel):
    path = f"conflicts/{mislabel['id']}/"
    ana.decide(mislabel, action="wrong_person", records=ana.get(path)["suspects"])
    assert gender(api) == "male"
    ana.post(f"{path}note/", note="A namesake")
    assert api.one("decisions/", action="note", conflict=mislabel["id"])["note"] == "A namesake"
    api.post(f"{path}reopen/", 409, version=mislabel["version"])
    api.post(f"{path}reopen/", version=api.get(path)["version"])
    assert api.get(path)["state"] == "open"


def test_a_second_opinion_stays_blind(api, ana, ben, mislabel):
    path = f"conflicts/{mislabel['id']}/"
    api.send("patch", "corpora/talks/", 200, second_opinion=True)
    opinion = ana.decide(mislabel, option="female", note="Quokka")
    assert not opinion["binding"]
    assert ana.get(path)["barred"]
    ana.post("corpora/talks/queue/next/", 204)
    for other in (ben, api):
        assert (other.get(path)["opinions"], other.get(path)["history"]) == (1, [])
        assert other.all("decisions/") == []
        other.get(f"decisions/{opinion['id']}/", 404)
        other.post(f"decisions/{opinion['id']}/undo/", 404)
    assert "Quokka" not in str(ben.post("corpora/talks/queue/next/", 200))

    ben.decide(mislabel, option="male")
    assert ben.one("decisions/")["username"] == "ben"
    assert len(api.all("decisions/")) == 2
    assert api.decide(api.one("conflicts/", awaiting="curator"), option="female")["binding"]
    assert api.all("corpora/talks/agreement/")[-1]["pairs"] == 1


def test_only_next_holds_a_conflict(ana, ben, sample):
    queue = ana.all("conflicts/", order="queue")
    cases = [ana.get(f"conflicts/{each['id']}/") for each in queue]
    identity = next(case for case in cases if case["kind"] == "identity")
    assert identity["options"][0]["records"][0]["claims"]
    assert len(next(case for case in cases if case["kind"] == "duplicate")["evidence"]) == 2
    assert not Hold.objects.exists()

    assert [each.post(NEXT, 200)["id"] for each in (ana, ben)] == [c["id"] for c in queue[:2]]
    assert ana.post(NEXT, 200, after=queue[0]["id"])["id"] == queue[2]["id"]
    assert ana.post(f"{NEXT}?kind=duplicate", 200)["kind"] == "duplicate"
    ana.post(f"{NEXT}?kind=nonsense", 400)
    assert Hold.objects.count() == 2


def test_a_bulk_decision_saves_its_preview_and_is_undone_as_one(api, sample):
    before = api.all("conflicts/", kind="birth_year")
    preview = api.get(f"{BULK}&answer=cannot_tell")
    assert {each["conflict"] for each in preview["decisions"]} == {each["id"] for each in before}
    said = {"answer": "cannot_tell", "token": preview["token"]}
    api.post(BULK.partition("?")[0], 409, **said)
    batch = api.post(BULK, **said)["batch"]
    assert api.all("conflicts/", kind="birth_year") == []
    assert len(api.all("decisions/", batch=batch)) == len(before)
    api.post(f"batches/{batch}/undo/")
    assert len(api.all("conflicts/", kind="birth_year")) == len(before)
    api.post(f"batches/{batch}/undo/", 409)


def test_only_an_identity_is_looked_up(ana, mislabel, ingest, monkeypatch):
    monkeypatch.setenv("VOXLEDGER_CONTACT", "lab@example.org")
    ana.post(f"conflicts/{mislabel['id']}/lookup/", 400)
    ingest("more.csv", "speaker_id,name\nc,Cy Moss\n")
    ingest("namesakes.csv", "name,birth_year\nCy Moss,1950\nCy Moss,1985\n")
    identity = ana.one("conflicts/", kind="identity")
    job = ana.post(f"conflicts/{identity['id']}/lookup/", 202, text="Q42")
    assert Job.objects.get(pk=job["id"], kind="lookup").params["text"] == "Q42"
