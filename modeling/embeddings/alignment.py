"""Shares frames out among the Gaussians of a diagonal mixture, and sums what each one gets."""

import math

import numpy as np
from numba import njit

from modeling.embeddings.types import Floats, Integers

# A Gaussian this many times less likely than a frame's best gets none of that frame.
PRUNING = 1e-4
# Few enough frames for their scores to stay in the processor's cache.
SCORES_AT_ONCE = 1 << 18
_LOG_PRUNING = math.log(PRUNING)


class Aligner:
    """A mixture as one matrix, so that a block of frames is scored by a single product."""

    def __init__(self, weights: Floats, means: Floats, variances: Floats) -> None:
        # Squares of uncentred features would cancel away float32's digits.
        self.centre = (weights @ means).astype(np.float32)
        self.centred_means = means - self.centre
        spread = np.log(2 * np.pi * variances) + self.centred_means**2 / variances
        constants = np.log(weights) - 0.5 * spread.sum(axis=1)
        rows = np.column_stack([constants, self.centred_means / variances, -0.5 / variances])
        self._scoring = np.ascontiguousarray(rows.T, dtype=np.float32)

    def sums(self, frames: Floats, *, squares: bool) -> tuple[Floats, float]:
        """Each Gaussian's sums of 1, x and optionally x², and the frames' total log-likelihood.

        x is a frame minus `centre`. The sums are (gaussians, 1 + dims) or (gaussians, 1 + 2 dims).
        """
        terms, gaussians = self._scoring.shape
        dims = len(self.centre)
        width = terms if squares else 1 + dims
        block = max(1, min(len(frames), SCORES_AT_ONCE // gaussians))
        # Rows of whole vector registers spare the inner loop a scalar tail.
        powers = np.zeros((block, _padded(terms)), np.float32)
        powers[:, 0] = 1
        scores = np.empty((block, gaussians), np.float32)
        sums = np.zeros((gaussians, _padded(width)), np.float32)
        likelihood = 0.0
        for start in range(0, len(frames), block):
            size = min(block, len(frames) - start)
            centred = frames[start : start + size] - self.centre
            powers[:size, 1 : 1 + dims] = centred
            powers[:size, 1 + dims : terms] = centred**2
            np.matmul(powers[:size, :terms], self._scoring, out=scores[:size])
            best = scores[:size].max(axis=1)
            if not np.isfinite(best).all():
                raise ValueError("Frames must be finite numbers, without NaN or infinity.")
            likely = np.flatnonzero(scores[:size] >= (best + np.float32(_LOG_PRUNING))[:, None])
            likelihood += _accumulate(scores.ravel(), best, likely, powers, sums)
        return sums[:, :width], likelihood


def _padded(width: int) -> int:
    return -(-width // 8) * 8


@njit(nogil=True, fastmath=True, cache=True)
def _accumulate(
    scores: Floats, best: Floats, likely: Integers, powers: Floats, sums: Floats
) -> float:
    """`likely` lists, in order, the places in the flattened `scores` that survive pruning."""
    gaussians, width = sums.shape
    shares = np.empty(gaussians, np.float32)
    likelihood = 0.0
    first = 0
    for frame in range(len(best)):
        offset = frame * gaussians
        count = 0
        total = np.float32(0)
        while first + count < len(likely) and likely[first + count] < offset + gaussians:
            shares[count] = np.exp(scores[likely[first + count]] - best[frame])
            total += shares[count]
            count += 1
        row = powers[frame]
        for k in range(count):
            share = shares[k] / total
            target = sums[likely[first + k] - offset]
            for column in range(width):
                target[column] += share * row[column]
        likelihood += best[frame] + np.log(total)
        first += count
    return likelihood
