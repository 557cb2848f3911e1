"""From audio files to features. See docs/audio.md."""

from modeling.audio.cache import Clip, FeatureCache
from modeling.audio.decoding import UnusableClip, decode
from modeling.audio.extraction import features
from modeling.audio.settings import PRESETS, FeatureSettings

__all__ = [
    "PRESETS",
    "Clip",
    "FeatureCache",
    "FeatureSettings",
    "UnusableClip",
    "decode",
    "features",
]
