"""Intervals and probabilities that mean what they say, learned from out-of-fold predictions."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize_scalar
from scipy.special import expit, logit
from sklearn.linear_model import QuantileRegressor

from modeling.embeddings.types import Floats

LEVEL = 0.9
# An end of the interval is a line through as many knots as there are persons to support.
PERSONS_A_KNOT, MOST_KNOTS = 250, 3
MOST_ERRORS = 5000
NARROWEST = 0.01
SUREST = 1e-12


@dataclass(frozen=True)
class AgeInterval:
    """How far the truth lies `below` and `above` a prediction at each of `ages`.

    All three are in log(1 + years), since errors grow with age. Both ends are multiplied by
    `widening`, by a clip's `seconds` of speech.
    """

    ages: tuple[float, ...]
    below: tuple[float, ...]
    above: tuple[float, ...]
    seconds: tuple[float, ...]
    widening: tuple[float, ...] = (1.0,)

    @classmethod
    def calibrated(cls, truth: Floats, predicted: Floats, persons: int, seconds: float) -> Self:
        """`seconds` is how much speech these clips usually have."""
        every = -(-len(truth) // MOST_ERRORS)
        said, errors = np.log1p(predicted[::every]), np.log1p(truth[::every])
        errors -= said
        knots = min(MOST_KNOTS, 1 + persons // PERSONS_A_KNOT)
        ages = np.unique(np.quantile(said, np.linspace(0.03, 0.97, knots)))
        shares = np.column_stack([np.interp(said, ages, one) for one in np.eye(len(ages))])
        level = min(_conformal((1 + LEVEL) / 2, 2 * persons / (1 + knots)), 1 - 1e-6)
        line = QuantileRegressor(quantile=level, alpha=0, fit_intercept=False)
        below, above = (
            line.fit(shares, sign * errors).coef_.clip(NARROWEST).tolist() for sign in (-1, 1)
        )
        return cls(tuple(ages.tolist()), tuple(below), tuple(above), (seconds,))

    def widened(self, truth: Floats, predicted: Floats, seconds: float) -> Self:
        """To cover these clips too, which have less speech than any so far."""
        below, above = self._reach(predicted)
        errors = np.log1p(truth) - np.log1p(predicted)
        needed = np.maximum(-errors / below, errors / above)
        factor = max(float(np.quantile(needed, _conformal(LEVEL, len(needed)))), self.widening[0])
        return replace(self, seconds=(seconds, *self.seconds), widening=(factor, *self.widening))

    def around(self, predicted: Floats, seconds: ArrayLike) -> tuple[Floats, Floats]:
        """The two ends, in years."""
        factor = np.interp(np.log1p(seconds), np.log1p(self.seconds), self.widening)
        (below, above), said = self._reach(predicted), np.log1p(predicted)
        return np.expm1(said - factor * below).clip(0), np.expm1(said + factor * above)

    def _reach(self, predicted: Floats) -> tuple[Floats, Floats]:
        said = np.log1p(predicted)
        return np.interp(said, self.ages, self.below), np.interp(said, self.ages, self.above)


def _conformal(level: float, count: float) -> float:
    """The quantile of `count` errors that a new one stays under with that probability."""
    return min(1.0, level * (count + 1) / count)


@dataclass(frozen=True)
class GenderOdds:
    """A system's log odds, multiplied by `sharpness`."""

    sharpness: float

    @classmethod
    def calibrated(cls, is_male: ArrayLike, predicted: Floats, mislabelled: float = 0) -> Self:
        """`mislabelled` is the share of labels that may be flipped, at no blame to the system."""
        # Platt's targets: so few speakers cannot prove certainty.
        doubt = 1 / (len(predicted) + 2)
        targets = np.where(is_male, 1 - doubt, doubt)

        def loss(sharpness: float) -> float:
            labelled = mislabelled + (1 - 2 * mislabelled) * cls(sharpness).male(predicted)
            return -float(targets @ np.log(labelled) + (1 - targets) @ np.log1p(-labelled))

        return cls(float(minimize_scalar(loss, bounds=(0.01, 4), method="bounded").x))

    def male(self, predicted: Floats) -> Floats:
        odds = self.sharpness * logit(np.clip(predicted, SUREST, 1 - SUREST))
        return np.asarray(expit(odds).clip(SUREST, 1 - SUREST))
