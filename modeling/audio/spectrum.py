"""Samples to mel filter energies."""

from functools import cache

import numpy as np
import scipy.fft
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from modeling.audio.decoding import Samples
from modeling.audio.settings import FeatureSettings


def filter_edges(settings: FeatureSettings) -> NDArray[np.float64]:
    """(filters + 2,) in Hz, evenly spaced on HTK's mel scale."""
    low, high = np.log1p(np.array([settings.low_hz, settings.top_hz]) / 700)
    return 700 * np.expm1(np.linspace(low, high, settings.filters + 2))


@cache
def _filterbank(settings: FeatureSettings) -> NDArray[np.float32]:
    edges = filter_edges(settings)
    bins = np.fft.rfftfreq(settings.fft_size, 1 / settings.rate)
    triangles = [np.interp(bins, edges[i : i + 3], [0, 1, 0]) for i in range(settings.filters)]
    return np.array(triangles, np.float32)


def mel_energies(samples: Samples, settings: FeatureSettings) -> NDArray[np.float32]:
    """(frames, filters): power under each filter, for every frame that fits whole."""
    signal = samples.copy()
    signal[1:] -= settings.preemphasis * samples[:-1]
    frames = sliding_window_view(signal, settings.frame_samples)[:: settings.shift_samples]
    window = np.hamming(settings.frame_samples).astype(np.float32)
    spectrum = scipy.fft.rfft(frames * window, settings.fft_size)
    return (spectrum.real**2 + spectrum.imag**2) @ _filterbank(settings).T
