"""Samples to mel filter energies, in one compiled pass.

A library FFT works along one frame at a time, and each NumPy step around it crosses memory again.
Here the clip is cut into LANES stretches laid side by side, so that every step is a loop over the
lanes, which compiles to vector instructions, and a frame never leaves the processor's cache.
Arrays are flat, with the lane varying fastest: fixed offsets are what lets the compiler do that.
"""

from functools import cache
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from modeling.audio.decoding import Samples
from modeling.audio.settings import FeatureSettings

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

LANES = 32
# A complex point: the real parts of all lanes, then their imaginary parts.
POINT = 2 * LANES

_compiled = numba.njit(cache=True, nogil=True, fastmath={"contract"}, error_model="numpy")


class _Bins(NamedTuple):
    """Tables with a row for each frequency bin k, from 0 to half the FFT size."""

    roots: Floats
    """The real and imaginary parts of exp(-2 pi i k / size)."""
    places: Indices
    """Where the butterflies leave point k: its bits reversed."""
    edges: Indices
    """The filter edge at or below the bin. Edge j is the peak of filter j - 1."""
    weights: Floats
    """The bin's weights in the filters that peak at that edge and at the next."""


def filter_edges(settings: FeatureSettings) -> NDArray[np.float64]:
    """(filters + 2,) in Hz, evenly spaced on HTK's mel scale."""
    low, high = np.log1p(np.array([settings.low_hz, settings.top_hz]) / 700)
    return 700 * np.expm1(np.linspace(low, high, settings.filters + 2))


def mel_energies(samples: Samples, settings: FeatureSettings) -> Floats:
    """(frames, filters): the power under each filter, for every frame that fits whole."""
    shift = settings.shift_samples
    frames = 1 + (len(samples) - settings.frame_samples) // shift
    steps = -(-frames // LANES)
    # The kernel checks no bounds. The leading zero is for the first sample's pre-emphasis.
    padded = np.zeros(1 + LANES * steps * shift + settings.frame_samples, np.float32)
    padded[1 : 1 + len(samples)] = samples
    # Three spare rows take the weight that falls outside the first and last filters.
    energies = np.zeros((steps, settings.filters + 3, LANES), np.float32)
    preemphasis = np.float32(settings.preemphasis)
    _analyse(padded, preemphasis, shift, _window(settings), *_bins(settings), energies)
    return energies[:, 1:-2].transpose(2, 0, 1).reshape(-1, settings.filters)[:frames]


@cache
def _window(settings: FeatureSettings) -> Floats:
    return np.hamming(settings.frame_samples).astype(np.float32)


@cache
def _bins(settings: FeatureSettings) -> _Bins:
    points = settings.fft_size // 2
    bins = np.arange(points + 1)
    angles = -np.pi * bins / points
    bits = points.bit_length() - 1
    edges = filter_edges(settings)
    hertz = bins * settings.rate / settings.fft_size
    share, edge = np.modf(np.interp(hertz, edges, np.arange(len(edges))))
    return _Bins(
        roots=np.column_stack([np.cos(angles), np.sin(angles)]).astype(np.float32),
        places=np.array([int(f"{k % points:0{bits}b}"[::-1], 2) for k in bins], np.intp),
        edges=edge.astype(np.intp),
        # `_add_power` leaves every amplitude doubled.
        weights=(np.column_stack([1 - share, share]) / 4).astype(np.float32),
    )


@_compiled
def _analyse(
    padded: Floats,
    preemphasis: np.float32,
    shift: int,
    window: Floats,
    roots: Floats,
    places: Indices,
    edges: Indices,
    weights: Floats,
    energies: Floats,
) -> None:
    steps, points = len(energies), len(roots) - 1
    rows = (steps - 1) * shift + len(window)
    stretches = np.empty(rows * LANES, np.float32)
    for row in range(rows):
        for lane in range(LANES):
            # Unsigned, so that no check for a negative index is compiled.
            at = np.uintp(lane * steps * shift + row)
            stretches[row * LANES + lane] = padded[at + np.uintp(1)] - preemphasis * padded[at]
    data = np.empty(points * POINT, np.float32)
    spare = np.empty(points * POINT, np.float32)
    for step in range(steps):
        # Even samples become real parts and odd ones imaginary, which halves the FFT.
        frame = stretches[step * shift * LANES :]
        for row in range(len(window)):
            gain = window[row]
            for lane in range(LANES):
                data[row * LANES + lane] = gain * frame[row * LANES + lane]
        data[len(window) * LANES :] = 0
        span = 1
        while span < points:
            _butterflies(data, spare, roots, span)
            data, spare = spare, data
            span *= 2
        _add_power(data, roots, places, edges, weights, energies[step].reshape(-1))


@_compiled
def _butterflies(source: Floats, target: Floats, roots: Floats, span: int) -> None:
    """One stage of a constant-geometry FFT: only the roots differ from stage to stage."""
    half = (len(roots) - 1) // 2
    for pair in range(half):
        k = 2 * (pair & -span)
        cos, sin = roots[k, 0], roots[k, 1]
        a, b, out = POINT * pair, POINT * (pair + half), 2 * POINT * pair
        for lane in range(LANES):
            a_real, a_imag = source[a + lane], source[a + LANES + lane]
            b_real, b_imag = source[b + lane], source[b + LANES + lane]
            real, imag = a_real - b_real, a_imag - b_imag
            target[out + lane] = a_real + b_real
            target[out + LANES + lane] = a_imag + b_imag
            target[out + POINT + lane] = real * cos - imag * sin
            target[out + POINT + LANES + lane] = real * sin + imag * cos


@_compiled
def _add_power(
    data: Floats, roots: Floats, places: Indices, edges: Indices, weights: Floats, energies: Floats
) -> None:
    """Recover each bin from point k and its mirror, and add its power to two filters."""
    for k in range(len(places)):
        cos, sin = roots[k, 0], roots[k, 1]
        falling, rising = weights[k, 0], weights[k, 1]
        a, b = data[POINT * places[k] :], data[POINT * places[-1 - k] :]
        out = energies[LANES * edges[k] :]
        for lane in range(LANES):
            a_real, a_imag, b_real, b_imag = a[lane], a[LANES + lane], b[lane], b[LANES + lane]
            odd_real, odd_imag = a_imag + b_imag, b_real - a_real
            real = a_real + b_real + cos * odd_real - sin * odd_imag
            imag = a_imag - b_imag + sin * odd_real + cos * odd_imag
            power = real * real + imag * imag
            out[lane] += falling * power
            out[LANES + lane] += rising * power
