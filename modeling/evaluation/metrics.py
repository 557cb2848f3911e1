"""Metrics, each written as a function of column sums so that the bootstrap can reweigh them."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from modeling.evaluation.records import BINARY_GENDERS, MALE, Task

Floats = NDArray[np.float64]


class Metric(NamedTuple):
    terms: Callable[[NDArray[Any], NDArray[Any]], Floats]
    """From truth and predictions, each (utterances,), to (utterances, k)."""
    combine: Callable[[Floats], Floats]
    """From sums of those rows, (draws, k), to values, (draws,); NaN where undefined."""
    lower_is_better: bool


def score(metric: str, truth: ArrayLike, predicted: ArrayLike) -> float:
    """One of METRICS, over ages in years or the genders `female` and `male`; NaN if undefined."""
    sums = terms(metric, truth, predicted).sum(axis=0, keepdims=True)
    return float(METRICS[metric].combine(sums)[0])


def terms(metric: str, truth: ArrayLike, predicted: ArrayLike) -> Floats:
    return METRICS[metric].terms(*aligned(truth, predicted))


def aligned(*columns: ArrayLike) -> list[NDArray[Any]]:
    """Refuses shapes that NumPy would broadcast into a wrong answer."""
    arrays = [np.asarray(column) for column in columns]
    shapes = [array.shape for array in arrays]
    if len(set(shapes)) > 1 or arrays[0].ndim != 1 or not arrays[0].size:
        raise ValueError(f"Expected one value for each of some utterances, not shapes {shapes}.")
    return arrays


def _ratio(above: Floats, below: Floats) -> Floats:
    ratio = np.full(above.shape, np.nan)
    np.divide(above, below, out=ratio, where=below > 0)
    return ratio


def _band_terms(bands: NDArray[Any], truth: NDArray[Any], predicted: NDArray[Any]) -> Floats:
    member = bands[:, None] == np.unique(bands)
    errors = np.abs(predicted.astype(float) - truth)
    return np.hstack([member * errors[:, None], member])


def _mae_terms(truth: NDArray[Any], predicted: NDArray[Any]) -> Floats:
    return _band_terms(np.zeros(len(truth)), truth, predicted)


def _decade_terms(truth: NDArray[Any], predicted: NDArray[Any]) -> Floats:
    return _band_terms(truth // 10, truth, predicted)


def _mean_over_bands(sums: Floats) -> Floats:
    errors, counts = np.hsplit(sums, 2)
    present = counts > 0
    return _ratio(_ratio(errors, counts).sum(axis=1, where=present), present.sum(axis=1))


def _pearson_terms(truth: NDArray[Any], predicted: NDArray[Any]) -> Floats:
    # Centred on the median, which leaves a constant exactly zero.
    x, y = (values.astype(float) - float(np.median(values)) for values in (truth, predicted))
    return np.column_stack([np.ones(len(x)), x, y, x * x, y * y, x * y])


def _pearson(sums: Floats) -> Floats:
    n, x, y, xx, yy, xy = sums.T
    spread = (n * xx - x * x) * (n * yy - y * y)
    # A draw of one value leaves only rounding error.
    spread[spread < 1e-12 * n * n * xx * yy] = 0
    return np.clip(_ratio(n * xy - x * y, np.sqrt(spread)), -1, 1)


def _gender_terms(truth: NDArray[Any], predicted: NDArray[Any]) -> Floats:
    if not all(np.isin(values, BINARY_GENDERS).all() for values in (truth, predicted)):
        raise ValueError(f"F1 needs the genders {' and '.join(BINARY_GENDERS)}.")
    right, male = truth == predicted, truth == MALE
    return np.column_stack([right & male, right & ~male, ~right]).astype(float)


def _f1_by_gender(sums: Floats) -> Floats:
    """(draws, 2): with male positive, then with female."""
    right, wrong = sums[:, :2], sums[:, 2:]
    return _ratio(2 * right, 2 * right + wrong)


METRICS = {
    "mae": Metric(_mae_terms, _mean_over_bands, lower_is_better=True),
    # Every decade of true age counts alike, however few its speakers.
    "decade_mae": Metric(_decade_terms, _mean_over_bands, lower_is_better=True),
    "pearson": Metric(_pearson_terms, _pearson, lower_is_better=False),
    "f1": Metric(_gender_terms, lambda sums: _f1_by_gender(sums)[:, 0], lower_is_better=False),
    "macro_f1": Metric(
        _gender_terms, lambda sums: _f1_by_gender(sums).mean(axis=1), lower_is_better=False
    ),
}
# The first is the one that chooses between systems.
TASK_METRICS: dict[Task, tuple[str, ...]] = {
    "age": ("mae", "pearson", "decade_mae"),
    "gender": ("f1", "macro_f1"),
}
