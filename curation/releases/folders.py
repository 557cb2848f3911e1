"""Exports on disk: writing one without harm to what is there, and checking one."""

import hashlib
import json
import tempfile
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from curation.errors import UserError
from curation.models import Release
from curation.releases.export import MANIFEST, export, manifest_in

LONGEST_MANIFEST = 20_000_000
_FIRST_FILES = (MANIFEST, "README.md", "speakers.csv", "ages.csv")
_IDENTITY = ("corpus", "version", "frozen_at")

Folder = Path | zipfile.Path


class Verdict(NamedTuple):
    """`files` says of each name whether it is `intact`, `changed`, `missing` or `unlisted`."""

    manifest: dict[str, Any]
    files: dict[str, str]

    def named(self, *states: str) -> list[str]:
        return [name for name, state in self.files.items() if state in states]


def verify(path: Path) -> dict[str, Any]:
    """Checks a folder or a zip against its manifest, and against the release if that is here."""
    if not path.exists():
        raise UserError(f"There is no folder or zip {path}.")
    try:
        if path.is_dir():
            verdict = _check(_top(path))
        else:
            with zipfile.ZipFile(path) as archive:
                verdict = _check(_top(zipfile.Path(archive)))
    except zipfile.BadZipFile as error:
        raise UserError(f"{path} is neither a folder nor a whole zip: {error}.") from None
    manifest = verdict.manifest
    here = Release.objects.filter(corpus__name=manifest["corpus"], version=manifest["version"])
    original = next((each for each in here if _is_same(each.manifest, manifest)), None)
    # Whoever edits a file can edit its sum too.
    if original and manifest != manifest_in(export(original, manifest["formats"])):
        verdict.files[MANIFEST] = "changed"
    return {
        **{name: manifest[name] for name in _IDENTITY},
        "ok": not verdict.named("changed", "missing"),
        "compared_with_original": original is not None,
        **{state: verdict.named(state) for state in ("intact", "changed", "missing", "unlisted")},
    }


def _top(folder: Folder) -> Folder:
    """A download holds one folder, and unpacking it often makes another around that."""
    if (folder / MANIFEST).is_file():
        return folder
    inner = [each for each in folder.iterdir() if each.is_dir() and (each / MANIFEST).is_file()]
    if len(inner) != 1:
        raise UserError(f"{folder} holds no {MANIFEST}, so it is not one exported release.")
    return inner[0]


def _check(folder: Folder) -> Verdict:
    try:
        with (folder / MANIFEST).open("rb") as file:
            manifest = json.loads(file.read(LONGEST_MANIFEST))
        sums = {name: each["sha256"] for name, each in manifest["files"].items()}
        texts = [*(manifest[name] for name in _IDENTITY), *manifest["formats"]]
        if not sums or not all(isinstance(text, str) for text in texts):
            raise ValueError
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise UserError(f"{folder / MANIFEST} is damaged, or is not a release's.") from None
    # Only what lies in the folder is opened, whatever the manifest names.
    present = {each.name: each for each in folder.iterdir() if each.is_file()}
    files = {name: "unlisted" for name in sorted(present.keys() - {MANIFEST}) if name[0] != "."}
    for name, expected in sums.items():
        if name not in present:
            files[name] = "missing"
        else:
            files[name] = "intact" if _sum(present[name]) == expected else "changed"
    return Verdict(manifest, files)


def _sum(file: Folder) -> str:
    digest = hashlib.sha256()
    with file.open("rb") as stream:
        while block := stream.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


def _is_same(first: dict[str, Any], second: dict[str, Any]) -> bool:
    return all(first.get(name) == second.get(name) for name in _IDENTITY)


def check_destination(folder: Path, names: Iterable[str] = _FIRST_FILES) -> Verdict:
    """Nothing but an unchanged export is ever overwritten. Returns the one that is there."""
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file. Give --out a folder.")
    there = _export_in(folder)
    ours = {MANIFEST, *there.named("intact")} if there.manifest else set()
    for name in names:
        if name not in ours and (folder / name).exists():
            raise UserError(
                f"{folder} holds a {name} that is no unchanged export. Choose another folder."
            )
    return there


def _export_in(folder: Path) -> Verdict:
    with suppress(UserError, FileNotFoundError):
        return _check(folder)
    return Verdict({}, {})


def write_folder(release: Release, wanted: Iterable[str], folder: Path) -> dict[str, Any]:
    """Returns the manifest. An export of this release gains formats; another's is replaced."""
    before = check_destination(folder).manifest
    had = before["formats"] if _is_same(before, release.manifest) else []
    files = export(release, [*wanted, *had])
    there = check_destination(folder, files)
    folder.mkdir(parents=True, exist_ok=True)
    # Files get their names only once all of them are written whole.
    with tempfile.TemporaryDirectory(dir=folder, prefix=".") as draft:
        for name, content in files.items():
            Path(draft, name).write_bytes(content)
        for name in set(there.named("intact")) - files.keys():
            (folder / name).unlink()
        for name in files:
            Path(draft, name).replace(folder / name)
    return manifest_in(files)
