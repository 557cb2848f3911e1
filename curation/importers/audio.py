"""Folders of audio laid out as `speaker/video/clip`. Files are listed, never opened."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from curation.entries import Entry, Utterance
from curation.errors import UserError
from curation.importers.cells import id_fault
from curation.importers.fence import Fence
from curation.importers.reading import Progress, Reading
from curation.importers.tables import skipped
from curation.importers.voxceleb import corpus_of, source_of

AUDIO_ENDINGS = (".wav", ".flac", ".mp3", ".opus", ".m4a", ".ogg")

_Clip = tuple[str, str, str]


def open_tree(root: Path, fence: Fence) -> tuple[Reading, str]:
    """The clips under `root`, which holds the speakers, and a SHA-256 of their paths and sizes."""
    root = root.resolve()
    listing = hashlib.sha256()
    clips = []
    try:
        for speaker, video, file in _walk(root, fence):
            listing.update(os.fsencode(f"{file.path}\0{file.stat().st_size}\n"))
            clips.append((speaker, video, file.name))
    except OSError as error:
        raise UserError(f"{error.filename} cannot be read: {error.strerror}.") from error
    if not clips:
        raise UserError(f"{root} holds no audio laid out as speaker/video/clip.")
    progress = Progress()
    corpus = corpus_of({speaker for speaker, _, _ in clips})
    entries = _utterances(root, progress.over(clips))
    return Reading(
        "audio folder", entries, progress, source_of(corpus), corpus
    ), listing.hexdigest()


def is_clutter(name: str) -> bool:
    """Hidden files, Office's lock files, and what macOS adds to archives."""
    return name.startswith((".", "~$")) or name == "__MACOSX"


def is_audio(name: str) -> bool:
    return name.lower().endswith(AUDIO_ENDINGS)


def _walk(root: Path, fence: Fence) -> Iterator[tuple[str, str, os.DirEntry[str]]]:
    for speaker in filter(os.DirEntry.is_dir, _listed(str(root), fence)):
        for video in filter(os.DirEntry.is_dir, _listed(speaker.path, fence)):
            for file in _listed(video.path, fence):
                if is_audio(file.name) and file.is_file():
                    yield speaker.name, video.name, file


def _listed(folder: str, fence: Fence) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as found:
        inside = (each for each in found if not each.is_symlink() or fence.admits(each.path))
        return sorted((each for each in inside if not is_clutter(each.name)), key=lambda e: e.name)


def _utterances(root: Path, clips: Iterable[_Clip]) -> Iterator[Entry]:
    for number, (speaker, video, name) in enumerate(clips, 1):
        clip = name.rpartition(".")[0]
        if fault := id_fault(speaker) or id_fault(video) or id_fault(clip):
            yield skipped(number, f"{speaker}/{video}/{name}", fault)
        else:
            yield Utterance(speaker, video, clip, path=str(root.joinpath(speaker, video, name)))
