"""Linear maps that quieten what varies within an age class: LDA and WCCN."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np
import scipy.linalg
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from modeling.embeddings.labels import AgeClasses
from modeling.embeddings.types import Floats


class Compensation(TransformerMixin, BaseEstimator, ABC):
    """Learns `mean_` (dimensions,) and `projection_` (dimensions, kept) from vectors and ages.

    `shrinkage`, above 0 and up to 1, draws the within-class covariance toward a sphere, so that
    it can be inverted when utterances are few.
    """

    shrinkage: float

    def fit(self, vectors: ArrayLike, y: ArrayLike) -> Self:
        checked, ages = validate_data(self, vectors, y, dtype=np.float64, y_numeric=True)
        if not 0 < self.shrinkage <= 1:
            raise ValueError(f"Expected a shrinkage above 0 and up to 1, got {self.shrinkage}.")
        classes = AgeClasses(ages)
        self.mean_ = checked.mean(axis=0)
        class_means = classes.means(checked)[classes.of]
        within = _covariance(checked - class_means)
        # Where every class has one member there is nothing to whiten, and any sphere serves.
        sphere = (within.diagonal().mean() or 1) * np.eye(len(within))
        within += self.shrinkage * (sphere - within)
        between = _covariance(class_means - self.mean_)
        self.projection_ = self._projection(within, between, len(classes.ages))
        return self

    def transform(self, vectors: ArrayLike) -> Floats:
        check_is_fitted(self)
        checked = validate_data(self, vectors, dtype=np.float64, reset=False)
        mapped: Floats = (checked - self.mean_) @ self.projection_
        return mapped

    @abstractmethod
    def _projection(self, within: Floats, between: Floats, classes: int) -> Floats: ...

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags


class LDA(Compensation):
    """Keeps the directions that best separate the age classes: at most one fewer than they."""

    def __init__(self, dimensions: int | None = None, shrinkage: float = 0.01) -> None:
        self.dimensions = dimensions
        self.shrinkage = shrinkage

    def _projection(self, within: Floats, between: Floats, classes: int) -> Floats:
        _, directions = scipy.linalg.eigh(between, within)
        kept = min(self.dimensions or classes, max(1, classes - 1))
        return directions[:, ::-1][:, :kept].copy()


class WCCN(Compensation):
    """Makes the covariance within age classes the identity."""

    def __init__(self, shrinkage: float = 0.01) -> None:
        self.shrinkage = shrinkage

    def _projection(self, within: Floats, between: Floats, classes: int) -> Floats:
        return np.linalg.cholesky(np.linalg.inv(within))


def _covariance(deviations: Floats) -> Floats:
    return deviations.T @ deviations / len(deviations)


COMPENSATIONS: dict[str, type[Compensation]] = {"lda": LDA, "wccn": WCCN}
