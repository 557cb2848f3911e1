import pytest

from curation.jobs import queue, running


def handle(run):
    return handle.does(run)


@pytest.fixture
def new_job(db, monkeypatch):
    """Queues a job whose work is the given function."""
    monkeypatch.setitem(running.HANDLERS, "test", f"{__name__}.handle")

    def new_job(does=lambda run: {}, lane=""):
        handle.does = does
        return queue.create("test", "A test", {}, lane=lane)

    return new_job
