"""Five annotators decide while an import is written. `-s` shows their longest wait."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from benchmarks.generated import write_corpus
from curation.db import writing
from curation.models import Event
from tests.real_data import DATA
from tests.workspace import wait_for

PAUSE_SECONDS = 0.5
MISSED = "names_2021_missed_in_dbpedia.json"


def test_five_annotators_lose_no_decision_to_a_full_import(workspace, tables, tmp_path):
    files = DATA / "voxceleb"
    if not files.is_dir():
        write_corpus(files := tmp_path / "generated", 0.25)
    workspace.run("ingest", tables("talks", 3000))
    carla = workspace.open("--no-worker")
    annotators = [carla.invite(f"annotator{n}") for n in range(5)]

    def decide(person):
        page, waits = person.conflict("talks"), []
        while importing.poll() is None:
            began = time.monotonic()
            saved = person.answer(page, allow_redirects=False)
            waits.append(time.monotonic() - began)
            assert saved.status_code == 302, saved.text
            page = person.get(saved.headers["Location"])
            time.sleep(PAUSE_SECONDS)
        return waits

    importing = workspace.start("ingest", *sorted(set(files.iterdir()) - {files / MISSED}))
    with ThreadPoolExecutor(5) as pool:
        waits = list(pool.map(decide, annotators))
    assert importing.returncode == 0
    assert all(waits)
    counts = "SELECT count(*) FROM curation_decision GROUP BY username ORDER BY username"
    assert workspace.ask(counts) == [len(own) for own in waits]
    every = sorted(wait for own in waits for wait in own)
    print(f"{len(every)} saves: median {every[len(every) // 2]:.2f} s, longest {every[-1]:.2f} s")


@pytest.mark.django_db(transaction=True)
def test_a_long_writer_lets_a_waiting_one_in_between_its_steps():
    def one_write():
        Event.objects.create(summary="decision")
        connection.close()

    waiter = threading.Thread(target=one_write)
    for step in range(12):
        with writing():
            Event.objects.create(summary="step")
            if step == 0:
                waiter.start()
            time.sleep(0.15)
    wait_for(lambda: not waiter.is_alive())
    assert Event.objects.order_by("pk").last().summary == "step"
