"""What all commands share: a database that is ready, progress bars, and short errors."""

import json
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, InterfaceError, connection

from curation import schema
from curation.errors import UserError
from curation.fetching.expiry import drop_expired
from curation.jobs import queue, running
from curation.models import Job
from curation.outages import outage


@contextmanager
def ready() -> Iterator[None]:
    """Prepares the database, and turns expected failures into a command's short ones."""
    try:
        schema.prepare()
        drop_expired()
        yield
    except (UserError, OSError) as error:
        raise CommandError(outage(error) or error) from error
    except (DatabaseError, InterfaceError) as error:
        reason = outage(error) or "The database cannot be used."
        raise CommandError(f"{reason} ({' '.join(str(error).split())})") from error
    except KeyboardInterrupt:
        raise CommandError("Stopped.", returncode=130) from None


class Command(BaseCommand):
    """`run` returns what `--json` prints, and `describe` puts the same into lines of text."""

    requires_system_checks = ()
    suppressed_base_arguments = {
        "--force-color", "--no-color", "--pythonpath", "--settings", "--traceback", "--verbosity",
        "--version",
    }  # fmt: skip
    has_json = True

    def add_options(self, parser: ArgumentParser) -> None:
        """Adds the command's own arguments, if it has any."""

    def run(self, **options: Any) -> Any:
        raise NotImplementedError

    def describe(self, result: Any) -> Sequence[str]:
        return ()

    def verify(self, result: Any) -> None:
        """Raises `CommandError` if a result that was worth printing is still a failure."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        self.add_options(parser)
        if self.has_json:
            parser.add_argument("--json", action="store_true", help="print one JSON document")

    def handle(self, *args: Any, **options: Any) -> None:
        with ready():
            result = self.run(**options)
        as_json = [json.dumps(result, indent=2)] if options.get("json") else None
        for line in as_json or self.describe(result):
            # A pipe on Windows, for one, cannot take every name.
            encoding = getattr(self.stdout, "encoding", None) or "utf-8"
            self.stdout.write(line.encode(encoding, "backslashreplace").decode(encoding))
        self.verify(result)

    def warn(self, text: str) -> None:
        self.stderr.write(text, self.style.WARNING)


@contextmanager
def showing(title: str) -> Iterator[Callable[[float], None]]:
    """A progress bar, from 0 to 1, for work that must stay out of the job table."""
    from curation.management.progress import progress_bars

    job = Job(pk=0, stage=title)
    with progress_bars([job]) as show:

        def progress(done: float) -> None:
            job.progress = done
            show(job)

        yield progress


def run_job(kind: str, title: str, params: dict[str, Any]) -> dict[str, Any]:
    """Does the work in this process, as a job that the pages show too, and returns its result."""
    [job] = run_jobs([queue.create(kind, title, params)])
    if job.state != Job.State.DONE:
        raise UserError(job.error or "The job was cancelled.")
    return dict(job.result)


def run_jobs(jobs: Sequence[Job]) -> Sequence[Job]:
    """Runs jobs side by side until each has ended, with a progress bar each on standard error."""
    from curation.management.progress import progress_bars

    with progress_bars(jobs) as show, ThreadPoolExecutor() as pool:

        def see_through(job: Job) -> None:
            # A worker may take the job first; then this only watches it.
            while not job.finished:
                if claimed := running.claim(job.pk):
                    running.execute(running.Run(claimed, show))
                else:
                    time.sleep(0.5)
                    queue.recover()
                job.refresh_from_db()
                show(job)

        def in_thread(job: Job) -> None:
            try:
                see_through(job)
            finally:
                connection.close()

        try:
            others = [pool.submit(in_thread, job) for job in jobs[1:]]
            see_through(jobs[0])
            for future in others:
                future.result()
        except KeyboardInterrupt:
            for job in jobs:
                queue.cancel(job)
            raise
    return jobs
