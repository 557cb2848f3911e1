"""Linear predictors, fitted by scikit-learn."""

from abc import abstractmethod

import numpy as np
from sklearn.base import BaseEstimator
from sklearn.linear_model import Lasso, LinearRegression, LogisticRegression, Ridge

from modeling.embeddings.types import Floats, Progress
from modeling.predictors.base import AgePredictor, GenderPredictor, Predictor


class _Linear(Predictor):
    @abstractmethod
    def _solver(self, dimensions: int) -> BaseEstimator: ...

    def _learn(self, vectors: Floats, targets: Floats, progress: Progress | None) -> None:
        solved = self._solver(vectors.shape[1]).fit(vectors, targets)
        self.coef_: Floats = np.ravel(solved.coef_)
        self.intercept_ = float(np.ravel(solved.intercept_)[0])

    def _outputs(self, vectors: Floats) -> Floats:
        return vectors @ self.coef_ + self.intercept_


class LinearAge(AgePredictor, _Linear):
    """Least squares."""

    def __init__(self, *, log_age: bool = False) -> None:
        self.log_age = log_age

    def _solver(self, dimensions: int) -> BaseEstimator:
        return LinearRegression()


class RidgeAge(AgePredictor, _Linear):
    """`alpha` is multiplied by the number of dimensions: 1 expects as much noise as signal."""

    def __init__(self, alpha: float = 1.0, *, log_age: bool = False) -> None:
        self.alpha = alpha
        self.log_age = log_age

    def _solver(self, dimensions: int) -> BaseEstimator:
        return Ridge(self.alpha * dimensions)


class LassoAge(AgePredictor, _Linear):
    """`alpha` is about the correlation with age that a dimension needs in order to be used."""

    def __init__(self, alpha: float = 0.02, *, log_age: bool = False) -> None:
        self.alpha = alpha
        self.log_age = log_age

    def _solver(self, dimensions: int) -> BaseEstimator:
        return Lasso(self.alpha, precompute=True, max_iter=10_000)


class LogisticGender(GenderPredictor, _Linear):
    """Logistic regression. A larger `cost` of errors means less regularisation."""

    def __init__(self, cost: float = 1.0) -> None:
        self.cost = cost

    def _solver(self, dimensions: int) -> BaseEstimator:
        return LogisticRegression(C=self.cost, max_iter=1_000)
