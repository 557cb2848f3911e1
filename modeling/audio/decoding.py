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
        samples, file_rate = _read(file, start, end)
    if not samples.size:
        raise UnusableClip("empty: no samples")
    swing = float(samples.max()) - float(samples.min())
    if not np.isfinite(swing):
        raise UnusableClip("corrupt: some samples are not numbers")
    if swing < 2 * SILENCE:
        raise UnusableClip("silent")
    if file_rate != rate:
        samples = soxr.resample(samples, file_rate, rate)
    return samples


def open_clip(path: str | os.PathLike[str]) -> FileIO:
    try:
        # Opening a pipe would wait for ever.
        if not Path(path).is_file():
            raise MissingClip("unreadable: no such file")
        return FileIO(path)
    except OSError as error:
        raise MissingClip.because(error) from error


def _read(file: FileIO, start: float, end: float | None) -> tuple[Samples, int]:
    signature = file.read(4)
    if not signature:
        raise UnusableClip("empty: no bytes")
    file.seek(0)
    if signature in SNDFILE_SIGNATURES:
        try:
            return _read_with_sndfile(file, start, end)
        except soundfile.SoundFileError:
            # FFmpeg knows more codecs for these containers, and forgives more damage.
            file.seek(0)
    try:
        return _read_with_ffmpeg(file, start, end)
    except (av.FFmpegError, ValueError, OSError) as error:
        raise UnusableClip("corrupt: not audio in a known format") from error


def _read_with_sndfile(file: FileIO, start: float, end: float | None) -> tuple[Samples, int]:
    # libsndfile closes a descriptor that it fails to open, even when told not to.
    with soundfile.SoundFile(os.dup(file.fileno())) as sound:
        rate = _checked_rate(sound.samplerate)
        first = min(round(start * rate), sound.frames)
        last = sound.frames if end is None else min(round(end * rate), sound.frames)
        if first:
            sound.seek(first)
        # NumPy scales integers several times quicker than libsndfile does.
        stored, scale = ("int16", 2**-15) if sound.subtype == "PCM_16" else ("float32", 1)
        blocks: list[Samples] = []
        # Streamed files state no true length, so it is counted.
        for position in range(first, last, BLOCK_SAMPLES):
            block = sound.read(min(BLOCK_SAMPLES, last - position), stored) * np.float32(scale)
            if not len(block):
                break
            _check_length(position - first + len(block), rate)
            blocks.append(block if block.ndim == 1 else block.mean(axis=1))
    return _joined(blocks), rate


def _read_with_ffmpeg(file: FileIO, start: float, end: float | None) -> tuple[Samples, int]:
    with av.open(file, "r", options=CONTAINER_OPTIONS, metadata_errors="ignore") as container:
        if not container.streams.audio:
            raise UnusableClip("empty: no audio track")
        stream = container.streams.audio[0]
        if stream.codec_context is None:
            raise UnusableClip("corrupt: unknown codec")
        rate = _checked_rate(stream.rate)
        origin = float((stream.start_time or 0) * (stream.time_base or 0))
        seeking = start > PREROLL_SECONDS
        if seeking:
            container.seek(round((origin + start - PREROLL_SECONDS) * av.time_base))
        first = round(start * rate)
        last = sys.maxsize if end is None else round(end * rate)
        to_float = av.AudioResampler("fltp", rate=rate)
        # Packets are some 20 ms long: an array for each would cost more than decoding it.
        queue = av.AudioFifo()
        blocks: list[Samples] = []
        position = 0

        def drain() -> None:
            if (frame := queue.read()) is not None:
                block = frame.to_ndarray().mean(axis=0, dtype=np.float32)
                offset = position - len(block)
                blocks.append(block[max(first - offset, 0) : max(last - offset, 0)])
                _check_length(min(position, last) - first, rate)

        for frame in _frames(container.demux(stream)):
            if seeking:
                position, seeking = round(((frame.time or 0) - origin) * rate), False
            for converted in to_float.resample(frame):
                converted.pts = None
                queue.write(converted)
                position += converted.samples
            if position >= last:
                break
            if queue.samples >= BLOCK_SAMPLES:
                drain()
        drain()
    return _joined(blocks), rate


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


def _joined(blocks: list[Samples]) -> Samples:
    if len(blocks) == 1:
        return blocks[0]
    return np.concatenate([np.empty(0, np.float32), *blocks])


def _checked_rate(rate: int) -> int:
    if rate not in FILE_RATES:
        raise UnusableClip(f"corrupt: a sample rate of {rate} Hz")
    return rate


def _check_length(count: int, rate: int) -> None:
    if count > MAX_SECONDS * rate:
        raise UnusableClip(f"too long: over {MAX_SECONDS // 60} minutes; cut it into segments")
