"""Audio files to mono samples, with no system ffmpeg."""

import math
import os
import sys
from collections.abc import Iterable, Iterator
from io import FileIO
from pathlib import Path
from typing import Self

import av
import numpy as np
import soundfile
import soxr
from numpy.typing import NDArray

from curation.errors import UserError

Samples = NDArray[np.float32]

MAX_SECONDS = 1800
# A peak below one step of 16-bit audio holds nothing but dither.
SILENCE = 1.5 / 32768
# Outside these a header is damaged, and resampling by it could fill the memory.
FILE_RATES = range(2_000, 768_001)
# libsndfile opens these quicker than FFmpeg, which probes; FFmpeg decodes Opus quicker.
SNDFILE_SIGNATURES = (b"RIFF", b"fLaC")
# Playlist formats name other files and addresses, so only self-contained ones are opened.
CONTAINER_OPTIONS = {
    "format_whitelist": "wav,w64,aiff,nistsphere,flac,mp3,ogg,mov,aac,matroska",
    "protocol_whitelist": "none",
}
BLOCK_SAMPLES = 1 << 17
# Players skip a bad packet, and many mp3 files end in one.
BAD_PACKET_SHARE = 0.01
# Lossy codecs need some audio before a seek point to settle.
PREROLL_SECONDS = 1.0


class UnusableClip(UserError):  # noqa: N818
    """A clip to list and skip. Its message is the reason, such as `silent`."""


class MissingClip(UnusableClip):
    """The file can't be opened now, which says nothing about its content."""

    @classmethod
    def because(cls, error: OSError) -> Self:
        return cls(f"unreadable: {error.strerror}")


def decode(
    path: str | os.PathLike[str], rate: int, start: float = 0.0, end: float | None = None
) -> Samples:
    """Mono samples, full scale 1, at `rate` Hz, from `start` to `end` seconds of a local file.

    Raises UnusableClip if that part is empty, silent, corrupt or longer than MAX_SECONDS.
    """
    if not 0 <= start < (math.inf if end is None else end):
        raise UnusableClip(f"empty: the segment runs from {start} s to {end} s")
    with open_clip(path) as file:
        return _read(file, rate, start, end)


class _Resampled:
    """Takes a clip block by block, since at a studio's rate it would fill the memory."""

    def __init__(self, file_rate: int, rate: int) -> None:
        if file_rate not in FILE_RATES:
            raise UnusableClip(f"corrupt: a sample rate of {file_rate} Hz")
        self._stream = soxr.ResampleStream(file_rate, rate, 1) if file_rate != rate else None
        self._room = MAX_SECONDS * file_rate
        self._blocks: list[Samples] = []
        self._low, self._high = math.inf, -math.inf

    def add(self, block: Samples) -> None:
        if not len(block):
            return
        # Streamed files state no true length, so it is counted.
        self._room -= len(block)
        if self._room < 0:
            raise UnusableClip(f"too long: over {MAX_SECONDS // 60} minutes; cut it into segments")
        low, high = float(block.min()), float(block.max())
        if not math.isfinite(high - low):
            raise UnusableClip("corrupt: some samples are not numbers")
        self._low, self._high = min(self._low, low), max(self._high, high)
        self._blocks.append(self._stream.resample_chunk(block) if self._stream else block)

    def whole(self) -> Samples:
        if not self._blocks:
            raise UnusableClip("empty: no samples")
        if self._high - self._low < 2 * SILENCE:
            raise UnusableClip("silent")
        if self._stream:
            self._blocks.append(self._stream.resample_chunk(np.empty(0, np.float32), last=True))
        return self._blocks[0] if len(self._blocks) == 1 else np.concatenate(self._blocks)


def open_clip(path: str | os.PathLike[str]) -> FileIO:
    try:
        # Opening a pipe would wait for ever.
        if not Path(path).is_file():
            raise MissingClip("unreadable: no such file")
        return FileIO(path)
    except OSError as error:
        raise MissingClip.because(error) from error


def _read(file: FileIO, rate: int, start: float, end: float | None) -> Samples:
    signature = file.read(4)
    if not signature:
        raise UnusableClip("empty: no bytes")
    file.seek(0)
    if signature in SNDFILE_SIGNATURES:
        try:
            return _read_with_sndfile(file, rate, start, end)
        except soundfile.SoundFileError:
            # FFmpeg knows more codecs for these containers, and forgives more damage.
            file.seek(0)
    try:
        return _read_with_ffmpeg(file, rate, start, end)
    except (av.FFmpegError, ValueError, OSError) as error:
        raise UnusableClip("corrupt: not audio in a known format") from error


def _read_with_sndfile(file: FileIO, rate: int, start: float, end: float | None) -> Samples:
    # libsndfile closes a descriptor that it fails to open, even when told not to.
    with soundfile.SoundFile(os.dup(file.fileno())) as sound:
        clip = _Resampled(sound.samplerate, rate)
        first = min(round(start * sound.samplerate), sound.frames)
        last = sound.frames if end is None else min(round(end * sound.samplerate), sound.frames)
        if first:
            sound.seek(first)
        # NumPy scales integers several times quicker than libsndfile does.
        stored, scale = ("int16", 2**-15) if sound.subtype == "PCM_16" else ("float32", 1)
        for position in range(first, last, BLOCK_SAMPLES):
            block = sound.read(min(BLOCK_SAMPLES, last - position), stored) * np.float32(scale)
            if not len(block):
                break
            clip.add(block if block.ndim == 1 else block.mean(axis=1))
    return clip.whole()


def _read_with_ffmpeg(file: FileIO, rate: int, start: float, end: float | None) -> Samples:
    with av.open(file, "r", options=CONTAINER_OPTIONS) as container:
        if not container.streams.audio:
            raise UnusableClip("empty: no audio track")
        stream = container.streams.audio[0]
        if stream.codec_context is None:
            raise UnusableClip("corrupt: unknown codec")
        file_rate = stream.codec_context.sample_rate
        clip = _Resampled(file_rate, rate)
        origin = float((stream.start_time or 0) * (stream.time_base or 0))
        seeking = start > PREROLL_SECONDS
        if seeking:
            container.seek(round((origin + start - PREROLL_SECONDS) * av.time_base))
        first = round(start * file_rate)
        last = sys.maxsize if end is None else round(end * file_rate)
        to_float = av.AudioResampler("fltp", rate=file_rate)
        # Packets are some 20 ms long: an array for each would cost more than decoding it.
        queue = av.AudioFifo()
        position = 0

        def drain() -> None:
            if (frame := queue.read()) is not None:
                block = frame.to_ndarray().mean(axis=0, dtype=np.float32)
                offset = position - len(block)
                clip.add(block[max(first - offset, 0) : max(last - offset, 0)])

        for frame in _frames(container.demux(stream)):
            if seeking:
                position, seeking = round(((frame.time or 0) - origin) * file_rate), False
            for converted in to_float.resample(frame):
                converted.pts = None
                queue.write(converted)
                position += converted.samples
            if position >= last:
                break
            if queue.samples >= BLOCK_SAMPLES:
                drain()
        drain()
    return clip.whole()


def _frames(packets: "Iterable[av.Packet[av.AudioStream]]") -> Iterator[av.AudioFrame]:
    good = bad = 0
    for packet in packets:
        try:
            yield from packet.decode()
            good += 1
        except av.InvalidDataError:
            bad += 1
    if bad > max(1, BAD_PACKET_SHARE * good):
        raise UnusableClip(f"corrupt: {bad} of {good + bad} packets can't be decoded")
