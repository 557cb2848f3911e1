"""Puts a backup in the workspace's place, in one transaction.

The tables are made again as they were when the backup was taken, filled, and then migrated. So
any later version restores it with the migrations that it has anyway.
"""

import json
import os
import shutil
import tempfile
import zlib
from collections.abc import Callable
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection
from django.db.models import Value
from django.db.models.functions import Concat, Substr
from django.utils import timezone

from curation import schema
from curation.backup import layout, tables
from curation.db import writing
from curation.errors import UserError
from curation.jobs import queue
from curation.models import Hold, Import, Job, Utterance

_DAMAGE = (
    BadZipFile,
    DataError,
    EOFError,
    IntegrityError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
    zlib.error,
)


def restore(path: Path, progress: Callable[[float], None], *, replace: bool) -> layout.Manifest:
    home = Path(settings.HOME)
    queue.recover()
    try:
        with ZipFile(path) as archive, tempfile.TemporaryDirectory(dir=home, prefix=".") as staging:
            manifest = _manifest(archive)
            _check_workspace(manifest, replace)
            for number, name in enumerate(manifest.files):
                with Path(staging, str(number)).open("wb") as copy:
                    shutil.copyfileobj(archive.open(layout.FILES + name), copy)
            # SQLite changes tables inside a transaction only with its checks put off.
            with connection.constraint_checks_disabled(), writing():
                schema.lock(Job)
                _check_workspace(manifest, replace)
                _load(archive, manifest, progress)
                _settle(manifest)
            for number, name in enumerate(manifest.files):
                (home / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.move(Path(staging, str(number)), home / name)
    except _DAMAGE as error:
        raise UserError(
            f"{path.name} is damaged, or is no backup ({error}). Nothing was changed."
        ) from error
    return manifest


def _manifest(archive: ZipFile) -> layout.Manifest:
    said = json.loads(archive.read(layout.MANIFEST))
    if said["format_version"] > layout.FORMAT_VERSION or schema.unknown(said["migrations"]):
        raise UserError(f"A later version made this backup. Install {said['voxledger']} or newer.")
    manifest = layout.Manifest(**said)
    if not all(map(layout.is_kept_file, manifest.files)):
        raise ValueError("it names a file outside the data folder")
    return manifest


def _check_workspace(manifest: layout.Manifest, replace: bool) -> None:
    in_use = User.objects.exists() or Import.objects.exists()
    if not replace and (in_use or any((settings.HOME / name).exists() for name in manifest.files)):
        raise UserError(
            f"The workspace in {settings.HOME} has data, which restoring would erase. "
            "Give --replace if that is what you want."
        )
    # It would go on writing under ids that now mean something else.
    if job := Job.objects.filter(state=Job.State.RUNNING).first():
        raise UserError(f"The job “{job}” is running. Cancel it, or wait for it to end.")


def _load(archive: ZipFile, manifest: layout.Manifest, progress: Callable[[float], None]) -> None:
    schema.drop_tables()
    found = tables.tables_of(schema.build(manifest.migrations))
    if found.keys() != manifest.tables.keys():
        raise ValueError("it has other tables than its migrations make")
    done, total = 0, sum(manifest.tables.values())
    for name, model in found.items():
        # Migrations may add rows, and the backup has its own copy of those.
        with connection.cursor() as cursor:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")
        with archive.open(layout.TABLES + name) as member:
            for rows in tables.load(model, member):
                done += rows
                progress(done / total)
    if done != total:
        raise ValueError("rows are missing")
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [*found.values()]):
            cursor.execute(statement)
    schema.migrate()


def _settle(manifest: layout.Manifest) -> None:
    """Nothing starts by itself: a trial restore must not ask the outside services."""
    Job.objects.filter(state__in=Job.UNFINISHED).update(
        state=Job.State.FAILED,
        stage="",
        error="The workspace was restored from a backup made before this job ended.",
        finished_at=timezone.now(),
    )
    Hold.objects.all().delete()
    before, now = manifest.home + os.sep, f"{settings.HOME}{os.sep}"
    moved = Utterance.objects.filter(path__startswith=before)
    moved.update(path=Concat(Value(now), Substr("path", len(before) + 1)))
