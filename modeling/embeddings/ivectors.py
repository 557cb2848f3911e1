"""I-vectors in four forms: plain or supervised, each full or simplified."""

import math
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from modeling.embeddings.labels import (
    FIXED_DESIGNS,
    LABEL_DESIGNS,
    ONE_PASS,
    TWO_PASS,
    AgeClasses,
    data_driven,
)
from modeling.embeddings.posteriors import FullPosterior, SimplifiedPosterior
from modeling.embeddings.types import Floats, Progress, Steps, Utterances
from modeling.embeddings.variability import NO_LABELS, Model, Stream, em_pass, extract, start

# The length of a row of the first loadings, in standard deviations of a Gaussian.
INITIAL_SPREAD = 0.1


class IVectorExtractor(BaseEstimator):
    """Turns `UBM.transform`'s statistics, in an array or in `Shards`, into i-vectors.

    `labels` names one of `LABEL_DESIGNS`, or is None for no supervision. `batch_size` utterances
    are in memory at a time, whatever the size of the corpus.

    Learns `loadings_` (gaussians, dims, dimensions), which is all that `transform` reads, and
    `objective_` (iterations,), the log-likelihood before each pass. Supervision adds `class_ages_`
    (classes,), `labels_` (classes, classes) with a class's label curve in each row, `regression_`
    (classes, dimensions) and `label_noise_`.
    """

    def __init__(
        self,
        dimensions: int = 400,
        *,
        simplified: bool = False,
        labels: str | None = None,
        iterations: int = 5,
        batch_size: int = 512,
        random_state: int = 0,
    ) -> None:
        self.dimensions = dimensions
        self.simplified = simplified
        self.labels = labels
        self.iterations = iterations
        self.batch_size = batch_size
        self.random_state = random_state

    def fit(
        self,
        statistics: Utterances,
        ages: ArrayLike | None = None,
        speakers: ArrayLike | None = None,
        *,
        progress: Progress | None = None,
    ) -> Self:
        """Only supervision reads `ages` and `speakers`, one for each utterance.

        Ages are years. An utterance whose age is NaN trains the extractor without a label.
        """
        self._check(statistics)
        unlabelled = AgeClasses(np.full(len(statistics), np.nan))
        classes = unlabelled if self.labels is None else _classes(len(statistics), ages, speakers)
        passes = 2 * self.iterations + 1 if self.labels == TWO_PASS else self.iterations
        stream = self._stream(statistics, passes, progress)
        if self.labels in FIXED_DESIGNS:
            table = FIXED_DESIGNS[self.labels](classes.ages)
        elif self.labels == TWO_PASS:
            plain, _ = self._train(stream, unlabelled, NO_LABELS)
            parts = (classes.means(vectors, rows) for rows, vectors in extract(plain, stream))
            table = data_driven(sum(parts, np.zeros((len(classes.ages), self.dimensions))))
        else:
            table = np.zeros((len(classes.ages), len(classes.ages)))
        model, self.objective_ = self._train(stream, classes, table)
        self.class_ages_ = classes.ages
        self.loadings_, self.labels_, self.regression_, self.label_noise_ = model
        return self

    def transform(self, statistics: Utterances, *, progress: Progress | None = None) -> Floats:
        """I-vectors, (utterances, dimensions) in float32. No label is involved, in any form."""
        check_is_fitted(self)
        loadings = np.ascontiguousarray(self.loadings_, dtype=np.float32)
        vectors = np.empty((len(statistics), loadings.shape[2]), np.float32)
        for rows, found in extract(start(loadings), self._stream(statistics, 1, progress)):
            vectors[rows] = found
        return vectors

    def _check(self, statistics: Utterances) -> None:
        if self.labels not in (None, *LABEL_DESIGNS):
            known = ", ".join(LABEL_DESIGNS)
            raise ValueError(f"Unknown label design {self.labels!r}; expected one of {known}.")
        if min(self.dimensions, self.iterations, self.batch_size) < 1:
            raise ValueError("Dimensions, iterations and the batch size must be at least 1.")
        if not len(statistics) or statistics[0].ndim != 2:
            raise ValueError("Expected statistics of (utterances, gaussians, 1 + dims), not empty.")

    def _stream(self, statistics: Utterances, passes: int, progress: Progress | None) -> Stream:
        form = SimplifiedPosterior if self.simplified else FullPosterior
        steps = Steps(progress, passes * math.ceil(len(statistics) / self.batch_size))
        return Stream(statistics, form, self.batch_size, steps)

    def _train(self, stream: Stream, classes: AgeClasses, table: Floats) -> tuple[Model, Floats]:
        gaussians, columns = stream.statistics[0].shape
        random = np.random.default_rng(self.random_state)
        loadings = random.standard_normal((gaussians, columns - 1, self.dimensions), np.float32)
        loadings *= INITIAL_SPREAD / math.sqrt(self.dimensions)
        model = start(loadings, table)
        objective = np.empty(self.iterations)
        for k in range(self.iterations):
            model, objective[k] = em_pass(model, stream, classes, relabel=self.labels == ONE_PASS)
        return model, objective


def _classes(utterances: int, ages: ArrayLike | None, speakers: ArrayLike | None) -> AgeClasses:
    if ages is None or np.shape(ages) != (utterances,):
        raise ValueError("Supervised i-vectors need an age, or NaN, for each utterance.")
    classes = AgeClasses(ages, speakers)
    if len(classes.ages) < 2:
        raise ValueError("Supervised i-vectors need at least two different ages.")
    return classes
