"""The posterior of an i-vector, in the full form and the simplified one.

Both see an utterance as blocks of observations. Block b has loadings T_b and a count N_b, and the
posterior precision is I + sum of N_b T_b'T_b. The full form has a block for each Gaussian, the
simplified form one block for them all. Labels, when given, are one more block. Everything is
whitened, so no noise covariance appears.
"""

from abc import ABC, abstractmethod

import numpy as np
from scipy.linalg.blas import sgemm

from modeling.embeddings import packed
from modeling.embeddings.threads import in_parts
from modeling.embeddings.types import Floats


class Posterior(ABC):
    """Infers i-vectors batch by batch, and when `training` sums their second moments for EM.

    `loadings` is (gaussians, dims, dimensions) and `label_loadings` (classes, dimensions), with no
    rows when there are no labels.
    """

    def __init__(self, loadings: Floats, label_loadings: Floats, *, training: bool) -> None:
        self.training = training
        self.order = loadings.shape[2]
        self.log_determinants = 0.0  # of the precisions, summed while training

    @staticmethod
    @abstractmethod
    def observe(statistics: Floats, out: Floats) -> None:
        """Writes one utterance's observations times their counts to `out`, (gaussians, dims)."""

    @abstractmethod
    def means(self, counts: Floats, label_counts: Floats, projected: Floats) -> Floats:
        """I-vectors from (batch, gaussians) counts, and observations projected on the loadings."""

    @abstractmethod
    def regress(self, products: Floats) -> None:
        """Turns sums of observation times i-vector, shaped as the loadings, into new loadings."""

    @abstractmethod
    def moments(self) -> tuple[Floats, Floats]:
        """Sums of E[xx'], weighted by the label counts and unweighted."""


class FullPosterior(Posterior):
    def __init__(self, loadings: Floats, label_loadings: Floats, *, training: bool) -> None:
        super().__init__(loadings, label_loadings, training=training)
        blocks = [*loadings, label_loadings]
        # The prior joins as a last block, whose count is always one.
        self._grams = np.zeros((len(blocks) + 1, packed.size(self.order)), np.float32)
        self._grams[-1] = packed.identity(self.order)

        def fill(part: range) -> None:
            for block in part:
                packed.add_gram(self._grams[block], blocks[block])

        in_parts(fill, len(blocks))
        self._moments = np.zeros(self._grams.shape if training else 0, np.float32)
        self._buffer = np.empty((0, packed.size(self.order)), np.float32)

    @staticmethod
    def observe(statistics: Floats, out: Floats) -> None:
        out[:] = statistics[:, 1:]

    def means(self, counts: Floats, label_counts: Floats, projected: Floats) -> Floats:
        weights = np.column_stack([counts, label_counts, np.ones_like(label_counts)])
        if len(self._buffer) < len(weights):
            self._buffer = np.empty((len(weights), self._grams.shape[1]), np.float32)
        matrices = np.matmul(weights, self._grams, out=self._buffer[: len(weights)])
        means = projected.copy()
        diagonal = np.flatnonzero(packed.identity(self.order))

        def infer(part: range) -> float:
            log_determinants = 0.0
            for row in part:
                matrix, mean = matrices[row], means[row : row + 1]
                packed.factor(matrix, self.order)
                packed.solve(matrix, mean)
                if self.training:
                    log_determinants += 2 * float(np.log(matrix[diagonal]).sum())
                    packed.invert(matrix, self.order)
                    packed.add_gram(matrix, mean)
            return log_determinants

        self.log_determinants += sum(in_parts(infer, len(means)))
        if self.training:
            add_product(self._moments, weights, matrices)
        return means

    def regress(self, products: Floats) -> None:
        diagonal = np.flatnonzero(packed.identity(self.order))

        def solve(part: range) -> None:
            for gaussian in part:
                moment = self._moments[gaussian]
                # Keeps the moments of a Gaussian that got next to no frames positive definite.
                moment[diagonal] += 1e-6 * moment[diagonal].max() + 1e-10
                packed.factor(moment, self.order)
                packed.solve(moment, products[gaussian])

        in_parts(solve, len(products))

    def moments(self) -> tuple[Floats, Floats]:
        labelled, plain = self._moments[-2:]
        return packed.unpack(labelled, self.order), packed.unpack(plain, self.order)


class SimplifiedPosterior(Posterior):
    """The precision is I + n G for an utterance of n frames, so G's eigenvectors invert it."""

    def __init__(self, loadings: Floats, label_loadings: Floats, *, training: bool) -> None:
        super().__init__(loadings, label_loadings, training=training)
        flat = loadings.reshape(-1, self.order)
        gram = (flat.T @ flat).astype(np.float64)
        self._unlabelled = np.linalg.eigh(gram)
        self._labelled = self._unlabelled
        if len(label_loadings):
            self._labelled = np.linalg.eigh(gram + label_loadings.T @ label_loadings)
        # Weighted by the frames, by the label counts and by one.
        self._moments = np.zeros((3, self.order, self.order))

    @staticmethod
    def observe(statistics: Floats, out: Floats) -> None:
        counts = statistics[:, 0]
        # An empty Gaussian's sum is zero, so any finite factor serves.
        factors = np.sqrt(counts.sum() / np.maximum(counts, 1e-12))
        np.multiply(statistics[:, 1:], factors[:, None], out=out)

    def means(self, counts: Floats, label_counts: Floats, projected: Floats) -> Floats:
        frames = counts.sum(axis=1, dtype=np.float64)
        weights = np.stack([frames, label_counts, np.ones_like(frames)])
        means = np.empty_like(projected)
        groups = (label_counts > 0, self._labelled), (label_counts == 0, self._unlabelled)
        for rows, (values, vectors) in groups:
            if not rows.any():
                continue
            variances = 1 / (1 + np.outer(frames[rows], np.maximum(values, 0)))
            means[rows] = found = (projected[rows] @ vectors * variances) @ vectors.T
            if self.training:
                self.log_determinants -= np.log(variances).sum()
                for moment, weight in zip(self._moments, weights[:, rows], strict=True):
                    moment += (vectors * (weight @ variances)) @ vectors.T
                    moment += (found.T * weight) @ found
        return means

    def regress(self, products: Floats) -> None:
        flat = products.reshape(-1, self.order)
        flat[:] = flat @ np.linalg.inv(self._moments[0]).astype(np.float32)

    def moments(self) -> tuple[Floats, Floats]:
        return self._moments[1], self._moments[2]


def add_product(total: Floats, left: Floats, right: Floats) -> None:
    """total += left' right for C-contiguous float32 arrays, with no temporary of total's size."""
    sgemm(1.0, right.T, left.T, beta=1.0, c=total.T, trans_b=1, overwrite_c=1)
