"""MFCC and log-mel features of one clip."""

from functools import cache

import numpy as np
import scipy.fft
from numpy.typing import NDArray

from modeling.audio.decoding import Samples, UnusableClip
from modeling.audio.settings import FeatureSettings
from modeling.audio.spectrum import filter_edges, mel_energies

Features = NDArray[np.float32]

MIN_FRAMES = 10
ENERGY_FLOOR = 1e-10
DEVIATION_FLOOR = 1e-5
# Speech lies within this range of a clip's loud frames; the narrow end is for noisy clips.
SPEECH_RANGE_DB = (10, 30)
# The share of the way from a clip's quiet frames to its loud ones that is still background.
BACKGROUND_SHARE = 0.2


def features(samples: Samples, settings: FeatureSettings) -> Features:
    """(frames, settings.dims) from mono samples at `settings.rate`.

    Raises UnusableClip if fewer than MIN_FRAMES frames are left.
    """
    if len(samples) < settings.frame_samples + (MIN_FRAMES - 1) * settings.shift_samples:
        raise UnusableClip(f"too short: under {MIN_FRAMES} frames")
    energies = mel_energies(samples, settings)
    values: Features = np.log(np.maximum(energies, ENERGY_FLOOR))
    if settings.kind == "mfcc":
        values = values @ _cosines(settings)
    if settings.deltas:
        # Before frames are dropped, so that no slope spans a gap.
        values = np.hstack([values, _deltas(values)])
    if settings.speech_only:
        values = values[_is_speech(energies @ _deemphasis(settings))]
        if len(values) < MIN_FRAMES:
            raise UnusableClip(f"too little speech: under {MIN_FRAMES} frames")
    if settings.normalisation != "none":
        values -= values.mean(axis=0)
    if settings.normalisation == "mean_variance":
        values /= np.maximum(values.std(axis=0), DEVIATION_FLOOR)
    return values


@cache
def _cosines(settings: FeatureSettings) -> Features:
    """(filters, coefficients): the orthonormal DCT-II as a matrix."""
    basis = scipy.fft.dct(np.eye(settings.filters), norm="ortho")
    return basis[:, : settings.coefficients].astype(np.float32)


@cache
def _deemphasis(settings: FeatureSettings) -> Features:
    """(filters,) weights that undo pre-emphasis, under which hiss would outweigh vowels."""
    centres = filter_edges(settings)[1:-1]
    response = 1 - settings.preemphasis * np.exp(-2j * np.pi * centres / settings.rate)
    return np.asarray(np.abs(response) ** -2, np.float32)


def _deltas(values: Features) -> Features:
    """The least-squares slope over five frames, repeating the first and the last."""
    padded = np.concatenate([values[[0, 0]], values, values[[-1, -1]]])
    slopes: Features = (padded[3:-1] - padded[1:-3] + 2 * (padded[4:] - padded[:-4])) / 10
    return slopes


def _is_speech(power: Features) -> NDArray[np.bool_]:
    """(frames,) by energy, relative to the clip itself so that its gain does not matter."""
    audible = np.sort(power[power > ENERGY_FLOOR])
    if not audible.size:
        return np.zeros(len(power), bool)
    # The 5th and 95th percentiles, which a click or a dropout does not move.
    tail = len(audible) // 20
    quiet, loud = float(audible[tail]), float(audible[-1 - tail])
    narrowest, widest = (10 ** (-db / 10) * loud for db in SPEECH_RANGE_DB)
    background: float = quiet * (loud / quiet) ** BACKGROUND_SHARE
    return power > min(max(background, widest), narrowest)
