"""Shards between real threads. `test_journey` has real workers."""

import threading

import numpy as np
import pytest
from django.db import connection

from curation.jobs import queue, running
from curation.models import Job
from modeling.audio import Clip
from modeling.experiments import sharing
from modeling.models import Shard
from modeling.pipeline.bench import Bench
from modeling.pipeline.voices import Voice
from tests.workspace import wait_for

pytestmark = pytest.mark.django_db(transaction=True)

meeting = {}


def starts(shard):
    """The job's own first shard lasts until a helper has begun one."""
    if threading.current_thread() is threading.main_thread():
        assert not meeting or meeting["begun"].wait(30)
    else:
        meeting["begun"].set()
        if meeting["fail"]:
            raise OSError("This machine's disk is full.")
    return np.array([[clip.start] for clip in shard.clips])


@pytest.fixture
def compute(home, small_folder, monkeypatch):
    monkeypatch.setattr(sharing, "ALONE_SECONDS", -1)
    monkeypatch.setattr(sharing, "LINGER_SECONDS", 2)
    job = running.claim(queue.create("experiment", "Owner", {}).pk)
    Job.objects.update(owner="elsewhere:1")
    path = str(small_folder / "audio" / "s00" / "talk" / "a.wav")
    voices = [Voice.of(Clip(path, n)) for n in range(6)]

    def compute():
        with sharing.Sharing(job) as spread:
            bench = Bench(sharing.cache_folder(), spread=spread)
            rows = bench.compute("starts", starts, {}, voices, shard_clips=1)
        assert rows.read().ravel().tolist() == [0, 1, 2, 3, 4, 5]
        assert not Shard.objects.exists()
        return bench.helped

    yield compute
    meeting.clear()


def test_with_no_worker_the_job_does_it_all_and_leaves_no_invitation(compute):
    assert compute() == 0
    assert Job.objects.count() == 1


@pytest.mark.parametrize("fail", [False, True])
def test_a_helper_takes_shards_and_its_failure_costs_none(compute, fail):
    def worker():
        try:
            running.execute(running.Run(running.claim(wait_for(queue.due)[0])))
        finally:
            connection.close()

    meeting.update(begun=threading.Event(), fail=fail)
    thread = threading.Thread(target=worker)
    thread.start()
    helped = compute()
    thread.join()
    assert (helped == 0) == fail
    assert Job.objects.filter(state=Job.State.FAILED).count() == fail
