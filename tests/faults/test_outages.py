"""The database, the broker or the disk fails under a server that goes on running."""

import resource
import subprocess
import sys

import psutil
import pytest
from django.contrib.sessions.models import Session
from django.db import InterfaceError, OperationalError

from curation.models import Decision
from curation.review import queue
from tests.faults.lab import SHOWING_IMPORT
from tests.faults.servers import free_port, needs_servers, postgresql, redis
from tests.reviewing import first

DECISIONS = "SELECT id FROM curation_decision"


def away(*_, **__):
    raise InterfaceError("connection already closed")


def test_a_request_that_fails_late_has_saved_nothing_either(sample, web, monkeypatch):
    web.raise_request_exception = False
    conflict = first("mislabel")
    monkeypatch.setattr(queue, "hand_out", away)
    said = {"version": conflict.version, "action": "cannot_tell"}
    assert web.post(conflict.get_absolute_url(), said).status_code == 503
    assert not Decision.objects.exists()


def test_a_session_that_cannot_be_saved_is_an_outage_and_no_bad_request(sample, web, monkeypatch):
    def save(*_, **__):
        raise OperationalError("the connection is lost")

    monkeypatch.setattr(Session, "save", save)
    assert web.get("/corpora/sample/").status_code == 503


@needs_servers
def test_work_goes_on_after_postgresql_and_redis_come_back(workspace, tables):
    database, port = workspace.enter_context(postgresql()), free_port()
    workspace.env |= {"DATABASE_URL": database.url, "REDIS_URL": f"redis://127.0.0.1:{port}/0"}
    workspace.run("ingest", tables("first"))
    with redis(port):
        carla = workspace.open()
        page = carla.answer(carla.conflict("first"))
        workspace.trap(SHOWING_IMPORT)
        carla.upload(tables("second") / "speakers.csv")
        workspace.caught()
        database.crash()
        workspace.release()

        refusal = carla.answer(page)
        assert refusal.status_code == 503
        assert "The database cannot be reached. Nothing was saved." in refusal.text
        assert "cannot be reached" in carla.get("/healthz").json()["detail"]
        assert "Traceback" not in workspace.run("status", status=1).stderr

        database.start()
        assert workspace.outcomes() == ["done"] * 2
        assert carla.answer(page).ok
        assert len(workspace.ask(DECISIONS)) == 2

    assert "/jobs/" in carla.upload(tables("third") / "speakers.csv").url
    with redis(port):
        assert workspace.outcomes() == ["done"] * 3
    assert workspace.ask("SELECT state FROM curation_import") == ["active"] * 4


@pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")
def test_on_a_full_disk_nothing_is_saved_and_everybody_is_told(workspace, tables):
    workspace.env["DATABASE_URL"] = ""
    workspace.run("ingest", tables("first"))
    carla = workspace.open("--no-worker")
    page = carla.answer(carla.conflict("first"))

    server = psutil.Process(workspace.server.pid)
    server.rlimit(resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    refusal = carla.answer(page)
    assert refusal.status_code == 503
    assert "The disk is full" in refusal.text
    assert len(workspace.ask(DECISIONS)) == 1
    assert carla.get("/corpora/first/speakers/").ok
    server.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert carla.answer(page).ok
    assert len(workspace.ask(DECISIONS)) == 2

    workspace.trap('INSERT INTO "curation_import"')
    command = workspace.start("ingest", tables("second", 20_000))
    room = (workspace.home / "voxledger.sqlite3-wal").stat().st_size + 1_000_000
    workspace.caught().rlimit(resource.RLIMIT_FSIZE, (room, room))
    workspace.release()
    assert command.wait(120) == 1
    assert workspace.outcomes() == ["done", "failedThe disk is full or failing."]
    assert workspace.json("status")["speakers"] == 20


@pytest.mark.skipif(sys.platform != "linux", reason="sets another process's limits")
def test_a_full_disk_leaves_no_half_backup_and_spoils_no_export(workspace, tables, tmp_path):
    workspace.run("ingest", tables("first"))
    workspace.run("release", "v1", "--out", out := tmp_path / "out")

    def files():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    before = files()
    for args in (("backup", tmp_path / "b.zip"), ("release", "v1", "--out", out)):
        workspace.trap('SELECT "curation_release"')
        command = workspace.start(*args, stderr=subprocess.PIPE)
        workspace.caught().rlimit(resource.RLIMIT_FSIZE, (1000, 1000))
        workspace.release()
        assert command.communicate(timeout=120)[1].endswith("The disk is full.\n")
        assert command.returncode == 1
        assert files() == before
