"""What guessing scores on a test set (Hechmi et al., section 4.3).

The paper averages random draws; these are the exact expectations. All three know the test ages.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from modeling.evaluation.metrics import aligned, score


class Baselines(NamedTuple):
    """In years."""

    fixed_age: float
    """The one guess with the lowest MAE: the median."""
    fixed_mae: float
    empirical_mae: float
    """Guessing an age drawn from the test set."""
    uniform_mae: float
    """Guessing any real number between its lowest and highest ages."""


def guessing_baselines(ages: ArrayLike) -> Baselines:
    ordered = np.sort(aligned(ages)[0]).astype(float)
    count, low, high = len(ordered), ordered[0], ordered[-1]
    fixed = float(ordered[(count - 1) // 2])
    # In order, an age is added once for each age below it and subtracted for each above.
    empirical = 2 * ordered @ (2 * np.arange(count) - count + 1) / count**2
    areas = ((ordered - low) ** 2 + (high - ordered) ** 2) / 2
    uniform = areas.mean() / (high - low) if high > low else 0
    return Baselines(
        fixed, score("mae", ordered, np.full(count, fixed)), float(empirical), float(uniform)
    )
