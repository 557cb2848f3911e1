import pytest
from django.core.management import CommandError

from curation.facts import Action
from curation.models import Release
from curation.releases import comparisons


@pytest.fixture
def since(folder, command, release):
    """The changes from the corpus as imported to how it is at the call."""
    release("1")

    def since():
        release("2")
        found = command("compare", "1", "2")["changes"]
        return {f"{each['speaker_id']} {each['video_id'] or each['label']}": each for each in found}

    return since


def test_nothing_differs_without_an_edit(since):
    assert since() == {}


def test_an_added_label_names_its_decision(since, decide):
    decide("mislabel", "0002", option="male", citation="His own site")
    [change] = since().values()
    assert (change["change"], change["was"], change["now"]) == ("added", None, "male")
    assert change["reasons"][0] == "almanac: gender male"
    assert change["reasons"][1].endswith(": gender male (His own site)")


def test_a_changed_age_names_the_birth_year_behind_it(since, decide):
    decide("implausible_age", "0005", subject="birth_year", value="1940", citation="A book")
    found = since()
    assert [found["0005 talk"][key] for key in ("change", "was", "now")] == ["changed", 53, 73]
    for key in ("0005 birth_year", "0005 talk"):
        assert found[key]["reasons"][0].endswith("birth year 1940 (A book)")
        assert found[key]["reasons"][1] == "No longer counts: almanac: birth date 1960"


def test_a_withdrawn_label_names_the_claim_that_speaks_against_it(since, ingest):
    ingest("register.csv", "speaker_id,birth_year\n0001,1988\n", "--corpus", "talks")
    found = since()
    assert {each["change"] for each in found.values()} == {"withdrawn"}
    for key in ("0001 birth_year", "0001 second"):
        assert found[key]["reasons"][0] == "Withheld by an open conflict: birth year"
        assert "register: birth date 1988" in found[key]["reasons"]


def test_a_withdrawn_label_names_the_decision_that_leaves_it_empty(since, ingest, decide):
    ingest("register.csv", "speaker_id,birth_year\n0001,1988\n", "--corpus", "talks")
    decide("birth_year", "0001", Action.CANNOT_TELL)
    assert since()["0001 birth_year"]["reasons"][0].endswith("birth year Cannot tell")


def test_a_withdrawn_import_and_a_second_witness_show(since, ingest, command):
    almanac = next(each for each in command("imports") if each["name"] == "almanac.csv")
    command("imports", "--withdraw", almanac["id"])
    ingest("register.csv", "speaker_id,gender\n0003,male\n", "--corpus", "talks")
    command("exclude", "0004")
    found = since()
    assert found["0001 birth_year"]["reasons"] == ["No longer counts: almanac: birth date 1987"]
    assert found["0003 gender"]["change"] == "regraded"
    assert found["0003 gender"]["reasons"] == ["register: gender male"]
    assert found["0004 gender"]["reasons"] == ["The speaker is not in this release"]


def test_the_page_lists_and_filters_the_changes(since, decide, web):
    assert "Comparing takes two releases" in web.get("/corpora/talks/changes/").text
    decide("mislabel", "0002", option="male", citation="<i>His site</i>")
    since()
    assert "(&lt;i&gt;His site" in web.get("/corpora/talks/changes/").text
    assert "No label differs" in web.get("/corpora/talks/changes/?label=age").text
    assert "Boris" in web.get("/corpora/talks/changes/?old=2&new=1&change=withdrawn").text
    assert web.get("/corpora/talks/changes/?old=9").status_code == 404


def test_a_worker_compares_a_release_that_was_frozen_on_the_page(
    since, decide, web, work_off, monkeypatch
):
    decide("mislabel", "0002", option="male", citation="His own site")
    web.post("/corpora/talks/releases/", {"version": "2"})
    work_off()
    expected = comparisons.differences(*Release.objects.order_by("pk"))
    monkeypatch.delattr(comparisons, "differences")
    assert list(web.get("/corpora/talks/changes/").context["page"]) == expected != []


def test_an_unknown_version_is_told_the_known_ones(since, command):
    with pytest.raises(CommandError, match=r"no release '9'\. It has: 1\."):
        command("compare", "1", "9")


def test_a_kept_comparison_that_was_cut_short_is_worked_out_again(since, decide, command, settings):
    decide("mislabel", "0002", option="male", citation="His own site")
    expected = since()
    [kept] = (settings.HOME / "cache" / "changes").iterdir()
    kept.write_bytes(b"")
    assert since() == expected
    assert kept.read_bytes()
