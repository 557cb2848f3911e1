"""Confidence intervals and paired comparisons.

Speakers are resampled, not utterances: one speaker's errors are alike, and treating them as
independent would make every interval too narrow.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from modeling.evaluation.metrics import METRICS, Floats, aligned, score, terms

DRAWS = 2000
LEVEL = 0.95
COUNTS_AT_ONCE = 1 << 18


class Estimate(NamedTuple):
    """A value and its 95% percentile interval. Each is NaN where undefined."""

    value: float
    low: float
    high: float


class Comparison(NamedTuple):
    difference: Estimate
    """The first system's value minus the second's."""
    p_value: float
    """Two-sided, against no difference; at least 2 / (draws + 1)."""


def estimate(
    metric: str,
    truth: ArrayLike,
    predicted: ArrayLike,
    speakers: ArrayLike,
    *,
    draws: int = DRAWS,
    seed: int = 0,
) -> Estimate:
    """`score` with its interval. Arrays are (utterances,); `speakers` may hold person ids."""
    (values,) = _resampled(metric, truth, [predicted], speakers, draws, seed)
    return _estimate(score(metric, truth, predicted), values)


def compare(
    metric: str,
    truth: ArrayLike,
    first: ArrayLike,
    second: ArrayLike,
    speakers: ArrayLike,
    *,
    draws: int = DRAWS,
    seed: int = 0,
) -> Comparison:
    """Two systems' predictions for the same utterances, scored on the same draws."""
    one, other = _resampled(metric, truth, [first, second], speakers, draws, seed)
    gaps = one - other
    difference = _estimate(score(metric, truth, first) - score(metric, truth, second), gaps)
    defined = int(np.isfinite(gaps).sum())
    rarer = int(min(np.sum(gaps <= 0), np.sum(gaps >= 0)))
    return Comparison(difference, min(2 * (rarer + 1) / (defined + 1), 1.0) if defined else np.nan)


def _estimate(value: float, values: Floats) -> Estimate:
    defined = values[np.isfinite(values)]
    if not defined.size:
        return Estimate(value, np.nan, np.nan)
    low, high = np.quantile(defined, [(1 - LEVEL) / 2, (1 + LEVEL) / 2])
    return Estimate(value, float(low), float(high))


def _resampled(
    metric: str,
    truth: ArrayLike,
    systems: list[ArrayLike],
    speakers: ArrayLike,
    draws: int,
    seed: int,
) -> list[Floats]:
    """For each system, its (draws,) values. A draw weighs each speaker's sums by a count."""
    _, owner = np.unique(aligned(truth, speakers)[1], return_inverse=True)
    columns = np.hstack([terms(metric, truth, predicted) for predicted in systems]).T
    by_speaker = np.column_stack([np.bincount(owner, column) for column in columns])
    count = len(by_speaker)
    if count < 2:
        return [np.full(draws, np.nan) for _ in systems]
    random = np.random.default_rng(seed)
    step = max(COUNTS_AT_ONCE // count, 1)
    sums = []
    for done in range(0, draws, step):
        rows = min(step, draws - done)
        picks = random.integers(count, size=(rows, count)) + count * np.arange(rows)[:, None]
        weights = np.bincount(picks.ravel(), minlength=picks.size).reshape(picks.shape)
        sums.append(weights.astype(float) @ by_speaker)
    return [METRICS[metric].combine(part) for part in np.hsplit(np.vstack(sums), len(systems))]
