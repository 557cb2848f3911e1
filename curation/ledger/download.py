"""Downloads the published files, checks them against their hashes, and imports them."""

import hashlib
import tempfile
from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.request import urlopen

from django.conf import settings

from curation.errors import UserError
from curation.importers import published
from curation.jobs.running import Run
from curation.ledger.ingest import Request, ingest

TIMEOUT_SECONDS = 60


def git_blob_id(path: Path) -> str:
    header = b"blob %d\0" % path.stat().st_size
    with path.open("rb") as file:
        return hashlib.file_digest(file, lambda: hashlib.sha1(header)).hexdigest()


def download_job(run: Run) -> dict[str, Any]:
    """Files that arrived whole are kept, so that a retry fetches only the others."""
    folder = Path(settings.HOME) / "downloads"
    folder.mkdir(exist_ok=True)
    total, done = sum(file.size for file in published.FILES), 0
    for file in published.FILES:
        path = folder / file.name
        if not (path.exists() and git_blob_id(path) == file.blob_id):
            _download(
                file, path, run.part(f"Downloading {file.name}", done / total, file.size / total)
            )
            run.log(f"{file.name} matches its hash.")
        done += file.size
    return ingest(run, [Request(str(folder / file.name)) for file in published.FILES])


def _download(file: published.File, path: Path, progress: Callable[[float], None]) -> None:
    url = f"{settings.DOWNLOAD_URL or published.URL}/{file.name}"
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, file.name)
        try:
            with urlopen(url, timeout=TIMEOUT_SECONDS) as reply, draft.open("wb") as copy:
                while copy.tell() < 2 * file.size and (chunk := reply.read(1 << 18)):
                    copy.write(chunk)
                    progress(min(1, copy.tell() / file.size))
        except (OSError, HTTPException) as error:
            raise UserError(f"Could not download {url}: {error}. Nothing was imported.") from error
        if git_blob_id(draft) != file.blob_id:
            raise UserError(f"{file.name} does not match its published hash. Nothing was imported.")
        draft.replace(path)
