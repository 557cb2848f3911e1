"""Four noisier tracks of a training utterance, at the levels of Kaldi's x-vector recipe."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import scipy.fft
import soundfile
from scipy.signal import fftconvolve

from curation.errors import UserError
from modeling.audio import Clip, UnusableClip, decode
from modeling.audio.decoding import Samples
from modeling.evaluation.sampling import lot

TRACKS = 4
NOISE_DB, MUSIC_DB, BABBLE_DB = (0, 15), (5, 15), (13, 20)
BABBLE_VOICES = (3, 7)
# Without MUSAN, babble is drawn from the start of one clip each of this many speakers.
BABBLE_SPEAKERS, BABBLE_SECONDS = 100, 30
ATTEMPTS = 20

Source = Callable[[int, np.random.Generator], Samples]


class Musan(NamedTuple):
    """The wav and FLAC files under each subfolder of that name. `rirs` may be empty."""

    noise: list[Path]
    music: list[Path]
    speech: list[Path]
    rirs: list[Path]


def read_musan(folder: Path) -> Musan:
    found = {
        part: sorted(p for p in (folder / part).rglob("*") if p.suffix.lower() in (".wav", ".flac"))
        for part in Musan._fields
    }
    if empty := [part for part, files in found.items() if not files and part != "rirs"]:
        raise UserError(f"{folder} is not laid out like MUSAN: no audio in {', '.join(empty)}.")
    return Musan(**found)


class Augmenter:
    """`voices` has a clip of each training speaker, for babble where there is no `musan`."""

    def __init__(
        self, rate: int, *, musan: Musan | None, voices: Mapping[str, Clip], seed: int
    ) -> None:
        self.rate, self.musan, self.seed = rate, musan, seed
        chosen = sorted(voices, key=lambda speaker: lot(seed, "babble", speaker))
        self.voices = {speaker: voices[speaker] for speaker in chosen[:BABBLE_SPEAKERS]}
        self._voice = cache(self._decode_voice)

    def tracks(self, samples: Samples, *, utterance: str, speaker: str) -> list[Samples]:
        """TRACKS of them, as long as `samples`, and the same whenever asked for again."""
        random = np.random.default_rng(list(lot(self.seed, "tracks", utterance)))

        def mixed(source: Source, decibels: tuple[int, int]) -> Samples:
            return mix(samples, source(len(samples), random), random.uniform(*decibels))

        if self.musan is None:
            babble = partial(_babble, partial(self._other_voice, speaker))
            return [
                mixed(_generated_noise, NOISE_DB),
                mixed(babble, BABBLE_DB),
                mixed(_generated_noise, NOISE_DB),
                mixed(babble, BABBLE_DB),
            ]
        noise, music, speech, rirs = (partial(self._excerpt, files) for files in self.musan)
        return [
            mixed(noise, NOISE_DB),
            mixed(music, MUSIC_DB),
            mixed(partial(_babble, speech), BABBLE_DB),
            reverberate(samples, rirs(None, random)) if self.musan.rirs else mixed(noise, NOISE_DB),
        ]

    def _excerpt(
        self, files: list[Path], length: int | None, random: np.random.Generator
    ) -> Samples:
        """`length` samples of one of the files, or all of it."""
        for _ in range(ATTEMPTS):
            path = files[random.integers(len(files))]
            # A recording may well be silent in places.
            with suppress(UnusableClip, soundfile.SoundFileError):
                if length is None:
                    return decode(path, self.rate)
                seconds = length / self.rate
                start = random.uniform(0, max(0, soundfile.info(path).duration - seconds))
                return np.resize(decode(path, self.rate, start, start + seconds), length)
        raise UserError(f"{ATTEMPTS} draws in a row were silent or unreadable, the last {path}.")

    def _other_voice(self, speaker: str, length: int, random: np.random.Generator) -> Samples:
        others = [other for other in self.voices if other != speaker]
        if not others:
            raise UserError("Babble needs at least two training speakers.")
        voice = self._voice(others[random.integers(len(others))])
        return np.resize(np.roll(voice, random.integers(len(voice))), length)

    def _decode_voice(self, speaker: str) -> Samples:
        path, start, end = self.voices[speaker]
        return decode(path, self.rate, start, end)[: BABBLE_SECONDS * self.rate].copy()


def mix(speech: Samples, other: Samples, decibels: float) -> Samples:
    """With `other` that many decibels below the speech."""
    return speech + _at_level(other, _level(speech) * 10 ** (-decibels / 20))


def reverberate(speech: Samples, response: Samples) -> Samples:
    """As long and as loud as before, with the direct sound in its old place."""
    direct = int(np.abs(response).argmax())
    heard = fftconvolve(speech, response)[direct : direct + len(speech)]
    return _at_level(heard.astype(np.float32), _level(speech))


def _babble(voice: Source, length: int, random: np.random.Generator) -> Samples:
    count = random.integers(*BABBLE_VOICES, endpoint=True)
    voices = [_at_level(voice(length, random), 1) for _ in range(count)]
    return np.asarray(np.sum(voices, axis=0))


def _generated_noise(length: int, random: np.random.Generator) -> Samples:
    """From white to brown. The lowest 1% of the band stays flat, or rumble would take all."""
    size = scipy.fft.next_fast_len(length, real=True)
    spectrum = scipy.fft.rfft(random.standard_normal(size, np.float32))
    slope = np.linspace(0, 1, len(spectrum), dtype=np.float32).clip(0.01) ** -random.uniform(0, 1)
    return np.asarray(scipy.fft.irfft(spectrum * slope, size)[:length], np.float32)


def _level(samples: Samples) -> float:
    return float(np.sqrt(np.mean(np.square(samples))))


def _at_level(samples: Samples, level: float) -> Samples:
    return samples * np.float32(level / (_level(samples) or 1))
