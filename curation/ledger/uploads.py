"""Uploaded files wait in the data folder between their preview and their import."""

import secrets
import shutil
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile

from curation.errors import UserError
from curation.jobs.running import Run
from curation.ledger.ingest import ingest_job

KEPT_SECONDS = 7 * 24 * 3600
_FOLDER = "my-corpus"
"""A table of speakers joins the corpus that is named like its folder, unless told otherwise."""


def _root() -> Path:
    return Path(settings.HOME) / "uploads"


def keep(files: Sequence[UploadedFile[Any]]) -> str:
    """Returns the token under which they can be found."""
    names = [Path(file.name or "").name for file in files]
    if not names:
        raise UserError("Choose at least one file.")
    if len(set(names)) < len(names):
        raise UserError("Two of the files have the same name. Upload them one after the other.")
    for old in _root().glob("*"):
        if time.time() - old.stat().st_mtime > KEPT_SECONDS:
            drop(old.name)
    token = secrets.token_hex(16)
    folder = _root() / token / _FOLDER
    try:
        folder.mkdir(parents=True)
        for name, file in zip(names, files, strict=True):
            with (folder / name).open("wb") as copy:
                shutil.copyfileobj(file, copy)
    except OSError as error:
        drop(token)
        raise UserError(f"The files could not be kept: {error.strerror}.") from error
    return token


def waiting(token: str) -> list[Path]:
    return sorted((_root() / token / _FOLDER).glob("*"))


def drop(token: str) -> None:
    shutil.rmtree(_root() / token, ignore_errors=True)


def upload_job(run: Run) -> dict[str, Any]:
    """After a failure the files stay, so that the user can correct the settings."""
    result = ingest_job(run)
    drop(run.params["token"])
    return result
