"""Hands the ledger's long work to the workers."""

from collections.abc import Sequence
from dataclasses import asdict

from curation.errors import UserError
from curation.jobs.queue import start
from curation.ledger.ingest import set_years
from curation.ledger.previews import Preview
from curation.models import Corpus, Import, Job


def upload(token: str, previews: Sequence[Preview], username: str) -> Job:
    wanted = [each for each in previews if not each.left_out]
    faults = [f"{each.name}: {each.error}" for each in wanted if each.error]
    if faults or not wanted:
        fault = faults[0] if faults else "Every file is left out."
        raise UserError(f"Nothing was imported. {fault}")
    title = f"Import {wanted[0].name if len(wanted) == 1 else f'{len(wanted)} files'}"
    params = {"token": token, "files": [asdict(each.request) for each in wanted]}
    return start("upload", title, params, username)


def withdraw(imported: Import, username: str, *, restore: bool = False) -> Job:
    title = f"{'Restore' if restore else 'Withdraw'} {imported.name}"
    return start("withdraw", title, {"import_id": imported.pk, "restore": restore}, username)


def download(username: str) -> Job:
    title = "Download VoxCeleb’s lists and the 2021 table"
    return start("download", title, {}, username, lane="download")


def load_sample(username: str) -> Job:
    return start("sample", "Load the sample", {}, username)


def remove_sample(username: str) -> Job:
    return start("remove_sample", "Remove the sample", {}, username)


def change_years(corpus: Corpus, first: int | None, last: int | None, username: str) -> Job:
    set_years(corpus, (first or 0, last or 0) if first or last else None)
    return start("rebuild", f"Relabel {corpus.name}", {}, username)
