"""Features on disk, one file for each clip, named by its audio's content.

Every file appears whole or not at all, and any writer would write the same thing. So processes and
machines share a folder without locks, and work that was killed is simply asked for again.
"""

import hashlib
import io
import os
import time
import uuid
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple, overload

import numpy as np

from modeling.audio.decoding import MissingClip, UnusableClip, decode, open_clip
from modeling.audio.extraction import Features, features
from modeling.audio.settings import FeatureSettings

# Raise it whenever decoding or features change their results, or their reasons to refuse.
VERSION = 1
DIGEST_LENGTH = 32
ABANDONED_SECONDS = 24 * 3600


class Clip(NamedTuple):
    """A file, or the part of it from `start` to `end` seconds."""

    path: str | os.PathLike[str]
    start: float = 0.0
    end: float | None = None


class FeatureCache:
    """The features of any clip under one FeatureSettings. Many settings may share a folder."""

    def __init__(self, folder: str | os.PathLike[str], settings: FeatureSettings) -> None:
        self.folder = Path(folder)
        self.settings = settings
        self.settings_key = _digest(VERSION, *asdict(settings).items())

    def fill(self, shard: Iterable[Clip]) -> dict[Clip, str]:
        """Compute what is missing for any batch of clips, and return the unusable ones' reasons."""
        self.sweep()
        unusable = {}
        for clip in shard:
            try:
                key = self.content_key(clip)
                if not self._entry(key, ".npy").exists():
                    self._compute(clip, key)
            except UnusableClip as error:
                unusable[clip] = str(error)
        return unusable

    def load(self, clip: Clip) -> Features:
        """(frames, dims), computed now if absent or damaged. Raises UnusableClip."""
        key = self.content_key(clip)
        try:
            with self._entry(key, ".npy").open("rb") as file:
                return np.lib.format.read_array(file, allow_pickle=False)
        except (FileNotFoundError, ValueError):
            return self._compute(clip, key)

    def sequence(self, clips: Sequence[Clip]) -> Sequence[Features]:
        """A view that loads a clip each time it is indexed. Leave out those that `fill` refused."""
        return _LazyFeatures(self, clips, range(len(clips)))

    def content_key(self, clip: Clip) -> str:
        """A name for the clip's audio that survives moving and copying, whatever the settings."""
        with open_clip(clip.path) as file:
            status = os.fstat(file.fileno())
            # Copying tools restore the modification time, but can't restore the change time.
            stamp = (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
            memo = self._path("hashes", _digest(str(Path(clip.path).absolute()), str(stamp)))
            content = _read_text(memo)
            if len(content) != DIGEST_LENGTH:
                try:
                    content = hashlib.file_digest(file, "sha256").hexdigest()[:DIGEST_LENGTH]
                except OSError as error:
                    raise MissingClip.because(error) from error
                self._write(memo, content.encode())
        return _digest(content, clip.start, clip.end)

    def _compute(self, clip: Clip, key: str) -> Features:
        if reason := _read_text(self._entry(key, ".txt")):
            raise UnusableClip(reason)
        try:
            samples = decode(clip.path, self.settings.rate, clip.start, clip.end)
            values = features(samples, self.settings)
        except MissingClip:
            raise
        except UnusableClip as error:
            self._remember(clip, key, ".txt", str(error).encode())
            raise
        buffer = io.BytesIO()
        np.lib.format.write_array(buffer, values, allow_pickle=False)
        self._remember(clip, key, ".npy", buffer.getvalue())
        return values

    def _remember(self, clip: Clip, key: str, suffix: str, data: bytes) -> None:
        # A file replaced since it was hashed must not answer for its old content.
        if self.content_key(clip) == key:
            self._write(self._entry(key, suffix), data)

    def _entry(self, key: str, suffix: str) -> Path:
        return self._path(self.settings_key, key + suffix)

    def _path(self, section: str, name: str) -> Path:
        return self.folder.joinpath(section, name[:2], name)

    def _write(self, path: Path, data: bytes) -> None:
        partial = self.folder / "partial" / uuid.uuid4().hex
        for folder in (partial.parent, path.parent):
            folder.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(data)
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)

    def sweep(self) -> None:
        """Remove what killed writers left, once it is too old to belong to a living one."""
        for partial in self.folder.glob("partial/*"):
            with suppress(FileNotFoundError):
                if partial.stat().st_mtime < time.time() - ABANDONED_SECONDS:
                    partial.unlink()


class _LazyFeatures(Sequence[Features]):
    def __init__(self, cache: FeatureCache, clips: Sequence[Clip], rows: range) -> None:
        self._cache, self._clips, self._rows = cache, clips, rows

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> Features: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[Features]: ...

    def __getitem__(self, index: int | slice) -> Features | Sequence[Features]:
        if isinstance(index, slice):
            return _LazyFeatures(self._cache, self._clips, self._rows[index])
        clip = self._clips[self._rows[index]]
        try:
            return self._cache.load(clip)
        except UnusableClip as error:
            raise UnusableClip(f"{clip.path}: {error}") from error


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(_plain(parts)).encode()).hexdigest()[:DIGEST_LENGTH]


def _plain(value: object) -> object:
    """So that 25 and 25.0 name the same entry."""
    if isinstance(value, tuple):
        return [_plain(part) for part in value]
    return float(value) if isinstance(value, int | float) else value


def _read_text(path: Path) -> str:
    try:
        # A power cut can leave a file of zeros.
        return path.read_bytes().strip(b"\0").decode(errors="replace")
    except FileNotFoundError:
        return ""
