from django.db import connection

from curation.jobs.running import Run, claim, execute
from voxledger.celery import app

# The SQLite broker hands its options on to SQLAlchemy, which refuses this one. `work` sets it.
app.conf.broker_transport_options.pop("polling_interval", None)


@app.task(name="run_job")  # type: ignore[untyped-decorator]
def run_job(pk: int) -> None:
    """Harmless when delivered twice, since only one delivery can claim the job."""
    try:
        if job := claim(pk):
            execute(Run(job))
    finally:
        connection.close()
