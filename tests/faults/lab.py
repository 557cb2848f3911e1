"""A workspace in real processes, with the means to interrupt them and to look at what is left."""

import html
import re
import sqlite3
import subprocess
from contextlib import closing
from urllib.parse import urlsplit

import psutil
import psycopg
import requests

from curation.jobs.queue import is_alive
from tests.workspace import PASSWORD, Workspace, wait_for

SHOWING_IMPORT = 'UPDATE "curation_corpus" SET "inventory"'
"""The last statement before an import shows."""


class Lab(Workspace):
    def __init__(self, home):
        super().__init__(home)
        self.env["DJANGO_SETTINGS_MODULE"] = "tests.faults.settings"

    def ask(self, query):
        """The first column of each row."""
        url = self.env["DATABASE_URL"]
        database = psycopg.connect(url) if url else sqlite3.connect(self.home / "voxledger.sqlite3")
        with closing(database):
            return [row[0] for row in database.execute(query)]

    def trap(self, statement):
        (self.home / "setting").write_text(statement)
        (self.home / "setting").rename(self.home / "trap")

    def caught(self):
        wait_for((self.home / "caught").exists, 180)
        return psutil.Process(int((self.home / "caught").read_text()))

    def release(self):
        (self.home / "caught").unlink()

    def kill_caught(self):
        process = self.caught()
        process.kill()
        wait_until_gone([process])
        self.release()

    def outcomes(self):
        """Once all jobs have ended: the state of each, with any error."""
        unfinished = "SELECT id FROM curation_job WHERE state IN ('queued', 'running')"
        wait_for(lambda: not self.ask(unfinished), 180)
        return self.ask(
            "SELECT state || error FROM curation_job WHERE kind != 'shards' ORDER BY id"
        )

    def open(self, *args):
        """Serves, and returns the first curator's browser."""
        self.serve(*args)
        return Person(self.url, self.setup_url, "carla")

    def kill_server(self):
        """While its worker is caught, which goes with it."""
        worker = self.caught()
        self.server.kill()
        wait_until_gone([worker])
        self.release()

    def serve_again(self):
        """At the same address, where browsers are still logged in."""
        self.server = self.start("serve", "--port", urlsplit(self.url).port, stdout=subprocess.PIPE)
        self.server.stdout.readline()


def wait_until_gone(processes):
    wait_for(lambda: not any(is_alive(process.pid) for process in processes))


class Person(requests.Session):
    def __init__(self, url, link, username):
        super().__init__()
        self.url, self.trust_env = url, False
        self.get(link)
        self.post(link, {"username": username, "password1": PASSWORD, "password2": PASSWORD})

    def request(self, method, url, **options):
        headers = {"X-CSRFToken": self.cookies.get("voxledger_csrf", "")}
        return super().request(
            method, self.url + url.removeprefix(self.url), headers=headers, timeout=180, **options
        )

    def invite(self, username):
        page = self.post("/team/invitations/", {"role": "annotator"})
        return Person(self.url, re.search(r"/join/[\w-]+/", page.text)[0], username)

    def upload(self, *paths):
        files = [("files", (path.name, path.read_bytes())) for path in paths]
        return self.post(self.post("/uploads/", files=files).url, {"import": ""})

    def conflict(self, corpus):
        return self.get(f"/corpora/{corpus}/conflicts/next/")

    def answer(self, page, **options):
        version = html.unescape(re.search(r'name="version" value="(\d+)"', page.text)[1])
        return self.post(page.url, {"version": version, "action": "cannot_tell"}, **options)
