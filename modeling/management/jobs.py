from typing import Any

from curation.errors import UserError
from curation.management.base import run_jobs
from curation.models import Job


def finish(job: Job) -> dict[str, Any]:
    """Sees a queued job through in this process, and returns its result."""
    run_jobs([job])
    if job.state != Job.State.DONE:
        raise UserError(job.error or "The job was cancelled.")
    return dict(job.result)
