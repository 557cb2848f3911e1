"""A release as files: the same bytes every time."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from curation.models import Release, ReleaseContent, ReleaseFile
from curation.releases import formats
from curation.releases.clips import clips_of
from curation.releases.formats import ALWAYS, Files, Material
from curation.releases.frozen import Frozen

MANIFEST = "manifest.json"
_UNIX = 3


def open_frozen(release: Release) -> Frozen:
    stored = ReleaseContent.objects.values_list("frozen", flat=True).get(release=release)
    return Frozen.from_bytes(bytes(stored))


def first_files(frozen: Frozen) -> Files:
    """What every export holds."""
    files = formats.write(ALWAYS, Material(frozen, list, {}))
    return _with_manifest(frozen.about, [ALWAYS], files)


def export(release: Release, wanted: Iterable[str] = ()) -> Files:
    """Each format is written once, at its first export, and from then on read back."""
    names = formats.chosen(wanted, release.manifest["has"])
    exporter = _Exporter(release)
    for name in names:
        exporter.add(name)
    files = exporter.files
    return _with_manifest(json.loads(files.pop(MANIFEST)), names, files)


class _Exporter:
    def __init__(self, release: Release) -> None:
        self.release = release
        self.files: Files = {}

    @cached_property
    def material(self) -> Material:
        frozen = open_frozen(self.release)
        return Material(frozen, lambda: clips_of(self.release.corpus, frozen), self.files)

    def add(self, name: str) -> None:
        kept = self.release.files.filter(format=name)
        if not kept.exists():
            rows = packed(name, formats.write(name, self.material))
            # One statement: of two first exports at once, both go on with the winner's files.
            ReleaseFile.objects.bulk_create(
                (ReleaseFile(release=self.release, **row) for row in rows), ignore_conflicts=True
            )
        for file, content in kept.values_list("name", "packed"):
            self.files[file] = zlib.decompress(content)


def packed(format_name: str, files: Files) -> list[dict[str, Any]]:
    return [
        {"format": format_name, "name": name, "packed": zlib.compress(content, 1)}
        for name, content in files.items()
    ]


def _with_manifest(about: Mapping[str, Any], names: list[str], files: Files) -> Files:
    sums = {
        name: {"sha256": hashlib.sha256(content).hexdigest(), "bytes": len(content)}
        for name, content in sorted(files.items())
    }
    manifest = {**about, "formats": names, "files": sums}
    return files | {MANIFEST: json.dumps(manifest, indent=2, ensure_ascii=False).encode() + b"\n"}


def manifest_in(files: Files) -> dict[str, Any]:
    return dict(json.loads(files[MANIFEST]))


def zipped(release: Release, wanted: Iterable[str] = ()) -> bytes:
    """One folder, with no trace of when or where it was packed."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(export(release, wanted).items()):
            entry = zipfile.ZipInfo(f"{release}/{name}")
            entry.create_system, entry.external_attr = _UNIX, 0o100644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, 3)
    return buffer.getvalue()
