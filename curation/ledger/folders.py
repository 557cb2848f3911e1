"""Imports what is on the server already, for a curator who is not logged in to that machine."""

import os
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from django.conf import settings

from curation.errors import UserError
from curation.importers import find_inputs
from curation.jobs import queue
from curation.jobs.running import Run
from curation.ledger.ingest import Request, data_folders, ingest
from curation.models import Job

_LEFT_OUT_LOGGED = 50


def import_from_server(request: Request, username: str) -> Job:
    """Queues the job. A relative path is under the first of VOXLEDGER_DATA_FOLDERS that has it."""
    folders = settings.DATA_FOLDERS
    if not folders:
        raise UserError(
            "No folder is open to imports. Start the server with VOXLEDGER_DATA_FOLDERS."
        )
    if not request.path or not request.path.isprintable():
        raise UserError("Name a folder or file.")
    places = [folder / request.path for folder in folders]
    found = next((p for p in places if data_folders().admits(p) and os.path.exists(p)), None)  # noqa: PTH110
    if found is None:
        names = " or ".join(map(str, folders))
        raise UserError(f"There is no folder or file “{request.path[:200]}” under {names}.")
    request = replace(request, path=str(found.resolve()), fenced=True)
    title = f"Import {Path(request.path).name}"
    return queue.start("folder", title, asdict(request), username)


def folder_job(run: Run) -> dict[str, Any]:
    """The search is part of the job, since a million clips take a while to list."""
    request = Request(**run.params)
    run.progress(0, "Looking for tables, lists and audio", now=True)
    inputs = find_inputs([Path(request.path)], request.fence)
    for path, reason in inputs.ignored[:_LEFT_OUT_LOGGED]:
        run.log(f"Left out {path}: {reason}")
    return ingest(run, [replace(request, path=str(path)) for path in inputs.paths()])
