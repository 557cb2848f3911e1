"""Support vector regression in its nu form, with a radial basis function kernel."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning

from modeling.embeddings.threads import in_parts
from modeling.embeddings.types import Floats, Progress
from modeling.predictors import smo
from modeling.predictors.base import AgePredictor

# Kernel rows beyond this many values (1 GiB) are computed again each time that they are needed.
KERNEL_VALUES = 1 << 28
ROWS_AT_ONCE = 256
# Of the optimality conditions, in standard deviations of the target: the same as LIBSVM's.
TOLERANCE = 1e-3
STEPS_AT_ONCE = 1_000
MAX_ROUNDS = 10_000


class SupportVectorAge(AgePredictor):
    """Solves the same problem as scikit-learn's NuSVR, on a kernel made by matrix products.

    `nu` is the least share of the utterances that become support vectors, `cost` is NuSVR's C,
    and the kernel is exp(-gamma * squared distance / dimensions).
    """

    def __init__(
        self, nu: float = 0.5, *, cost: float = 1.0, gamma: float = 1.0, log_age: bool = False
    ) -> None:
        self.nu = nu
        self.cost = cost
        self.gamma = gamma
        self.log_age = log_age

    def _learn(self, vectors: Floats, targets: Floats, progress: Progress | None) -> None:
        if not (0 < self.nu <= 1 and self.cost > 0 and self.gamma > 0):
            raise ValueError("Expected nu above 0 and up to 1, and cost and gamma above 0.")
        count = len(vectors)
        points = self._points(vectors).astype(np.float32, order="C")
        left, right = _factors(points)
        kernel = _leading_rows(left, right, min(count, KERNEL_VALUES // count))
        # Both sides start alike, so they cancel and the residuals are the targets.
        shares = np.clip(self.nu * count / 2 - np.arange(count), 0, 1)
        duals = np.tile(self.cost * shares, (2, 1))
        residuals = targets.copy()
        for _ in range(MAX_ROUNDS):
            gap = smo.improve(
                kernel, left, right, duals, residuals, float(self.cost), TOLERANCE, STEPS_AT_ONCE
            )
            if progress is not None:
                # The gap shrinks by about equal factors, from a few deviations to the tolerance.
                remaining = np.log(max(gap, TOLERANCE) / TOLERANCE) / np.log(10 / TOLERANCE)
                progress(max(0, round(100 * (1 - remaining))), 100)
            if gap < TOLERANCE:
                break
        else:
            warnings.warn("Nu-SVR stopped early; try a lower cost.", ConvergenceWarning, 2)
        weights = duals[0] - duals[1]
        self.support_vectors_ = points[weights != 0]
        self.dual_coef_ = weights[weights != 0]
        self.intercept_ = smo.intercept(duals, residuals, self.cost)

    def _outputs(self, vectors: Floats) -> Floats:
        left, _ = _factors(self._points(vectors))
        _, right = _factors(self.support_vectors_.astype(np.float64))
        blocks = (left[start : start + ROWS_AT_ONCE] for start in range(0, len(left), ROWS_AT_ONCE))
        sums = [np.exp(block @ right.T) @ self.dual_coef_ for block in blocks]
        outputs: Floats = np.concatenate(sums) + self.intercept_
        return outputs

    def _points(self, vectors: Floats) -> Floats:
        """Scaled so that the kernel is exp(-squared distance / 2)."""
        points: Floats = vectors * np.sqrt(2 * self.gamma / vectors.shape[1])
        return points


def _factors(points: Floats) -> tuple[Floats, Floats]:
    """Two matrices such that left @ right.T is the logarithm of the kernel."""
    halves = -0.5 * (points**2).sum(axis=1, keepdims=True)
    ones = np.ones_like(halves)
    return np.hstack([points, halves, ones]), np.hstack([points, ones, halves])


def _leading_rows(left: Floats, right: Floats, count: int) -> Floats:
    """The kernel's first `count` rows. It is symmetric, so half of the square is mirrored."""
    kernel = np.empty((count, len(right)), np.float32)
    starts = range(0, count, ROWS_AT_ONCE)
    # Later blocks are narrower, so each thread takes some early and some late ones.
    mixed = [*starts[::2], *starts[1::2]]

    def fill(part: range) -> None:
        for start in mixed[part.start : part.stop]:
            stop = min(start + ROWS_AT_ONCE, count)
            block = kernel[start:stop, start:]
            np.exp(np.matmul(left[start:stop], right[start:].T, out=block), out=block)
            kernel[stop:, start:stop] = kernel[start:stop, stop:count].T

    in_parts(fill, len(mixed))
    return kernel
