"""What all predictors share: checked input, scaling, and nothing learned but plain arrays."""

from abc import ABC, abstractmethod
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from modeling.embeddings.types import Floats, Progress


class Predictor(BaseEstimator, ABC):
    """Subclasses see vectors that are centred and have a mean variance of one.

    One scale serves all dimensions, so that a grid suits any embedding, and so that what LDA or
    WCCN made of their relative sizes is kept.
    """

    @abstractmethod
    def fit(self, vectors: ArrayLike, y: ArrayLike, *, progress: Progress | None = None) -> Self:
        """`vectors` is (utterances, dimensions). Only fits that take long call `progress`."""

    @abstractmethod
    def predict(self, vectors: ArrayLike) -> NDArray[Any]: ...

    @abstractmethod
    def _learn(self, vectors: Floats, targets: Floats, progress: Progress | None) -> None: ...

    @abstractmethod
    def _outputs(self, vectors: Floats) -> Floats:
        """(utterances,): standardised ages, or the log odds of the second gender."""

    def _fit_scaled(self, vectors: Floats, targets: Floats, progress: Progress | None) -> Self:
        self.mean_ = vectors.mean(axis=0)
        self.scale_ = float(np.sqrt(vectors.var(axis=0).mean())) or 1.0
        self._learn((vectors - self.mean_) / self.scale_, targets, progress)
        return self

    def _apply(self, vectors: ArrayLike) -> Floats:
        check_is_fitted(self)
        checked = validate_data(self, vectors, dtype=np.float64, reset=False)
        return self._outputs((checked - self.mean_) / self.scale_)


class AgePredictor(RegressorMixin, Predictor):
    """Predicts years. With `log_age` it fits their logarithm, which suits skewed ages and MAE."""

    log_age: bool

    def fit(self, vectors: ArrayLike, y: ArrayLike, *, progress: Progress | None = None) -> Self:
        checked, ages = validate_data(self, vectors, y, dtype=np.float64, y_numeric=True)
        if self.log_age and ages.min() <= 0:
            raise ValueError("Ages must be above zero to fit their logarithm.")
        targets = np.log(ages) if self.log_age else ages.astype(np.float64)
        self.target_mean_ = float(targets.mean())
        self.target_scale_ = float(targets.std()) or 1.0
        targets = (targets - self.target_mean_) / self.target_scale_
        return self._fit_scaled(checked, targets, progress)

    def predict(self, vectors: ArrayLike) -> Floats:
        targets = self._apply(vectors) * self.target_scale_ + self.target_mean_
        return np.exp(targets) if self.log_age else targets


class GenderPredictor(ClassifierMixin, Predictor):
    """Tells two genders apart; `classes_` holds them, sorted."""

    def fit(self, vectors: ArrayLike, y: ArrayLike, *, progress: Progress | None = None) -> Self:
        checked, genders = validate_data(self, vectors, y, dtype=np.float64)
        check_classification_targets(genders)
        classes, second = np.unique(genders, return_inverse=True)
        if len(classes) != 2:
            raise ValueError(
                f"Only binary classification is supported. Got {len(classes)} class(es)."
            )
        # An array of objects could not be saved without pickle.
        self.classes_ = np.array(classes.tolist())
        return self._fit_scaled(checked, second.astype(np.float64), progress)

    def predict(self, vectors: ArrayLike) -> NDArray[Any]:
        likelier = self.predict_proba(vectors).argmax(axis=1)
        genders: NDArray[Any] = self.classes_[likelier]
        return genders

    def predict_proba(self, vectors: ArrayLike) -> Floats:
        """(utterances, 2), in the order of `classes_`."""
        log_odds = self._apply(vectors)
        return expit(np.column_stack([-log_odds, log_odds]))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags
