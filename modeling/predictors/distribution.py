"""A distribution over age for each voice, whose median is the answer.

Regression pulls every voice toward the middle of its training ages. Here it only gives scores.
How the scores of unseen persons vary with age is then modelled, and turned round by Bayes' rule.
"""

from typing import Self

import numpy as np
import scipy.linalg
from numpy.typing import ArrayLike
from scipy.special import softmax
from sklearn.base import RegressorMixin
from sklearn.utils.validation import validate_data

from modeling.embeddings.types import Floats, Progress
from modeling.predictors.base import Predictor

GRID_POINTS = 400
# The prior is the training ages, each blurred by this share of itself.
BLUR = 0.08
# Keeps the logarithm of a baby's age finite.
OFFSET_YEARS = 1.0
NOISE_FLOOR = 1e-6
ROWS_AT_ONCE = 1024


class DistributionAge(RegressorMixin, Predictor):
    """`alpha` is as in ridge regression.

    `prior` is the power of the training ages' density: 1 suits MAE on like speakers, and less
    favours rare ages. With `parts`, equal slices of the vector, such as an encoder's layers, are
    scored apart and weighted by how well their scores tell age.
    """

    def __init__(self, alpha: float = 1.0, *, prior: float = 1.0, parts: int = 1) -> None:
        self.alpha = alpha
        self.prior = prior
        self.parts = parts

    def fit(
        self,
        vectors: ArrayLike,
        y: ArrayLike,
        *,
        progress: Progress | None = None,
        persons: ArrayLike | None = None,
    ) -> Self:
        """Give `persons` wherever someone has several utterances."""
        checked, ages = validate_data(
            self, vectors, y, dtype=np.float64, y_numeric=True, ensure_min_samples=2
        )
        self._persons = np.arange(len(ages)) if persons is None else np.asarray(persons)
        if len(np.unique(self._persons)) < 2 or ages.min() < 0:
            raise ValueError("Expected at least two persons, and no age below zero.")
        try:
            return self._fit_scaled(checked, np.log(ages + OFFSET_YEARS), progress)
        finally:
            del self._persons

    def predict(self, vectors: ArrayLike) -> Floats:
        return self._apply(vectors)

    def _learn(self, vectors: Floats, targets: Floats, progress: Progress | None) -> None:
        """`targets` are log ages, and so is the grid."""
        wanted = _curves(targets, targets)[:, 1:3]
        slices = np.array_split(vectors, min(self.parts, vectors.shape[1]), axis=1)
        ridges = [_ridge(part, wanted, self._persons, self.alpha) for part in slices]
        self.coef_ = scipy.linalg.block_diag(*(coef for coef, _ in ridges))
        scores = np.hstack([unseen for _, unseen in ridges])

        trend = np.linalg.lstsq(_curves(targets, targets), scores)[0]
        errors = scores - _curves(targets, targets) @ trend
        noise = errors.T @ errors / len(errors) + NOISE_FLOOR * np.eye(errors.shape[1])
        grid = np.linspace(targets.min(), targets.max(), GRID_POINTS)
        expected = _curves(grid, targets) @ trend
        values, counts = np.unique(targets.round(2), return_counts=True)
        density = np.exp(-0.5 * ((grid[:, None] - values) / BLUR) ** 2) @ counts + 1e-3
        # With one covariance for all ages, each age's log posterior is linear in the scores.
        self.slopes_ = np.linalg.solve(noise, expected.T)
        self.offsets_ = self.prior * np.log(density) + (1 - self.prior) * grid
        self.offsets_ -= (expected * self.slopes_.T).sum(axis=1) / 2
        self.ages_ = np.exp(grid) - OFFSET_YEARS

    def _outputs(self, vectors: Floats) -> Floats:
        """Years. The median is interpolated, so it moves smoothly with the vector."""
        medians = []
        for start in range(0, len(vectors), ROWS_AT_ONCE):
            scores = vectors[start : start + ROWS_AT_ONCE] @ self.coef_
            shares = softmax(scores @ self.slopes_ + self.offsets_, axis=1)
            below = shares.cumsum(axis=1) - shares / 2
            medians += [np.interp(0.5, row, self.ages_) for row in below]
        return np.array(medians)


def _curves(logs: Floats, training: Floats) -> Floats:
    """(ages, 4): one, log age, age and its square, the last three standardised as in training."""
    curves, known = (np.column_stack([x, np.exp(x), np.exp(2 * x)]) for x in (logs, training))
    standard = (curves - known.mean(axis=0)) / (known.std(axis=0) + NOISE_FLOOR)
    return np.column_stack([np.ones(len(logs)), standard])


def _ridge(
    vectors: Floats, wanted: Floats, persons: ArrayLike, alpha: float
) -> tuple[Floats, Floats]:
    """The weights, and each utterance's scores under a fit without its person, in closed form."""
    count, dimensions = vectors.shape
    wide = vectors if count < dimensions else vectors.T
    gram = wide @ wide.T + alpha * dimensions * np.eye(len(wide))
    solved = scipy.linalg.solve(gram, wide, assume_a="pos")
    solved = solved if count < dimensions else solved.T
    coef = solved.T @ wanted
    errors = wanted - vectors @ coef
    _, numbers, sizes = np.unique(persons, return_inverse=True, return_counts=True)
    for rows in np.split(np.argsort(numbers), np.cumsum(sizes)[:-1]):
        leverage = solved[rows] @ vectors[rows].T + 1 / count
        errors[rows] = np.linalg.solve(np.eye(len(rows)) - leverage, errors[rows])
    return coef, wanted - errors
