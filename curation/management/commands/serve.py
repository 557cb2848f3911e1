import gc
import os
import signal
import subprocess
import sys
import threading
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from django.conf import settings
from django.db import DatabaseError
from django.urls import reverse

from curation.errors import UserError
from curation.jobs import queue
from curation.management import base
from curation.management.server import listening, warm_up
from curation.team.accounts import first_account_token

LOOPBACK = "127.0.0.1"


class Command(base.Command):
    help = "Serves the app on 127.0.0.1, with a worker."
    has_json = False

    def add_options(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--host", default=LOOPBACK, help="another address, behind a proxy")
        parser.add_argument("--no-worker", action="store_true", help="jobs wait for `worker`")

    def run(
        self, *, host: str = LOOPBACK, port: int = 8000, no_worker: bool = False, **_: Any
    ) -> Any:
        warm_up()
        try:
            server = listening(host, port)
        except (OSError, ValueError, OverflowError) as error:
            raise UserError(f"Cannot listen on {host}:{port} ({error}). Try --port N.") from error
        # A name such as `localhost` has several addresses, and then there is no one port.
        local = f"http://{LOOPBACK}:{getattr(server, 'effective_port', port)}"
        address = f"https://{settings.HOSTS[0]}" if settings.HOSTS else local
        self.stdout.write(f"VoxLedger is running at {address}{reverse('home')} (Ctrl-C stops it)")
        if token := first_account_token():
            self.stdout.write(
                f"Create the first account: {address}{reverse('setup', args=[token])}"
            )
        self.stdout.flush()
        # Requests make little garbage, and many short collections keep each of them quick.
        gc.freeze()
        gc.set_threshold(10_000, 10, 10)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with ExitStack() as stack:
            if not no_worker:
                stack.enter_context(_worker())
            server.run()


@contextmanager
def _worker() -> Iterator[None]:
    ending = threading.Event()
    keeper = threading.Thread(target=_keep_worker, args=[ending])
    keeper.start()
    try:
        yield
    finally:
        ending.set()
        keeper.join()


def _keep_worker(ending: threading.Event) -> None:
    """Starts it again whenever it dies, or the jobs would wait for ever."""
    command = [sys.executable, "-m", "voxledger", "worker", f"--parent={os.getpid()}"]
    while not ending.is_set():
        # In a session of its own, so that Ctrl-C reaches it once, through us.
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True) as worker:
            while not ending.wait(1) and worker.poll() is None:
                pass
            worker.terminate()
            try:
                worker.wait(3)
            except subprocess.TimeoutExpired:
                worker.kill()
                worker.wait()
                with suppress(DatabaseError):  # The next start finds the jobs in any case.
                    queue.take_back(worker.pid)
