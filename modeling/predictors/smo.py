"""Sequential minimal optimisation of nu-SVR's dual, for a kernel with ones on its diagonal.

Each utterance has two duals between 0 and the cost: side 0 pulls its prediction up, and side 1
down. Each side keeps its sum, so a step moves weight between two duals of one side. A residual is
the target minus the prediction without the intercept.
"""

import numpy as np
from numba import njit

from modeling.embeddings.types import Floats

# The least curvature assumed, for utterances with equal vectors.
FLAT = 1e-6


@njit(nogil=True, cache=True)
def improve(
    kernel: Floats,
    left: Floats,
    right: Floats,
    duals: Floats,
    residuals: Floats,
    cost: float,
    tolerance: float,
    steps: int,
) -> float:
    """Takes up to `steps` steps in place, and returns how far from optimal the duals last were.

    `kernel` holds the leading rows of exp(left @ right.T); `duals` is (2, utterances).
    """
    # Subtracting these keeps a dual at a bound from being chosen, without a branch to predict.
    full = np.where(duals < cost, 0, np.inf).astype(np.float32)
    empty = np.where(duals > 0, 0, np.inf).astype(np.float32)
    scores = np.empty(len(residuals), np.float32)
    gap = 0.0
    for _ in range(steps):
        gap, side, taker = _worst_side(residuals, full, empty, scores)
        if gap < tolerance:
            break
        sign = 1.0 - 2 * side
        taker_row = _row(kernel, left, right, taker)
        giver = _best_giver(residuals, sign, taker, taker_row, empty[side], scores)
        giver_row = _row(kernel, left, right, giver)
        slope = sign * (residuals[taker] - residuals[giver])
        room = cost - duals[side, taker]
        moved = min(slope / max(2 - 2 * taker_row[giver], FLAT), room, duals[side, giver])
        duals[side, taker] = cost if moved == room else duals[side, taker] + moved
        duals[side, giver] -= moved
        for k in (taker, giver):
            full[side, k] = 0 if duals[side, k] < cost else np.inf
            empty[side, k] = 0 if duals[side, k] > 0 else np.inf
        for k in range(len(residuals)):
            residuals[k] -= sign * moved * (taker_row[k] - giver_row[k])
    return gap


def intercept(duals: Floats, residuals: Floats, cost: float) -> float:
    """The middle of the tube, each of whose edges lies between the duals at the two bounds."""
    edges = []
    for side, sign in enumerate((1, -1)):
        pulls = sign * residuals
        edges.append(sign * (pulls[duals[side] < cost].max() + pulls[duals[side] > 0].min()) / 2)
    return float(np.mean(edges))


@njit(nogil=True, cache=True)
def _worst_side(
    residuals: Floats, full: Floats, empty: Floats, scores: Floats
) -> tuple[float, int, int]:
    """The wider gap between a dual that should grow and one that should shrink, and the former."""
    worst = (-np.inf, 0, 0)
    for side in range(2):
        sign = 1.0 - 2 * side
        for k in range(len(scores)):
            scores[k] = -sign * residuals[k] - empty[side, k]
        giver = _argmax(scores)
        for k in range(len(scores)):
            scores[k] = sign * residuals[k] - full[side, k]
        taker = _argmax(scores)
        gap = sign * (residuals[taker] - residuals[giver])
        if gap > worst[0]:
            worst = (gap, side, taker)
    return worst


@njit(nogil=True, cache=True, error_model="numpy")
def _best_giver(
    residuals: Floats, sign: float, taker: int, row: Floats, empty: Floats, scores: Floats
) -> int:
    """The dual whose weight would lower the objective most, by its slope and its curvature."""
    pull = sign * residuals[taker]
    for k in range(len(scores)):
        slope = np.float32(pull - sign * residuals[k] - empty[k])
        scores[k] = slope * abs(slope) / max(np.float32(1) - row[k], np.float32(FLAT))
    return _argmax(scores)


@njit(nogil=True, cache=True)
def _argmax(scores: Floats) -> int:
    """Of float32 scores, by integer maxima, which unlike np.argmax compile to vector code."""
    bits = scores.view(np.int32)
    best = np.iinfo(np.int64).min
    for k in range(len(bits)):
        # Negative floats sort backwards by their bits, so those are flipped.
        ordered = bits[k] ^ ((bits[k] >> 31) & 0x7FFFFFFF)
        best = max(best, (ordered << 32) | k)
    return best & 0xFFFFFFFF


@njit(nogil=True, cache=True)
def _row(kernel: Floats, left: Floats, right: Floats, index: int) -> Floats:
    row: Floats = kernel[index] if index < len(kernel) else np.exp(right @ left[index])
    return row
