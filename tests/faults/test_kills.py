"""Processes die at the worst moment: with all but the last statement of their work written."""

import signal

import psutil

from tests.curation.fetching import small
from tests.faults.lab import SHOWING_IMPORT
from tests.modeling.small import RECIPE, write_corpus
from tests.standins import StandIns, World

ACTIVE = "SELECT name FROM curation_import WHERE state = 'active'"
RELEASES, RUNS = "SELECT id FROM curation_release", "SELECT id FROM modeling_run"
FREEZING, RECORDING_RUN = 'INSERT INTO "curation_releasefile"', 'INSERT INTO "modeling_run"'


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
    workspace.kill_server()
    assert len(workspace.ask(ACTIVE)) == 2

    workspace.start("worker")
    assert workspace.outcomes() == ["done", "done"]
    assert workspace.ask("SELECT state FROM curation_import") == ["active"] * 3
    assert workspace.ask("SELECT count(*) FROM curation_speakerlabel") == [40]
    assert workspace.ask("SELECT username FROM curation_decision") == ["carla"]


def test_a_killed_release_and_a_killed_training_run_show_nothing_and_resume(workspace, tmp_path):
    workspace.run("ingest", write_corpus(tmp_path / "small"))
    workspace.trap(FREEZING)
    workspace.start("release", "v1", "--out", tmp_path / "out")
    workspace.kill_caught()
    assert not workspace.ask(RELEASES)
    assert not (tmp_path / "out").exists()

    (tmp_path / "small.toml").write_text(RECIPE)
    workspace.trap(RECORDING_RUN)
    workspace.start("experiment", tmp_path / "small.toml")
    workspace.kill_caught()
    assert not workspace.ask(RUNS)

    workspace.start("worker")
    assert set(workspace.outcomes()) == {"done"}
    assert sorted(workspace.ask("SELECT version FROM curation_release")) == ["experiment-1", "v1"]
    assert workspace.ask("SELECT count(*) FROM modeling_run") == [3]


def test_a_fetch_a_release_and_a_training_run_outlive_their_server(workspace, tables, tmp_path):
    stand_ins = workspace.enter_context(StandIns(World(small.PEOPLE, small.VIDEOS)))
    workspace.env |= stand_ins.environment()
    workspace.run("ingest", small.write_corpus(tmp_path / "lists", small.SPEAKERS))
    workspace.run("ingest", write_corpus(tmp_path / "small"), tables("first"), "--corpus", "small")
    carla = workspace.open()
    assert carla.answer(carla.conflict("small")).ok

    fetched = f"{ACTIVE} AND kind = 'fetch'"
    recipe = f"flag_clips = 0\n{RECIPE}"
    for path, asked, last_statement, shown, count in (
        ("corpora/voxceleb/fetches", {"sources": ["wikidata"]}, SHOWING_IMPORT, fetched, 1),
        ("corpora/small/releases", {"version": "v1"}, FREEZING, RELEASES, 1),
        ("experiments", {"corpus": "small", "text": recipe}, RECORDING_RUN, RUNS, 3),
    ):
        workspace.trap(last_statement)
        assert carla.post(f"/api/{path}/", json=asked).status_code == 202
        workspace.kill_server()
        assert not workspace.ask(shown)
        workspace.serve_again()
        assert set(workspace.outcomes()) == {"done"}
        assert len(workspace.ask(shown)) == count
    assert workspace.ask("SELECT username FROM curation_decision") == ["carla"]


def test_ctrl_c_stops_a_worker_and_leaves_its_job_to_the_next(workspace, tables):
    carla = workspace.open("--no-worker")
    workspace.trap('INSERT INTO "curation_import"')
    carla.upload(tables("first") / "speakers.csv")
    worker = workspace.start("worker")
    workspace.caught().send_signal(signal.SIGINT)
    workspace.release()
    worker.wait(60)
    assert workspace.ask("SELECT state FROM curation_job") in (["queued"], ["done"])

    workspace.start("worker")
    assert workspace.outcomes() == ["done"]
    assert workspace.ask("SELECT state FROM curation_import") == ["active"]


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
    # The step outlasted the server's patience, which must not count towards the job's failing.
    assert workspace.ask("SELECT crashes FROM curation_job WHERE state = 'queued'") == [0]
