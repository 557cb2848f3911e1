"""The first look at the audio: its bandwidth, its features, and which clips are of no use."""

from collections.abc import Sequence
from contextlib import suppress
from statistics import median

import numpy as np
from numpy.typing import NDArray

from modeling.audio import Clip, FeatureCache, FeatureSettings, UnusableClip, decode
from modeling.embeddings.threads import in_parts
from modeling.pipeline.orders import Shard

WIDE, NARROW = 16_000, 8_000
CLIPS_MEASURED = 15
SECONDS_MEASURED = 10
# Wideband speech falls by some 10 dB from the lower of the two bands to the upper.
EMPTY_BAND_DB = -30


def useful_rate(clips: Sequence[Clip]) -> int:
    """8 kHz if most of the audio holds nothing above 4 kHz, whatever its headers say; else 16."""
    falls = []
    for path, start, end in clips[:: max(1, len(clips) // CLIPS_MEASURED)]:
        with suppress(UnusableClip):
            samples = decode(path, WIDE, start, min(start + SECONDS_MEASURED, end or np.inf))
            power = np.abs(np.fft.rfft(samples * np.hanning(len(samples)), 1 << 18)) ** 2
            bands = [band.mean() + 1e-20 for band in np.array_split(power, 8)]
            falls.append(10 * np.log10(bands[5] / bands[2]))
    return NARROW if falls and median(falls) < EMPTY_BAND_DB else WIDE


def hear(cache: FeatureCache, clip: Clip) -> tuple[str, int, str]:
    """The clip's content key and number of frames, or the reason why it is unusable."""
    try:
        return cache.content_key(clip), len(cache.load(clip)), ""
    except UnusableClip as error:
        return "", 0, str(error)


def hear_shard(shard: Shard) -> NDArray[np.void]:
    cache = FeatureCache(shard.store.folder, FeatureSettings(**shard.settings))
    cache.sweep()
    parts = in_parts(lambda rows: [hear(cache, shard.clips[r])[:2] for r in rows], len(shard.clips))
    return np.array([row for part in parts for row in part], [("key", "U32"), ("frames", "i4")])
