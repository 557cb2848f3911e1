"""The total variability model: extraction, and one pass of EM, over batches of statistics."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from modeling.embeddings.labels import AgeClasses, data_driven
from modeling.embeddings.posteriors import Posterior, add_product
from modeling.embeddings.types import Floats, Steps, Utterances

# Labels that the i-vector can copy would drive their noise to zero. As a share of their variance.
LABEL_NOISE_FLOOR = 1e-3
NO_LABELS = np.empty((0, 0))


class Model(NamedTuple):
    """Without supervision there are no classes, and the label arrays have no rows."""

    loadings: Floats  # T, whitened: (gaussians, dims, dimensions) in float32
    labels: Floats  # the design: (classes, classes)
    regression: Floats  # W: (classes, dimensions)
    label_noise: float  # the variance for one frame; infinite while labels have no say


class Batch(NamedTuple):
    rows: slice
    counts: Floats  # (batch, gaussians)
    observed: Floats  # (batch, gaussians * dims)


@dataclass(frozen=True)
class Stream:
    """Reads statistics in batches, as one `form` of the posterior observes them."""

    statistics: Utterances
    form: type[Posterior]
    batch_size: int
    steps: Steps

    def batches(self, model: Model) -> Iterator[Batch]:
        """Each batch overwrites the one before."""
        gaussians, dims, _ = model.loadings.shape
        total = len(self.statistics)
        counts = np.empty((min(self.batch_size, total), gaussians), np.float32)
        observed = np.empty((len(counts), gaussians, dims), np.float32)
        for first in range(0, total, self.batch_size):
            size = min(self.batch_size, total - first)
            for k in range(size):
                statistics = self.statistics[first + k]
                if statistics.shape != (gaussians, 1 + dims):
                    expected = (gaussians, 1 + dims)
                    raise ValueError(f"Expected statistics of {expected}, got {statistics.shape}.")
                counts[k] = statistics[:, 0]
                self.form.observe(statistics, observed[k])
            yield Batch(
                slice(first, first + size), counts[:size], observed[:size].reshape(size, -1)
            )
            self.steps.advance()


def start(loadings: Floats, labels: Floats = NO_LABELS) -> Model:
    """A model in which the labels have no say yet."""
    return Model(loadings, labels, np.zeros((len(labels), loadings.shape[2])), np.inf)


def extract(model: Model, stream: Stream) -> Iterator[tuple[slice, Floats]]:
    """Each batch's rows and i-vectors, from the sound alone."""
    order = model.loadings.shape[2]
    posterior = stream.form(model.loadings, np.empty((0, order), np.float32), training=False)
    for batch in stream.batches(model):
        no_labels = np.zeros(len(batch.counts), np.float32)
        yield batch.rows, posterior.means(batch.counts, no_labels, _project(model, batch))


def em_pass(
    model: Model, stream: Stream, classes: AgeClasses, *, relabel: bool = False
) -> tuple[Model, float]:
    """The next model, and the given one's log-likelihood an utterance, up to a constant.

    With `relabel`, the next model's labels are data-driven, from this pass's i-vectors.
    """
    order = model.loadings.shape[2]
    scale = model.label_noise**-0.5
    label_loadings = np.ascontiguousarray(scale * model.regression, dtype=np.float32)
    labels = scale * _centred(model.labels, classes)
    label_pull = labels @ label_loadings
    posterior = stream.form(model.loadings, label_loadings, training=True)
    products = np.zeros(model.loadings.shape, np.float32)
    class_frames = np.zeros(len(labels))
    class_sums, class_means = np.zeros((2, len(labels), order))
    explained = 0.0
    for batch in stream.batches(model):
        weights = classes.members(batch.rows) * batch.counts.sum(axis=1, keepdims=True)
        projected = _project(model, batch)
        projected += weights @ label_pull
        means = posterior.means(batch.counts, weights.sum(axis=1, dtype=np.float32), projected)
        add_product(products.reshape(-1, order), batch.observed, means)
        class_frames += weights.sum(axis=0)
        class_sums += weights.T @ means
        class_means += classes.means(means, batch.rows)
        explained += float((projected * means).sum(dtype=np.float64))

    label_values = np.count_nonzero(classes.of >= 0) * len(labels)
    objective = explained - posterior.log_determinants - class_frames @ (labels**2).sum(axis=1)
    if scale:
        objective -= label_values * np.log(model.label_noise)

    labelled_moment, moment = posterior.moments()
    posterior.regress(products)
    table = data_driven(class_means) if relabel else model.labels
    regression, noise = model.regression, model.label_noise
    if class_frames.any():
        labels = _centred(table, classes)
        label_products = labels.T @ class_sums
        regression = np.linalg.solve(labelled_moment, label_products.T).T
        energy = class_frames @ (labels**2).sum(axis=1)
        residual = energy - (regression * label_products).sum()
        noise = max(residual, LABEL_NOISE_FLOOR * energy) / label_values or np.inf

    # Folding the i-vectors' own covariance into the loadings is an EM step too, and a long one.
    stretch = np.linalg.cholesky(moment / len(stream.statistics))
    loadings = (products.reshape(-1, order) @ stretch.astype(np.float32)).reshape(products.shape)
    improved = Model(loadings, table, regression @ stretch, float(noise))
    return improved, float(objective) / 2 / len(stream.statistics)


def _project(model: Model, batch: Batch) -> Floats:
    projected = batch.observed @ model.loadings.reshape(-1, model.loadings.shape[2])
    if not np.isfinite(projected).all():
        raise ValueError("Statistics must be finite numbers, without NaN or infinity.")
    return projected


def _centred(table: Floats, classes: AgeClasses) -> Floats:
    """Labels minus the mean label, as frames are minus their Gaussian's mean."""
    sizes = np.bincount(classes.of[classes.of >= 0], minlength=len(table))
    centred: Floats = table - sizes @ table / max(1, sizes.sum())
    return centred
