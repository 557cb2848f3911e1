"""What an estimator learned, as plain arrays for caches and saved models."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:  # A worker that helps with features would spend seconds on this import.
    from sklearn.base import BaseEstimator

Estimator = TypeVar("Estimator", bound="BaseEstimator")


def learned_arrays(estimator: "BaseEstimator") -> dict[str, NDArray[Any]]:
    """For `np.savez`, from any embedding or predictor. Keep `get_params()` beside it as JSON."""
    return {name: np.asarray(value) for name, value in vars(estimator).items() if _learned(name)}


def restore(estimator: Estimator, arrays: Mapping[str, NDArray[Any]]) -> Estimator:
    """Makes a fitted estimator of a new one that was given the same parameters."""
    for name, array in arrays.items():
        if not _learned(name):
            raise ValueError(f"{name!r} is not the name of a learned attribute.")
        setattr(estimator, name, array if array.ndim else array.item())
    return estimator


def _learned(name: str) -> bool:
    return name.endswith("_") and not name.startswith("_")
