"""Processes die at the worst moment: with all but the last statement of their work written."""

import signal

import psutil

from tests.faults.lab import SHOWING_IMPORT, wait_until_gone
from tests.modeling.small import RECIPE, write_corpus

ACTIVE = "SELECT name FROM curation_import WHERE state = 'active'"


def test_an_import_outlives_its_worker_and_its_server(workspace, tables):
    workspace.run("ingest", tables("first"))
    carla = workspace.open()
    assert carla.answer(carla.conflict("first")).ok

    workspace.trap(SHOWING_IMPORT)
    carla.upload(tables("second") / "speakers.csv")
    worker = workspace.caught()
    workspace.trap(SHOWING_IMPORT)
    worker.suspend()
    workspace.release()
    worker.kill()

    # The server starts another worker, which resumes the job, and goes when the server goes.
    successor = workspace.caught()
    assert successor.pid != worker.pid
    assert carla.get("/imports/").text.count("speakers.csv") == 1
    workspace.server.kill()
    wait_until_gone([successor])
    workspace.release()
    assert len(workspace.ask(ACTIVE)) == 2

    workspace.start("worker")
    assert workspace.outcomes() == ["done", "done"]
    assert workspace.ask("SELECT state FROM curation_import") == ["active"] * 3
    assert workspace.ask("SELECT count(*) FROM curation_speakerlabel") == [40]
    assert workspace.ask("SELECT username FROM curation_decision") == ["carla"]


def test_a_killed_release_and_a_killed_training_run_show_nothing_and_resume(workspace, tmp_path):
    workspace.run("ingest", write_corpus(tmp_path / "small"))
    workspace.trap('INSERT INTO "curation_releasefile"')
    workspace.start("release", "v1", "--out", tmp_path / "out")
    workspace.kill_caught()
    assert not workspace.ask("SELECT id FROM curation_release")
    assert not (tmp_path / "out").exists()

    (tmp_path / "small.toml").write_text(RECIPE)
    workspace.trap('INSERT INTO "modeling_run"')
    workspace.start("experiment", tmp_path / "small.toml")
    workspace.kill_caught()
    assert not workspace.ask("SELECT id FROM modeling_run")

    workspace.start("worker")
    assert set(workspace.outcomes()) == {"done"}
    assert sorted(workspace.ask("SELECT version FROM curation_release")) == ["experiment-1", "v1"]
    assert workspace.ask("SELECT count(*) FROM modeling_run") == [3]


def test_ctrl_c_leaves_no_process_and_nothing_half_done(workspace, tables):
    folder = tables("first")
    workspace.trap(SHOWING_IMPORT)
    command = workspace.start("ingest", folder)
    workspace.caught().send_signal(signal.SIGINT)
    assert command.wait(60) == 130
    workspace.release()
    assert workspace.outcomes() == ["cancelled"]
    assert not workspace.ask("SELECT id FROM curation_import")

    carla = workspace.open()
    workspace.trap(SHOWING_IMPORT)
    carla.upload(folder / "speakers.csv")
    workspace.caught()
    children = psutil.Process(workspace.server.pid).children(recursive=True)
    workspace.server.send_signal(signal.SIGINT)
    assert workspace.server.wait(60) == 0
    assert children
    assert not any(child.is_running() for child in children)
    assert not workspace.ask(ACTIVE)
