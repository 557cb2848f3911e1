from dataclasses import replace

import pytest
from django.core.management import CommandError

from curation.errors import UserError
from curation.fetching.fetch import fetch_job_for
from curation.models import Claim, Conflict, Corpus, Fetch, Import, Job, Link, VideoText
from curation.sources import SERVICES
from tests.curation.fetching.ledger import ages, birth_years, fetched_claims
from tests.curation.fetching.small import ACTOR, ADA, MATHEMATICIAN, PEOPLE, VIDEOS
from tests.standins import Human, Upload, World


def states(results):
    return {each["source"]: each["state"] for each in results}


@pytest.mark.django_db(transaction=True)
def test_a_source_without_its_key_says_so_and_the_others_go_on(
    corpus, command, stand_ins, monkeypatch
):
    monkeypatch.delenv("VOXLEDGER_GOOGLE_KEY")
    results = command("fetch")
    assert states(results) == dict.fromkeys(SERVICES, "done") | {"google": "skipped"}
    assert "needs an API key" in results[2]["message"]
    assert not stand_ins.requests["google"]
    assert ages() == {"ada00000001": 32, "paolo000001": 35}


@pytest.mark.django_db(transaction=True)
def test_a_source_that_fails_fails_the_command_but_not_the_others(corpus, command, stand_ins):
    stand_ins.fail("youtube", "bad_key")
    with pytest.raises(CommandError, match=r"Not finished: youtube\.$"):
        command("fetch")
    assert birth_years()["Ada Vale"] == 1980


@pytest.mark.parametrize(
    ("variable", "value", "source"),
    [
        ("CONTACT", "", "wikidata"),
        ("YOUTUBE_KEY", "", "youtube"),
        ("DBPEDIA_PER_MINUTE", "x", "dbpedia"),
    ],
)
def test_naming_a_source_that_is_not_set_up_fails(
    corpus, command, stand_ins, monkeypatch, variable, value, source
):
    monkeypatch.setenv(f"VOXLEDGER_{variable}", value)
    with pytest.raises(CommandError, match=source):
        command("fetch", source)
    assert not stand_ins.requests[source]


def test_an_unknown_source_is_refused(corpus, command):
    with pytest.raises(CommandError, match="There is no source 'imdb'"):
        command("fetch", "imdb")


@pytest.mark.parametrize("names", [["wikidata"], ["dbpedia"], ["google", "dbpedia", "wikidata"]])
def test_paolo_ruffini_is_the_actor(corpus, fetch, names):
    """Even though the mathematician is better known, and Google's first result."""
    for name in names:
        assert fetch(name).state == "done"
    assert birth_years()["Paolo Ruffini"] == 1978
    assert not Conflict.objects.filter(state="open")
    assert "died in 1822" in Link.objects.filter(state="rejected").first().reasons


def test_google_tells_living_namesakes_apart_and_claims_nothing(ingest, fetch):
    ingest(
        people=[
            replace(ADA, sitelinks=5),
            Human("Ada Vale", born="1955-02-03", sitelinks=4, title=""),
        ]
    )
    fetch("google")
    assert not Claim.objects.filter(source__name="google")
    fetch("wikidata")
    assert "first search result" in Link.objects.get(record__key=ADA.qid, state="linked").reasons


@pytest.mark.parametrize("name", SERVICES)
def test_fetching_twice_changes_nothing(corpus, fetch, name):
    fetch(name)
    before = list(Import.objects.values_list("pk", "state")), list(Claim.objects.values())
    assert "Nothing changed" in fetch(name).result["message"]
    assert before == (list(Import.objects.values_list("pk", "state")), list(Claim.objects.values()))
    assert not Fetch.objects.exists()


def test_refetching_shows_what_changed(corpus, fetch, stand_ins, web):
    first = fetch("wikidata").imports.get()
    stand_ins.load(World([replace(ADA, born="1981-05-17", countries=""), ACTOR, MATHEMATICIAN]))
    job = fetch("wikidata")
    assert "1 changed, 1 removed" in job.result["message"]
    assert job.imports.get().report["changes"]["rows"][0] == {
        "how": "changed",
        "about": "Ada Vale (Q101)",
        "field": "birth_date",
        "was": ["1980-05-17"],
        "now": ["1981-05-17"],
    }
    assert "1981-05-17" in web.get(job.result["url"]).text
    assert birth_years()["Ada Vale"] == 1981
    first.refresh_from_db()
    assert first.state == Import.State.SUPERSEDED
    assert Claim.objects.filter(imported=first, value="1980-05-17")


def test_refetching_from_google_shows_another_first_result(corpus, fetch, stand_ins):
    fetch("google")
    stand_ins.load(World([ADA, MATHEMATICIAN, replace(ACTOR, sitelinks=99)]))
    [row] = fetch("google").imports.get().report["changes"]["rows"]
    assert (row["about"], row["field"]) == ("“Paolo Ruffini”", "first_result")


def test_restoring_the_earlier_fetch_brings_its_labels_back(
    corpus, fetch, stand_ins, web, work_off
):
    first = fetch("wikidata").imports.get()
    stand_ins.load(World([replace(ADA, born="1981-05-17")]))
    fetch("wikidata")
    web.post(first.get_absolute_url(), {"restore": ""})
    work_off()
    assert birth_years()["Ada Vale"] == 1980


def test_an_omitted_video_is_unavailable_and_keeps_the_dates_it_had(corpus, fetch, stand_ins):
    fetch("wikidata")
    read = fetch("youtube").imports.get().report["read"]
    assert (read["videos"], read["titles"], read["unavailable"]) == (3, 2, 1)
    assert VideoText.objects.get(available=False).video.key == "gone0000001"
    stand_ins.load(World(PEOPLE, VIDEOS[1:]))
    [row] = fetch("youtube").imports.get().report["changes"]["rows"]
    assert (row["about"], row["now"]) == ("ada00000001", ["unavailable"])
    assert ages()["ada00000001"] == 32


def test_a_changed_date_of_a_video_is_shown(corpus, fetch, stand_ins):
    fetch("youtube")
    stand_ins.load(World(PEOPLE, [VIDEOS[0], replace(VIDEOS[1], recorded="2012-03-02T00:00:00Z")]))
    [row] = fetch("youtube").imports.get().report["changes"]["rows"]
    assert (row["was"], row["now"]) == (["2014-03-02"], ["2012-03-02"])


@pytest.mark.parametrize("source", ["wikidata", "dbpedia"])
def test_quotes_and_backslashes_stay_text(ingest, fetch, source):
    names = ['Al "Bo" Cy', "Di O'Ed\\", 'Fe \\" } Gu', "Ha <b>Io</b> & Jo"]
    people = [Human(name, born=f"{1970 + n}-02-03") for n, name in enumerate(names)]
    ingest({name: [] for name in names}, people)
    assert fetch(source).state == "done"
    assert birth_years() == {name: 1970 + n for n, name in enumerate(names)}


def test_titles_stay_text_on_pages(ingest, fetch, web):
    corpus = ingest(videos=[Upload("ada00000001", "<script>alert(1)</script> 2015")])
    fetch("youtube")
    page = web.get(corpus.speakers.get(name="Ada Vale").get_absolute_url()).text
    assert "&lt;script&gt;alert(1)&lt;/script&gt; <mark>2015</mark>" in page


def test_only_names_that_no_label_matches_are_searched_for(ingest, fetch, stand_ins):
    ingest({"Ada Vale": [], "Zoe Muller": []}, [ADA, Human("Zoë Müller", born="1990-02-03")])
    fetch("wikidata")
    searches = [each.get("search") for each in stand_ins.requests["wikidata"] if each.get("search")]
    assert searches == ["Zoe Muller"]
    assert birth_years()["Zoe Muller"] == 1990


def test_a_corpus_without_youtube_ids_asks_nothing(ingest, fetch, stand_ins):
    ingest({"Ada Vale": []})
    assert "has no videos" in fetch("youtube").result["message"]
    assert not stand_ins.requests["youtube"]


def test_a_service_that_knows_nobody_gives_no_claims(ingest, fetch):
    ingest(people=[])
    assert fetch("dbpedia").result["message"] == "DBpedia gave nothing."
    assert not fetched_claims()


def test_asking_for_a_fetch_that_is_under_way_starts_no_second(corpus):
    assert fetch_job_for(corpus, "dbpedia") == fetch_job_for(corpus, "dbpedia")


def test_the_sample_is_never_sent_out(command, stand_ins):
    command("sample")
    with pytest.raises(UserError, match="fictional"):
        fetch_job_for(Corpus.objects.get(), "dbpedia")


@pytest.mark.django_db(transaction=True)
def test_check_tries_each_service_without_a_corpus_and_stores_nothing(command, stand_ins):
    results = command("fetch", "--check")
    assert states(results) == dict.fromkeys(SERVICES, "done")
    assert all(each["message"].startswith("Found") for each in results)
    assert not Import.objects.exists()


@pytest.mark.parametrize(
    ("source", "fault", "said"),
    [("youtube", "bad_key", "does not accept the key"), ("dbpedia", "html", "not JSON")],
)
def test_check_says_what_is_wrong(command, stand_ins, source, fault, said):
    stand_ins.fail(source, fault)
    with pytest.raises(CommandError):
        command("fetch", "--check", source)
    assert said in Job.objects.get().error


def test_check_fails_where_the_known_entity_is_missing(command, stand_ins):
    stand_ins.load(World(probes=False))
    with pytest.raises(CommandError):
        command("fetch", "--check", "wikidata")
    assert "did not find" in Job.objects.get().error
