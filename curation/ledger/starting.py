"""Hands the ledger's long work to the workers."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from curation.errors import UserError
from curation.jobs.queue import start
from curation.ledger.ingest import set_years
from curation.ledger.previews import Preview
from curation.models import Corpus, Import, Job

Work = tuple[str, str, dict[str, Any]]
"""A job's kind, title and parameters. A command runs it itself."""

LOADING_SAMPLE: Work = "sample", "Load the sample", {}
REMOVING_SAMPLE: Work = "remove_sample", "Remove the sample", {}


def import_title(names: Sequence[str]) -> str:
    return f"Import {names[0] if len(names) == 1 else f'{len(names)} files'}"


def withdrawing(imported: Import, *, restore: bool) -> Work:
    title = f"{'Restore' if restore else 'Withdraw'} {imported.name}"
    return "withdraw", title, {"import_id": imported.pk, "restore": restore}


def upload(token: str, previews: Sequence[Preview], username: str) -> Job:
    wanted = [each for each in previews if not each.left_out]
    faults = [f"{each.name}: {each.error}" for each in wanted if each.error]
    if faults or not wanted:
        fault = faults[0] if faults else "Every file is left out."
        raise UserError(f"Nothing was imported. {fault}")
    title = import_title([each.name for each in wanted])
    params = {"token": token, "files": [asdict(each.request) for each in wanted]}
    return start("upload", title, params, username)


def withdraw(imported: Import, username: str, *, restore: bool = False) -> Job:
    return start(*withdrawing(imported, restore=restore), username)


def download(username: str) -> Job:
    title = "Download VoxCeleb’s lists and the 2021 table"
    return start("download", title, {}, username, lane="download")


def load_sample(username: str) -> Job:
    return start(*LOADING_SAMPLE, username)


def remove_sample(username: str) -> Job:
    return start(*REMOVING_SAMPLE, username)


def change_years(corpus: Corpus, first: int | None, last: int | None, username: str) -> Job:
    set_years(corpus, (first or 0, last or 0) if first or last else None)
    return start("rebuild", f"Relabel {corpus.name}", {}, username)
