"""Jobs' progress on standard error: bars on a terminal, plain lines in a log."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from curation.models import Job

_LINE_EVERY = 10


@contextmanager
def progress_bars(jobs: Sequence[Job]) -> Iterator[Callable[[Job], None]]:
    console = Console(stderr=True, markup=False, highlight=False)
    columns = (
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False),
    )
    printed: dict[int, tuple[str, float]] = {}
    bars = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    tasks = {job.pk: bars.add_task(job.title, total=1) for job in jobs}

    def show(job: Job) -> None:
        text = f"{job.stage or job.title} {job.rate}".rstrip()
        bars.update(tasks[job.pk], completed=job.progress, description=text)
        stage, at = printed.get(job.pk, ("", 0.0))
        is_news = stage != job.stage or time.monotonic() - at > _LINE_EVERY
        if bars.disable and job.stage and is_news:
            printed[job.pk] = job.stage, time.monotonic()
            console.print(f"{job.progress:4.0%} {text}", soft_wrap=True)

    with bars:
        yield show
