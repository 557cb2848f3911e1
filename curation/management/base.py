"""What all commands share: a database that is ready, progress bars, and short errors."""

import json
import time
from argparse import ArgumentParser
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from curation.errors import UserError
from curation.fetching.expiry import drop_expired
from curation.jobs import queue, running
from curation.models import Job


def prepare_database() -> None:
    with FileLock(settings.HOME / "migrate.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)


class Command(BaseCommand):
    """`run` returns what `--json` prints, and `describe` puts the same into lines of text."""

    requires_system_checks = ()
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
        try:
            prepare_database()
            drop_expired()
            result = self.run(**options)
        except (UserError, OSError) as error:
            raise CommandError(error) from error
        except OperationalError as error:
            raise CommandError(f"The database cannot be used: {error}") from error
        except KeyboardInterrupt:
            raise CommandError("Stopped.", returncode=130) from None
        as_json = [json.dumps(result, indent=2)] if options.get("json") else None
        for line in as_json or self.describe(result):
            self.stdout.write(line)
        self.verify(result)

    def warn(self, text: str) -> None:
        self.stderr.write(text, self.style.WARNING)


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
