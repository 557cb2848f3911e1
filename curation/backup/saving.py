"""Writes a backup from one moment of the database, while others go on working."""

import json
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import asdict
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps
from django.conf import settings
from django.utils import timezone

from curation import schema
from curation.backup import layout, tables
from curation.db import snapshot
from curation.errors import UserError


def back_up(path: Path, progress: Callable[[float], None]) -> layout.Manifest:
    """The file appears whole or not at all, and only its owner can read it."""
    if path.exists():
        raise UserError(f"{path} exists already. Choose another name.")
    if not path.parent.is_dir():
        raise UserError(f"There is no folder {path.parent}.")
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as out:
                manifest = _write(out, progress)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    return manifest


def _write(archive: ZipFile, progress: Callable[[float], None]) -> layout.Manifest:
    found = tables.tables_of(apps)
    with snapshot():
        manifest = layout.Manifest(
            format_version=layout.FORMAT_VERSION,
            voxledger=version("voxledger"),
            created_at=timezone.now().isoformat(timespec="seconds"),
            home=str(settings.HOME),
            migrations=sorted(schema.applied()),
            tables={name: model._base_manager.count() for name, model in found.items()},
            files=[],
        )
        done, total = 0, sum(manifest.tables.values())
        for name, model in found.items():
            with archive.open(layout.TABLES + name, "w", force_zip64=True) as member:
                for rows in tables.dump(model, member):
                    done += rows
                    progress(done / total)
    # After the tables, since a file is written before the row that names it.
    for path in _kept_files():
        name = path.relative_to(settings.HOME).as_posix()
        with suppress(FileNotFoundError):
            archive.write(path, layout.FILES + name)
            manifest.files.append(name)
    archive.writestr(layout.MANIFEST, json.dumps(asdict(manifest), indent=2))
    return manifest


def _kept_files() -> Iterator[Path]:
    for top in sorted(Path(settings.HOME).iterdir()):
        if layout.is_kept(top.name) and top.is_dir():
            for path in sorted(top.rglob("*")):
                # The backup itself may be on its way into one of these folders.
                if path.is_file() and not path.parent.name.startswith(".backup-"):
                    yield path
