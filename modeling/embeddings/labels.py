"""Age classes, and the label vectors that supervised i-vectors are asked to reconstruct.

A design is a (classes, classes) table whose row i is the label vector of class i.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from modeling.embeddings.types import Floats

WIDTH = 3.0  # years
NARROWEST, WIDEST = 1.0, 5.0  # years
WIDEST_AGE, WIDTH_SPREAD = 30.0, 10.0  # years


class AgeClasses:
    """Each distinct age in completed years is a class. An age of NaN belongs to none.

    `ages` is (classes,) and ascending; `of` gives each utterance's class, or -1. In a class's
    mean each speaker counts once; without `speakers` each utterance does.
    """

    def __init__(self, ages: ArrayLike, speakers: ArrayLike | None = None) -> None:
        years = np.floor(np.asarray(ages, dtype=np.float64))
        voices = np.arange(years.size) if speakers is None else np.asarray(speakers)
        if years.ndim != 1 or voices.shape != years.shape:
            raise ValueError("Expected one age and one speaker for each utterance.")
        known = np.isfinite(years)
        self.ages: Floats = np.unique(years[known])
        self.of = np.where(known, np.searchsorted(self.ages, years), -1)
        pairs = np.column_stack([self.of, np.unique(voices, return_inverse=True)[1]])
        _, pair, repeats = np.unique(pairs, axis=0, return_inverse=True, return_counts=True)
        self._shares = 1 / repeats[pair]
        self._speakers = np.bincount(self.of[known], self._shares[known], len(self.ages))

    def members(self, rows: slice) -> Floats:
        """(rows, classes): one where the utterance is in the class."""
        members: Floats = (self.of[rows, None] == np.arange(len(self.ages))).astype(np.float64)
        return members

    def means(self, vectors: Floats, rows: slice = slice(None)) -> Floats:
        """The class means, (classes, dimensions), or the part of them that these `rows` add."""
        return (self.members(rows) * self._shares[rows, None] / self._speakers).T @ vectors


def binary(ages: Floats) -> Floats:
    return np.eye(len(ages))


def gaussian(ages: Floats, width: float | Floats = WIDTH) -> Floats:
    return np.exp(-0.5 * ((ages - ages[:, None]) / width) ** 2)


def gaussian_by_age(ages: Floats) -> Floats:
    bump = np.exp(-0.5 * ((ages[:, None] - WIDEST_AGE) / WIDTH_SPREAD) ** 2)
    return gaussian(ages, NARROWEST + (WIDEST - NARROWEST) * bump)


def data_driven(class_means: Floats) -> Floats:
    """One minus the distance between two classes, as a share of the largest such distance."""
    distances = cdist(class_means, class_means)
    return 1 - distances / (distances.max(initial=0) or 1)


def class_similarity(
    vectors: Floats, ages: ArrayLike, speakers: ArrayLike | None = None
) -> tuple[Floats, Floats]:
    """The class ages and their (classes, classes) similarity map; a row is a label curve."""
    classes = AgeClasses(ages, speakers)
    return classes.ages, data_driven(classes.means(vectors))


FIXED_DESIGNS: dict[str, Callable[[Floats], Floats]] = {
    "binary": binary,
    "gaussian": gaussian,
    "gaussian-by-age": gaussian_by_age,
}
TWO_PASS, ONE_PASS = "two-pass", "one-pass"
LABEL_DESIGNS = (*FIXED_DESIGNS, TWO_PASS, ONE_PASS)
