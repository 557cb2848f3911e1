"""How much of a clip could be speech, for refusing to judge one that has too little."""

import numpy as np

from modeling.audio.decoding import SILENCE, Samples

FRAME_SECONDS = 0.03
# Speech rises this far above the quiet moments around it. Hum, hiss and a held note do not.
RISE_DB = 6
RANGE_DB = 35


def speech_seconds(samples: Samples, rate: int) -> float:
    """By energy alone, so music or clatter counts too."""
    size = round(FRAME_SECONDS * rate)
    # Differences weigh down rumble, whose level wanders.
    frames = np.diff(samples, prepend=samples[:1])[: len(samples) // size * size].reshape(-1, size)
    power = np.square(frames).mean(axis=1)
    audible = power[power > SILENCE**2]
    if not audible.size:
        return 0.0
    quiet, loud = np.percentile(audible, [5, 95])
    threshold = max(quiet * 10 ** (RISE_DB / 10), loud * 10 ** (-RANGE_DB / 10))
    return float(np.count_nonzero(audible > threshold) * FRAME_SECONDS)
