from django.db import connection

from curation.jobs.running import Run, claim, execute
from voxledger.celery import app


@app.task(name="run_job")  # type: ignore[untyped-decorator]
def run_job(pk: int) -> None:
    """Harmless when delivered twice, since only one delivery can claim the job."""
    try:
        if job := claim(pk):
            execute(Run(job))
    finally:
        connection.close()
