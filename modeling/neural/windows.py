"""From a clip's samples to the windows that a pretrained encoder hears."""

import math

import numpy as np
import soxr
from numpy.typing import NDArray
from scipy.ndimage import maximum_filter1d

from modeling.audio.decoding import Samples

RATE = 16_000
FRAME_SAMPLES = 320
# Lengths are multiples of this, so that windows of different clips can share a batch unmasked.
STEP_SAMPLES = 16 * FRAME_SAMPLES
WINDOW_SAMPLES = 32 * STEP_SAMPLES
MOST_WINDOWS = 6
# Sound is what lies within this of the loud frames, and pauses are cut to twice the margin.
SOUND_RANGE_DB = 30
MARGIN_FRAMES = 15
LEVEL = 0.07


def windows(samples: Samples, rate: int) -> NDArray[np.float32]:
    """(windows, samples) at RATE, evenly spread over the clip and at most 10.24 s long.

    Neither the clip's gain nor the silence around its speech changes them.
    """
    speech = _levelled(samples if rate == RATE else soxr.resample(samples, rate, RATE))
    count = math.ceil(len(speech) / WINDOW_SAMPLES)
    length = math.ceil(len(speech) / count / STEP_SAMPLES) * STEP_SAMPLES
    speech = np.pad(speech, (0, max(0, length - len(speech))))
    starts = np.linspace(0, len(speech) - length, min(count, MOST_WINDOWS)).round().astype(int)
    return np.stack([speech[start : start + length] for start in starts])


def _levelled(samples: Samples) -> Samples:
    frames = np.pad(samples, (0, -len(samples) % FRAME_SAMPLES)).reshape(-1, FRAME_SAMPLES)
    power = frames.var(axis=1)
    # The tenth loudest frame, which neither a click nor any amount of silence moves.
    loud = np.sort(power)[-min(10, len(power))]
    sound = power >= loud * 10 ** (-SOUND_RANGE_DB / 10)
    kept = frames[maximum_filter1d(sound, 2 * MARGIN_FRAMES + 1)]
    return np.asarray(kept.ravel() * np.float32(LEVEL / (math.sqrt(power[sound].mean()) or 1)))
