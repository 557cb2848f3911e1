"""Finds what can be imported among the files and folders that a user names."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from curation.errors import UserError
from curation.importers.audio import is_audio, is_clutter
from curation.importers.fence import ANYWHERE, OUTSIDE, Fence
from curation.importers.kaldi import RECORDINGS, is_kaldi

ENDINGS = (".csv", ".tsv", ".tab", ".txt", ".lst", ".json", ".jsonl", ".ndjson", ".xlsx")
_LISTS = ("utt2age", "utt2dur")

# `audio/anna/1.wav` lacks a level: it is not the video `anna` of the speaker `audio`.
_NO_SPEAKER = frozenset({"audio", "audios", "clips", "recordings", "aac", "flac", "wav", "wavs"})
_NOTES = ("readme", "license", "licence", "copying", "notice", "changelog", "citation", "source.")


@dataclass
class Inputs:
    """`ignored` holds what was found in a folder and left out, each with the reason."""

    files: list[Path] = field(default_factory=list)
    audio_roots: list[Path] = field(default_factory=list)
    ignored: list[tuple[Path, str]] = field(default_factory=list)

    def paths(self) -> list[Path]:
        if not self.files and not self.audio_roots:
            raise UserError("There is no table, list or audio to import.")
        return [*self.files, *self.audio_roots]


def find_inputs(paths: Sequence[Path], fence: Fence = ANYWHERE) -> Inputs:
    found = Inputs()
    for path in paths:
        fence.check(path)
        if path.is_dir():
            _search(path, found, fence)
        elif path.name == RECORDINGS and path.is_file():
            found.audio_roots.append(path.parent)
        elif path.is_file():
            found.files.append(path)
        else:
            raise UserError(f"There is no file or folder {path}.")
    files = _distinct(found.files)
    ignored = sorted({(path, reason) for path, reason in found.ignored if path not in files})
    return Inputs(files, _distinct(found.audio_roots), ignored)


def _search(top: Path, found: Inputs, fence: Fence) -> None:
    def unreadable(error: OSError) -> None:
        found.ignored.append((Path(error.filename), error.strerror or "cannot be read"))

    seen = set()
    # Corpora are often linked into place, so links are followed, each folder once.
    for name, folders, files in os.walk(top, onerror=unreadable, followlinks=True):
        folder = Path(name)
        if fence != ANYWHERE:
            _keep_inside(folder, folders, files, found, fence)
        first_visit = (real := folder.resolve()) not in seen
        seen.add(real)
        folders[:] = sorted(each for each in folders if first_visit and not is_clutter(each))
        if first_visit and is_kaldi(folder):
            # Its lists say where the audio is, and `split4` only repeats them.
            folders.clear()
            found.audio_roots.append(folder)
            tables = [each for each in files if each.lower().endswith((".csv", ".tsv", ".xlsx"))]
            _sort_out(top, folder, [each for each in tables if not is_clutter(each)], found)
        elif first_visit:
            _sort_out(top, folder, [each for each in files if not is_clutter(each)], found)


def _keep_inside(
    folder: Path, folders: list[str], files: list[str], found: Inputs, fence: Fence
) -> None:
    links = [name for name in files if (folder / name).is_symlink()]
    for name in [*folders, *links]:
        if not fence.admits(folder / name):
            (folders if name in folders else files).remove(name)
            found.ignored.append((folder / name, OUTSIDE))


def _sort_out(top: Path, folder: Path, names: list[str], found: Inputs) -> None:
    others = [name for name in names if not is_audio(name)]
    if len(others) < len(names):
        if len(folder.parts) - len(top.parts) < 2 or folder.parent.name.lower() in _NO_SPEAKER:
            found.ignored.append((folder, "its audio is not laid out as speaker/video/clip"))
        else:
            root = folder.parents[1]
            if found.audio_roots[-1:] != [root]:
                found.audio_roots.append(root)
            # What lies beside the clips is their transcripts, not tables.
            if others:
                found.ignored.append((folder, "only the audio of this folder is read"))
            return
    for name in others:
        if name.lower().startswith(_NOTES):
            found.ignored.append((folder / name, "a note for people, not data"))
        elif _is_table(name.lower()) and (folder / name).is_file():
            found.files.append(folder / name)
        else:
            found.ignored.append((folder / name, "not a table, a list or audio"))


def _is_table(name: str) -> bool:
    """Lists in Kaldi's manner, such as `utt2age.train`, are known by how their names begin."""
    return name.removesuffix(".gz").endswith(ENDINGS) or name.startswith(_LISTS)


def _distinct(paths: list[Path]) -> list[Path]:
    return sorted({path.resolve(): path for path in paths}.values())
