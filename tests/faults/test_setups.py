"""Starting, securing and restoring a workspace, as its operator does."""

import socket

import requests

from tests.faults.servers import free_port
from tests.workspace import PASSWORD, wait_for


def test_a_teams_server_passes_the_deployment_check_and_speaks_only_https(workspace):
    del workspace.env["DJANGO_ALLOW_ASYNC_UNSAFE"]
    workspace.env["VOXLEDGER_HOSTS"] = "localhost:8443"
    assert "no issues" in workspace.run("check", "--deploy", "--fail-level=WARNING").stdout

    workspace.start("serve", "--no-worker", "--port", port := free_port())
    wait_for(lambda: is_listening(port))
    client = requests.Session()
    client.trust_env = False

    def get(path, **headers):
        return client.get(f"http://127.0.0.1:{port}{path}", headers=headers, allow_redirects=False)

    assert get("/healthz").status_code == 200
    assert get("/login/").headers["Location"] == "https://localhost:8443/login/"
    page = get("/login/", **{"X-Forwarded-Proto": "https"})
    assert page.status_code == 200
    assert "Secure" in page.headers["Set-Cookie"]
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert get("/login/", **{"X-Forwarded-Proto": "https", "Host": "other"}).status_code == 400


def test_a_new_workspace_takes_an_account_from_the_command_line(workspace):
    workspace.run("createsuperuser", "--no-input", "--username=carla", "--email=carla@example.org")
    assert workspace.ask("SELECT username FROM auth_user WHERE is_superuser") == ["carla"]
    listed = workspace.run("--help").stdout
    assert "  experiment " in listed
    assert "makemigrations" not in listed


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_running_server_carries_on_with_what_is_restored(workspace, tables, tmp_path):
    workspace.run("ingest", tables("first"))
    carla = workspace.open()
    page = carla.answer(carla.conflict("first"))
    workspace.run("backup", tmp_path / "backup.zip")
    carla.answer(page)
    workspace.run("restore", tmp_path / "backup.zip", "--replace")
    assert workspace.ask("SELECT id FROM curation_decision") == [1]

    assert "/login/" in carla.get("/").url
    carla.post("/login/", {"username": "carla", "password": PASSWORD})
    assert carla.answer(carla.conflict("first")).ok
    carla.upload(tables("second") / "speakers.csv")
    assert workspace.outcomes() == ["done"] * 2
    assert workspace.ask("SELECT id FROM curation_decision ORDER BY id") == [1, 2]
