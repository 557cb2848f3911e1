"""The job table is the truth: no job is lost with the broker."""

from tests.curation.jobs.processes import inside, outcomes

ANNOUNCE = """
from curation.jobs import queue
result = queue.announce(queue.create("rebuild", "Rebuild", {})).pk
"""


def test_a_job_queued_while_the_broker_is_down_is_done_later(workspace):
    workspace.run("status")
    up = dict(workspace.env)
    workspace.env["REDIS_URL"] = "redis://127.0.0.1:9/0"
    inside(workspace, ANNOUNCE)
    workspace.env = up
    worker = workspace.start("worker")
    assert outcomes(workspace) == ["done"]
    worker.terminate()
    assert worker.wait(30) == 0
