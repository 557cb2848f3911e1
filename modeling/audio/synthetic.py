"""Synthetic voices for the sample corpus and for tests: vowels from a source and a filter.

The trends follow real voices loosely, and age shows more plainly than it does in life. Results on
these voices say nothing about people.
"""

import hashlib
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
import soundfile
from numpy.typing import NDArray

from modeling.audio.decoding import Samples

RATE = 16_000
SYLLABLE_SECONDS = 0.2
GAP_SECONDS = 0.04
# Formants in Hz of five vowels, roughly as a grown man says them.
VOWELS = np.array(
    [
        [300, 2250, 2950, 3600],
        [480, 1850, 2550, 3550],
        [720, 1200, 2500, 3500],
        [520, 880, 2450, 3400],
        [330, 850, 2300, 3350],
    ]
)
BANDWIDTHS = np.array([80, 100, 140, 200])
AGES = (5, 12, 18, 50, 90)
PITCH_HZ = {"female": (290, 245, 220, 198, 175), "male": (290, 235, 128, 112, 120)}
FORMANT_SCALE = {"female": (1.45, 1.3, 1.21, 1.16, 1.1), "male": (1.45, 1.26, 1.04, 0.99, 0.94)}


class _Voice(NamedTuple):
    pitch_hz: float
    formant_scale: float
    wear: float
    """0 in youth and about 1 in old age: more breath, more tremor and duller formants."""


def synthesise(
    *, age: float, gender: str, speaker: str, clip: str = "", seconds: float = 3.0, seed: int = 0
) -> Samples:
    """Samples at RATE. `speaker` fixes the voice's quirks, and `clip` what is said and how.

    A gender other than `female` or `male` sounds between the two.
    """
    voice = _voice(age, gender, _generator(seed, speaker))
    random = _generator(seed, speaker, clip)
    voice = voice._replace(pitch_hz=voice.pitch_hz * random.lognormal(0, 0.03))
    length = round(seconds * RATE)
    count = int(seconds / SYLLABLE_SECONDS) + 1
    # Every vowel in turn, so that short clips differ by their speakers more than by their words.
    vowels = np.resize(random.permutation(VOWELS), (count, VOWELS.shape[1]))
    gaps = np.zeros((count, round(GAP_SECONDS * RATE)))
    speech = np.hstack([_syllables(voice, vowels, random), gaps]).ravel()[:length]
    speech *= random.uniform(0.3, 0.7) / np.abs(speech).max()
    return np.asarray(speech + random.normal(0, 3e-4, length), np.float32)


def write_wav(to: str | os.PathLike[str] | BinaryIO, samples: Samples, rate: int = RATE) -> None:
    """As 16-bit PCM, making a path's folders."""
    if isinstance(to, str | os.PathLike):
        Path(to).parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(to, samples, rate, "PCM_16", format="WAV")


def _generator(*names: object) -> np.random.Generator:
    return np.random.default_rng(list(hashlib.sha256(ascii(names).encode()).digest()))


def _voice(age: float, gender: str, random: np.random.Generator) -> _Voice:
    def typical(table: Mapping[str, Sequence[float]]) -> float:
        curve = table.get(gender) or np.mean(list(table.values()), axis=0)
        return float(np.interp(age, AGES, curve))

    return _Voice(
        pitch_hz=typical(PITCH_HZ) * random.lognormal(0, 0.07),
        formant_scale=typical(FORMANT_SCALE) * random.lognormal(0, 0.015),
        wear=max((age - 15) / 70 + random.normal(0, 0.07), 0),
    )


def _syllables(
    voice: _Voice, vowels: NDArray[np.int_], random: np.random.Generator
) -> NDArray[np.float64]:
    """(syllables, samples) from (syllables, formants)."""
    count, length = len(vowels), round(SYLLABLE_SECONDS * RATE)
    time = np.arange(length) / RATE
    start, slope, phase = random.normal(size=(3, count, 1))
    tremor = 0.03 * voice.wear * np.sin(2 * np.pi * (6 * time + phase))
    pitch = voice.pitch_hz * np.exp(0.04 * start + 0.3 * slope * time + tremor)
    cycles = np.cumsum(pitch, axis=1) / RATE
    # Smooth pulses, since single samples would alias.
    pulses = np.exp(-(((cycles % 1 - 0.5) * RATE / pitch) ** 2))
    breath = random.normal(0, 0.01 + 0.05 * voice.wear, pulses.shape)

    hertz = np.fft.rfftfreq(length, 1 / RATE)
    formants = (vowels * voice.formant_scale * random.lognormal(0, 0.02, vowels.shape))[..., None]
    widths = BANDWIDTHS[:, None] * (1 + 1.5 * voice.wear)
    tract = np.prod(formants**2 / (formants**2 - hertz**2 + 1j * hertz * widths), axis=1)
    glottis = 1j * hertz / (100 + 1j * hertz) ** 2
    sound = np.fft.irfft(np.fft.rfft(pulses + breath) * tract * glottis, length)
    envelope = np.sqrt(np.hanning(length)) * random.lognormal(0, 0.15, (count, 1))
    return np.asarray(sound / sound.std(axis=1, keepdims=True) * envelope)
