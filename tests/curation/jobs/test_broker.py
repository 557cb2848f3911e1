"""The job table is the truth: no job is lost with the broker."""

import socket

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


def test_nobody_waits_for_a_broker_that_never_answers(workspace):
    workspace.run("status")
    with socket.create_server(("127.0.0.1", 0)) as silent:
        workspace.env["REDIS_URL"] = f"redis://127.0.0.1:{silent.getsockname()[1]}/0"
        assert inside(workspace, ANNOUNCE) == 1
