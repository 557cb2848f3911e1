"""The job table is the truth: no job is lost with the broker."""

import pytest

from tests.curation.jobs.processes import inside, outcomes

ANNOUNCE = """
from curation.jobs import queue
result = queue.announce(queue.create("rebuild", "Rebuild", {})).pk
"""


@pytest.mark.parametrize("down", ["redis://127.0.0.1:9/0", "sqla+sqlite:///{home}/absent/broker"])
def test_a_job_queued_while_the_broker_is_down_is_done_later(workspace, down):
    workspace.run("status")
    up = dict(workspace.env)
    workspace.env["REDIS_URL"] = down.format(home=workspace.home)
    inside(workspace, ANNOUNCE)
    workspace.env = up
    worker = workspace.start("worker")
    assert outcomes(workspace) == ["done"]
    worker.terminate()
    assert worker.wait(30) == 0
