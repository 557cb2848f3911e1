"""Fetching with real worker processes, which share nothing but the database and the broker."""

import json

import pytest

from curation.models import Import
from tests.curation.fetching.ledger import fetched_claims
from tests.curation.fetching.small import crowd, write_corpus
from tests.curation.jobs.processes import inside, outcomes
from tests.standins import KEY, World
from tests.workspace import wait_for

_SAID = """
from tests.curation.fetching.ledger import fetched_claims
result = [fetched_claims(), sorted(Import.objects.values_list("name", "state", "sha256"))]
"""
_QUEUE = """
from curation.fetching.fetch import start_fetches
result = len(start_fetches(Corpus.objects.get())[0])
"""
_CHECKS = """
import time
from curation.fetching.lookup import check_job_for
from curation.jobs.queue import announce

def burst_on_both_workers():
    started = time.time()
    jobs = Job.objects.filter(pk__in=[announce(check_job_for("google")).pk for _ in range(8)])
    wait_for(lambda: jobs.filter(state="done").count() == 8)
    return jobs.values("owner").distinct().count() == 2 and (started, 8)

wait_for(burst_on_both_workers)  # Once to load their clients, which hides the limit.
result = wait_for(burst_on_both_workers)
"""


@pytest.fixture
def install(workspace, stand_ins, tmp_path):
    def install(speakers, people, videos):
        stand_ins.load(World(people, videos))
        workspace.env |= stand_ins.environment()
        workspace.run("ingest", write_corpus(tmp_path / "corpus", speakers))

    return install


@pytest.mark.django_db(transaction=True)  # An open one would block the workspace's ANALYZE.
def test_faults_and_a_killed_worker_end_with_the_claims_of_a_clean_run(
    workspace, install, stand_ins, ingest, fetch, tmp_path
):
    world = crowd(30, 20)
    ingest(*world)
    for name in stand_ins.servers:
        fetch(name)
    imports = sorted(Import.objects.values_list("name", "state", "sha256"))
    clean = json.loads(json.dumps([fetched_claims(), imports]))

    stand_ins.reset()
    install(*world)
    slow = ("hang", "trickle", "throttled", "throttled_until", "unavailable", "maxlag")
    stand_ins.fail_at_random(0.15, without=slow)
    for name, on in {"wikidata": 2, "dbpedia": 2, "youtube": 7}.items():
        stand_ins.fail(name, "hang", on)
    stand_ins.fail("google", "throttled", on=20)
    assert inside(workspace, _QUEUE) == 4

    def faults(name):
        return [request.fault for request in stand_ins.requests[name]]

    with (tmp_path / "log").open("w") as log:
        doomed = workspace.start("worker", stderr=log)
        wait_for(lambda: all("hang" in faults(n) for n in ("wikidata", "dbpedia", "youtube")))
        doomed.kill()
        workspace.callback(workspace.start("worker", stderr=log).kill)
        assert outcomes(workspace) == ["done"]
    assert inside(workspace, _SAID) == clean
    assert KEY not in (tmp_path / "log").read_text()

    # The request in flight was lost, and no id that had been answered was asked for again.
    answered = [each.get("id") for each in stand_ins.requests["youtube"] if not each.fault]
    assert len(",".join(answered).split(",")) == 600
    assert 30 <= faults("google").count("") <= 30 + 8


def test_a_rate_limit_holds_across_workers(workspace, stand_ins):
    workspace.run("status")
    workspace.env |= stand_ins.environment(per_minute=240)
    for _ in range(2):
        workspace.callback(workspace.start("worker", "--slots", 2).kill)
    started, count = inside(workspace, _CHECKS)
    arrivals = sorted(request.arrived for request in stand_ins.requests["google"])[-count:]
    # A request may be late for its turn, but never early.
    assert all(at >= started + 0.25 * number for number, at in enumerate(arrivals))
