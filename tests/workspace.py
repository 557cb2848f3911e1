"""The product as users run it: real processes, on a database and a broker of their own."""

import json
import os
import re
import subprocess
import sys
import time
import uuid
from contextlib import ExitStack
from pathlib import Path

from benchmarks.product import new_database

ROOT = Path(__file__).resolve().parents[1]
COMMAND = [sys.executable, "-m", "voxledger"]
PASSWORD = "correct horse battery"


def wait_for(condition, seconds=60):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return value


class Workspace(ExitStack):
    """Leaving it stops every process that it started."""

    def __init__(self, home):
        super().__init__()
        self.home = Path(home)
        server = os.environ.get("VOXLEDGER_TEST_DATABASE_URL", "")
        self.env = os.environ | {
            # Each has a queue of its own, since tests run side by side.
            "VOXLEDGER_QUEUE": uuid.uuid4().hex,
            "VOXLEDGER_HOME": str(home),
            "DATABASE_URL": self.enter_context(new_database(server)),
            "DJANGO_SETTINGS_MODULE": "voxledger.settings",
            "PYTHONPATH": str(ROOT),
        }

    def run(self, *args, status=0):
        done = subprocess.run(
            [*COMMAND, *map(str, args)], env=self.env, capture_output=True, text=True, timeout=600
        )
        assert done.returncode == status, done.stderr
        return done

    def json(self, *args):
        return json.loads(self.run(*args, "--json").stdout)

    def start(self, *args, **options):
        process = subprocess.Popen([*COMMAND, *map(str, args)], env=self.env, text=True, **options)
        self.enter_context(process)
        self.callback(process.terminate)
        return process

    def serve(self, *args):
        """Starts the app, which has no account yet. Sets `url`, `setup_url` and `server`."""
        self.server = self.start("serve", "--port", 0, *args, stdout=subprocess.PIPE)
        self.url, self.setup_url = (
            re.search(r"http://\S+", self.server.stdout.readline())[0] for _ in range(2)
        )
        self.url = self.url.rstrip("/")

    def first_login(self, page, username="carla"):
        """Creates the first account in the browser, which leaves it logged in."""
        page.goto(self.setup_url)
        page.fill("[name=username]", username)
        page.fill("[name=password1]", PASSWORD)
        page.fill("[name=password2]", PASSWORD)
        with page.expect_navigation():
            page.keyboard.press("Enter")
