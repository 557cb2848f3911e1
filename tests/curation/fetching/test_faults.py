"""A fetch against services that fail."""

from datetime import timedelta
from itertools import pairwise

import pytest
from django.core.management import CommandError
from django.utils import timezone

from curation.fetching import asking
from curation.fetching.access import save_setting
from curation.fetching.fetch import fetch_job_for
from curation.jobs import queue, running
from curation.models import Fetch, Import, Job, Lane, VideoText
from curation.sources.google_api import next_quota_reset
from tests.curation.fetching.ledger import birth_years, fetched_claims
from tests.curation.fetching.small import ACTOR, crowd
from tests.standins import Answer

SPOILT = ["cut_off", "short", "drop", "empty", "html", "wrong_shape", "server_error"]


@pytest.fixture
def choke(stand_ins, monkeypatch):
    """Makes a service fail on every request that holds one of the texts."""

    def choke(name, *texts):
        app = stand_ins.servers[name].app

        def answer(request):
            chokes = any(text in str(request.parameters) for text in texts)
            return Answer(500) if chokes else type(app).answer(app, request)

        monkeypatch.setattr(app, "answer", answer)

    return choke


def pass_the_night():
    Lane.objects.update(free_at=0)
    Job.objects.update(run_after=timezone.now())


@pytest.mark.parametrize(
    ("name", "faults"),
    [
        ("wikidata", [*SPOILT, "timeout_in_200", "timeout_504"]),
        ("dbpedia", [*SPOILT, "partial_206", "partial_state", "partial_anytime", "max_rows"]),
        ("google", [*SPOILT, "rate_limit_403"]),
        ("youtube", [*SPOILT, "backend_error"]),
    ],
)
def test_a_spoilt_reply_is_asked_again_and_never_means_not_found(
    corpus, fetch, stand_ins, name, faults
):
    fetch(name)
    for fault in faults:
        stand_ins.fail(name, fault)
        job = fetch(name)
        assert "Nothing changed" in job.result["message"], fault
        assert "to ask again" in job.log, fault


@pytest.mark.parametrize("name", ["wikidata", "youtube"])
def test_retry_after_is_obeyed(corpus, fetch, stand_ins, name):
    stand_ins.fail(name, "throttled")
    assert fetch(name).state == "done"
    refused, then, *_ = stand_ins.requests[name]
    assert then.arrived - refused.arrived >= 1


def test_a_long_retry_after_puts_the_job_to_sleep_and_holds_other_requests(
    corpus, fetch, stand_ins, command
):
    stand_ins.fail("wikidata", "outage")
    job = fetch("wikidata")
    assert job.sleeping
    assert timedelta(seconds=900) < job.run_after - timezone.now() <= timedelta(seconds=1000)
    with pytest.raises(CommandError):
        command("fetch", "--check", "wikidata")
    assert "takes no requests until" in Job.objects.get(kind="check").error
    assert fetch("wikidata").sleeping
    assert len(stand_ins.requests["wikidata"]) == 1


def test_an_exhausted_quota_sleeps_until_the_reset_and_goes_on(
    ingest, fetch, stand_ins, work_off, web
):
    ingest(*crowd(3, 50))
    stand_ins.fail("youtube", "quota", on=3)
    job = fetch("youtube")
    if job.sleeping:  # Else the reset is a minute away.
        assert abs(job.run_after - next_quota_reset(timezone.now())) < timedelta(seconds=5)
        assert "goes on by itself" in web.get(job.get_absolute_url()).text
        assert not fetched_claims()
    pass_the_night()
    work_off()
    assert VideoText.objects.filter(available=True).count() == 150
    assert len(stand_ins.requests["youtube"]) == 4


def test_another_key_does_not_wait_for_the_reset(corpus, fetch, stand_ins, work_off):
    stand_ins.fail("youtube", "quota")
    job = fetch("youtube")
    save_setting("youtube", key="another-key")
    work_off()
    assert stand_ins.requests["youtube"][-1].headers["X-Goog-Api-Key"] == "another-key"
    job.refresh_from_db()
    assert not job.sleeping


def test_the_rate_limit_holds(ingest, fetch, stand_ins, monkeypatch):
    ingest(*crowd(8))
    monkeypatch.setenv("VOXLEDGER_GOOGLE_PER_MINUTE", "1200")
    started = timezone.now().timestamp()
    fetch("google")
    arrivals = sorted(request.arrived - started for request in stand_ins.requests["google"])
    assert len(arrivals) == 8
    assert all(at >= 0.05 * number for number, at in enumerate(arrivals))


def test_a_query_that_times_out_is_halved(ingest, fetch, stand_ins):
    ingest(*crowd(8))
    stand_ins.fail("wikidata", "timeout_504", times=2)
    assert fetch("wikidata").state == "done"
    sizes = [len(request.get("query")) for request in stand_ins.requests["wikidata"][:3]]
    assert all(first > second for first, second in pairwise(sizes))
    assert None not in birth_years().values()


def test_a_wrong_address_fails_soon_and_stores_nothing(corpus, fetch, stand_ins):
    stand_ins.fail("youtube", "html", times=999)
    assert "failed 5 times in a row" in fetch("youtube").error
    assert not VideoText.objects.exists()


def test_a_retry_after_a_refusal_asks_only_what_is_left(ingest, fetch, stand_ins, work_off):
    ingest(*crowd(3, 50))
    stand_ins.fail("youtube", "disabled", on=2)
    job = fetch("youtube")
    assert "Enable it" in job.error
    assert not VideoText.objects.exists()
    queue.retry(job)
    work_off()
    assert VideoText.objects.count() == 150
    assert len(stand_ins.requests["youtube"]) == 4


def test_a_service_that_goes_down_fails_the_job_and_leaves_the_last_fetch(
    ingest, fetch, stand_ins, monkeypatch
):
    monkeypatch.setattr(asking, "MOST_IN_A_ROW", 4)
    ingest(*crowd(5, 50))
    fetch("youtube")
    before = fetched_claims()
    stand_ins.fail("youtube", "maintenance", on=2, times=999)
    assert "a retry goes on from there" in fetch("youtube").error
    assert fetched_claims() == before


def test_a_cancelled_fetch_shows_nothing_and_the_next_resumes_it(ingest, fetch, stand_ins):
    job = fetch_job_for(ingest(*crowd(3, 50)), "youtube")

    def cancel_after_one_reply(job):
        if job.rate:
            raise running.Cancelled

    running.execute(running.Run(running.claim(job.pk), cancel_after_one_reply))
    assert not VideoText.objects.exists()
    assert "after 50 answered earlier" in fetch("youtube").log
    assert len(stand_ins.requests["youtube"]) == 3


@pytest.mark.parametrize(
    "change", [{"endpoint": "http://127.0.0.1:9"}, {"started_at": timezone.now() - timedelta(26)}]
)
def test_old_answers_and_those_of_another_endpoint_are_not_resumed(
    ingest, fetch, stand_ins, change
):
    ingest(*crowd(2, 50))
    stand_ins.fail("youtube", "disabled", on=2)
    fetch("youtube")
    Fetch.objects.update(**change)
    fetch("youtube")
    assert len(stand_ins.requests["youtube"]) == 4


def test_subjects_that_always_fail_hold_up_no_other_and_are_not_unavailable(
    ingest, fetch, choke, monkeypatch
):
    monkeypatch.setattr("curation.fetching.pacing.LONGEST_BACKOFF", 0)
    ingest(*crowd(12))
    choke("youtube", "v0000300000", "v0000900000")
    assert "kept failing on 2 of" in fetch("youtube").error
    assert list(VideoText.objects.values_list("available", flat=True)) == [True] * 10
    choke("youtube")
    assert fetch("youtube").state == "done"
    assert VideoText.objects.filter(imported__state="active").count() == 12


def test_a_fetch_with_gaps_does_not_replace_a_whole_one(ingest, fetch, choke):
    ingest(*crowd(2))
    whole = fetch("youtube").imports.get()
    choke("youtube", "v0000100000")
    assert "not yet in use" in fetch("youtube").error
    assert Import.objects.get(kind="fetch", state="active") == whole


def test_a_missing_candidate_does_not_leave_the_namesake_alone(corpus, fetch, choke):
    choke("wikidata", f"wd:{ACTOR.qid}")
    assert "not yet in use" in fetch("wikidata").error
    assert not fetched_claims()
