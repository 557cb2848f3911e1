import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from curation.errors import UserError
from curation.jobs import queue, running
from curation.jobs.running import Declined, Postponed, Run, claim, execute
from curation.jobs.tasks import run_job
from curation.models import Job
from tests.workspace import wait_for


def ended(job):
    execute(run := Run(claim(job.pk)))
    return run.job


def state(job):
    job.refresh_from_db()
    return job.state


def raising(error):
    def does(run):
        raise error

    return does


def side_by_side(work, items):
    start = threading.Barrier(len(items))

    def one(item):
        start.wait()
        try:
            return work(item)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(one, items))


@pytest.fixture(scope="module")
def dead_process():
    with subprocess.Popen([sys.executable, "-S", "-c", ""]) as process:
        return f"{socket.gethostname()}:{process.pid}"


def test_a_job_ends_with_its_result_and_log(new_job):
    job = ended(new_job(lambda run: run.log("A step.") or {"answer": 42}))
    assert (job.state, job.progress, job.result) == ("done", 1, {"answer": 42})
    assert job.log.endswith(" A step.\n")


def test_a_long_log_keeps_its_end(new_job):
    job = ended(new_job(lambda run: run.log("x" * 60_000 + "end") or {}))
    assert (len(job.log), job.log[-4:]) == (running.LONGEST_LOG, "end\n")


@pytest.mark.parametrize(
    ("error", "shown", "logged"),
    [(UserError("Bad file."), "Bad file.", False), (KeyError(1), "Unexpected KeyError: 1", True)],
)
def test_only_a_crash_is_logged_with_its_traceback(new_job, caplog, error, shown, logged):
    job = ended(new_job(raising(error)))
    assert (job.state, job.error, "Traceback" in caplog.text) == ("failed", shown, logged)


def test_text_that_no_database_holds_still_ends_the_job(new_job):
    def does(run):
        run.log("nul \0 and half \ud800")
        raise UserError("nul \0 and half \ud800")

    job = ended(new_job(does))
    assert job.state == "failed"
    assert "and half" in job.error


def test_a_result_that_cannot_be_saved_fails_the_job(new_job):
    assert ended(new_job(lambda run: {"answer": object()})).state == "failed"


@pytest.mark.django_db(transaction=True)
def test_a_task_delivered_many_times_runs_once(new_job):
    runs = []
    job = new_job(lambda run: runs.append(1) or {})
    side_by_side(run_job, [job.pk] * 4)
    run_job(job.pk)
    assert (runs, state(job)) == ([1], "done")


@pytest.mark.django_db(transaction=True)
def test_of_a_lanes_jobs_only_one_is_claimed_at_a_time(new_job):
    jobs = [new_job(lane="one") for _ in range(4)]
    [claimed] = filter(None, side_by_side(claim, [job.pk for job in jobs]))
    others = [new_job(lane="other"), new_job()]
    assert queue.due() == [job.pk for job in others]
    execute(Run(claimed))
    assert len(queue.due()) == 5


def test_a_queued_job_is_cancelled_at_once(new_job):
    queue.cancel(job := new_job())
    assert (state(job), claim(job.pk)) == ("cancelled", None)


@pytest.mark.parametrize(("cancellable", "end"), [(True, "cancelled"), (False, "done")])
def test_a_running_job_stops_at_its_next_step_unless_it_must_finish(new_job, cancellable, end):
    def does(run):
        queue.cancel(run.job)
        run.part("Next", 0.5, 0.5, cancellable=cancellable)
        return {}

    assert ended(new_job(does)).state == end


def test_a_job_that_is_cancelled_as_it_falls_asleep_stays_cancelled(new_job):
    def does(run):
        queue.cancel(run.job)
        raise Postponed(timezone.now() + timedelta(hours=9), "Until tomorrow.")

    assert ended(new_job(does)).state == "cancelled"


def test_a_sleeping_job_is_not_due_until_it_is_woken(new_job):
    job = ended(new_job(raising(Postponed(timezone.now() + timedelta(hours=9), "Later."))))
    assert (job.sleeping, job.stage, queue.due(), claim(job.pk)) == (True, "Later.", [], None)
    queue.wake(job)
    assert queue.due() == [job.pk]


def test_a_declined_job_is_offered_again_at_once_but_not_for_ever(new_job, monkeypatch):
    rings = []
    monkeypatch.setattr(run_job, "delay", rings.append)
    job = new_job(raising(Declined("Not here.")))
    for _ in range(running.QUICK_OFFERS + 2):
        assert ended(job).state == "queued"
    assert rings == [job.pk] * running.QUICK_OFFERS


def test_a_stopping_worker_puts_its_job_back(new_job, monkeypatch):
    monkeypatch.setattr(running, "stopping", threading.Event())
    job = ended(new_job(lambda run: running.stopping.set() or run.progress(0.5)))
    assert (queue.due(), job.crashes) == ([job.pk], 0)


def test_only_a_job_that_failed_or_was_cancelled_is_retried(new_job):
    job = ended(new_job(raising(UserError("No."))))
    queue.retry(job)
    new_job()
    assert (ended(job).state, Job.objects.get(pk=job.pk).error) == ("done", "")
    with pytest.raises(UserError, match="Only a job that failed"):
        queue.retry(job)


def test_a_dead_processs_job_resumes_until_it_has_crashed_three_times(new_job, dead_process):
    job, states = new_job(), []
    while claim(job.pk):
        Job.objects.update(owner=dead_process)
        queue.recover()
        states.append(state(job))
    assert states == ["queued", "queued", "failed"]
    assert "died 3 times" in job.error


def test_a_cancelled_job_does_not_resume(new_job, dead_process):
    queue.cancel(job := claim(new_job().pk))
    Job.objects.update(owner=dead_process)
    queue.recover()
    assert state(job) == "cancelled"


@pytest.mark.parametrize(("silence", "then"), [(30, "running"), (120, "queued")])
def test_another_machines_job_is_judged_by_its_heartbeat(new_job, silence, then):
    job = claim(new_job().pk)
    last = timezone.now() - timedelta(seconds=silence)
    Job.objects.update(owner="elsewhere:1", heartbeat_at=last)
    queue.recover()
    assert state(job) == then


def test_a_process_that_was_taken_for_dead_cannot_touch_its_job_again(new_job):
    late = Run(claim(new_job(lambda run: run.progress(0.5, now=True) or {}).pk))
    Job.objects.update(heartbeat_at=None)
    queue.recover()
    heir = claim(late.job.pk)
    execute(late)
    assert (state(heir), heir.progress) == ("running", 0)


@pytest.mark.django_db(transaction=True)
def test_the_heart_beats_during_a_long_step(new_job, monkeypatch):
    monkeypatch.setattr(running, "HEARTBEAT_SECONDS", 0.01)

    def does(run):
        return {"beat": wait_for(run.row.filter(heartbeat_at__gt=run.job.heartbeat_at).exists, 10)}

    assert ended(new_job(does)).result == {"beat": True}


def test_a_job_that_is_deleted_as_it_ends_is_no_error(new_job):
    def does(run):
        run.row.delete()
        raise Postponed(timezone.now(), "Another worker may take it.")

    ended(new_job(does))
    assert not Job.objects.exists()
