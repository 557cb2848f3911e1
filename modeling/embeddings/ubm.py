"""The universal background model: a mixture of diagonal Gaussians over frames."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from modeling.embeddings.alignment import Aligner
from modeling.embeddings.threads import in_parts
from modeling.embeddings.types import Floats, Integers, Progress, Steps, Utterances

VARIANCE_FLOOR = 1e-3  # as a share of the variance of all frames
MIN_FRAMES = 3.0  # a Gaussian with fewer keeps its mean and variance
GROWTH_PASSES = 4  # of EM after each doubling
GROWTH_FRAMES = 200  # for each Gaussian, in those passes
SAMPLED_FRAMES = 50  # the least that makes an utterance worth reading
FRAMES_AT_ONCE = 1 << 15  # summed in float32 before they join the float64 totals
UTTERANCES_AT_ONCE = 64


class Mixture(NamedTuple):
    weights: Floats  # (gaussians,)
    means: Floats  # (gaussians, dims)
    variances: Floats  # (gaussians, dims)


class UBM(BaseEstimator):
    """Turns utterances, each (frames, dims), into Baum-Welch statistics.

    The mixture grows by splitting, then takes `iterations` passes of EM over a random sample of
    at most `max_frames` frames. With `by_gender`, each gender trains an equal share of the
    Gaussians and the shares are pooled, so that `transform` needs no gender.

    Learns `weights_` (gaussians,), `means_` and `variances_` (gaussians, dims).
    """

    def __init__(
        self,
        gaussians: int = 1024,
        *,
        iterations: int = 10,
        max_frames: int = 2_000_000,
        by_gender: bool = False,
        random_state: int = 0,
    ) -> None:
        self.gaussians = gaussians
        self.iterations = iterations
        self.max_frames = max_frames
        self.by_gender = by_gender
        self.random_state = random_state

    def fit(
        self,
        utterances: Utterances,
        genders: ArrayLike | None = None,
        *,
        progress: Progress | None = None,
    ) -> Self:
        """`genders` has one text an utterance, empty if unknown; only `by_gender` reads it."""
        groups = _by_gender(genders, len(utterances)) if self.by_gender else None
        groups = groups or [np.arange(len(utterances))]
        if self.gaussians < len(groups):
            raise ValueError(f"Expected at least {len(groups)} Gaussians, got {self.gaussians}.")
        shares = [len(part) for part in np.array_split(range(self.gaussians), len(groups))]
        passes = sum(_doublings(share) * GROWTH_PASSES + self.iterations for share in shares)
        steps = Steps(progress, passes)
        random = np.random.default_rng(self.random_state)
        mixtures = []
        for rows, share in zip(groups, shares, strict=True):
            frames = _sample(utterances, rows, self.max_frames // len(groups), random)
            mixtures.append(_train(frames, share, self.iterations, steps))
        weights, self.means_, self.variances_ = map(np.concatenate, zip(*mixtures, strict=True))
        self.weights_ = weights / len(groups)
        return self

    def transform(self, utterances: Utterances) -> Floats:
        """Statistics, (utterances, gaussians, 1 + dims) in float32. Call it shard by shard.

        Column 0 counts a Gaussian's frames. The rest is their sum, measured from its mean in its
        standard deviations.
        """
        check_is_fitted(self)
        gaussians, dims = self.means_.shape
        aligner = Aligner(self.weights_, self.means_, self.variances_)
        means = aligner.centred_means.astype(np.float32)
        scales = (self.variances_**-0.5).astype(np.float32)
        statistics = np.empty((len(utterances), gaussians, 1 + dims), np.float32)
        # Reading stays on the caller's thread, as a lazy sequence need not be thread-safe.
        held: dict[int, Floats] = {}

        def fill(part: range) -> None:
            for row, frames in list(held.items())[part.start : part.stop]:
                sums, _ = aligner.sums(frames, squares=False)
                statistics[row, :, 0] = sums[:, 0]
                statistics[row, :, 1:] = (sums[:, 1:] - sums[:, :1] * means) * scales

        for row in range(len(utterances)):
            held[row] = _frames(utterances, row, dims)
            if len(held) == UTTERANCES_AT_ONCE or row == len(utterances) - 1:
                in_parts(fill, len(held))
                held.clear()
        return statistics


def em_pass(mixture: Mixture, frames: Floats, floor: Floats) -> tuple[Mixture, float]:
    """The next mixture, and the mean log-likelihood of a frame under the given one."""
    aligner = Aligner(*mixture)

    def totals(part: range) -> tuple[Floats, float]:
        own = frames[part.start : part.stop]
        sums, likelihood = np.zeros((len(mixture.weights), 1 + 2 * frames.shape[1])), 0.0
        for start in range(0, len(own), FRAMES_AT_ONCE):
            more, more_likelihood = aligner.sums(own[start : start + FRAMES_AT_ONCE], squares=True)
            sums += more
            likelihood += more_likelihood
        return sums, likelihood

    parts, likelihoods = zip(*in_parts(totals, len(frames)), strict=True)
    sums = np.sum(parts, axis=0)
    counts = np.maximum(sums[:, :1], 1e-3)
    means, squares = np.hsplit(sums[:, 1:] / counts, 2)
    fed = counts >= MIN_FRAMES
    improved = Mixture(
        counts[:, 0] / counts.sum(),
        np.where(fed, means + aligner.centre, mixture.means),
        np.where(fed, np.maximum(squares - means**2, floor), mixture.variances),
    )
    return improved, sum(likelihoods) / len(frames)


def _train(frames: Floats, gaussians: int, iterations: int, steps: Steps) -> Mixture:
    """`frames` are in random order, so that any leading part of them is a fair sample."""
    if len(frames) < gaussians:
        raise ValueError(f"{gaussians} Gaussians need at least as many frames, got {len(frames)}.")
    sample = frames[:FRAMES_AT_ONCE].astype(np.float64)
    overall = np.maximum(sample.var(axis=0), 1e-6)
    floor = VARIANCE_FLOOR * overall
    mixture = Mixture(np.ones(1), sample.mean(axis=0)[None], overall[None])
    for _ in range(_doublings(gaussians)):
        mixture = _split(mixture, gaussians, overall)
        enough = max(FRAMES_AT_ONCE, GROWTH_FRAMES * len(mixture.weights))
        for _ in range(GROWTH_PASSES):
            mixture, _ = em_pass(mixture, frames[:enough], floor)
            steps.advance()
    for _ in range(iterations):
        mixture, _ = em_pass(mixture, frames, floor)
        steps.advance()
    return mixture


def _doublings(gaussians: int) -> int:
    return (gaussians - 1).bit_length()


def _split(mixture: Mixture, limit: int, overall: Floats) -> Mixture:
    """Halves the heaviest Gaussians, each along the feature in which it is relatively widest."""
    weights, means, variances = (array.copy() for array in mixture)
    chosen = np.argsort(-weights, kind="stable")[: limit - len(weights)]
    widest = np.eye(len(overall))[(variances[chosen] / overall).argmax(axis=1)]
    shifts = 0.5 * widest * np.sqrt(variances[chosen])
    weights[chosen] /= 2
    means[chosen] -= shifts
    return Mixture(
        np.concatenate([weights, weights[chosen]]),
        np.concatenate([means, means[chosen] + 2 * shifts]),
        np.concatenate([variances, variances[chosen]]),
    )


def _by_gender(genders: ArrayLike | None, utterances: int) -> list[Integers]:
    labels = np.asarray([] if genders is None else genders)
    known = sorted({gender for gender in labels.tolist() if gender})
    if labels.shape != (utterances,) or not known:
        raise ValueError("A UBM by gender needs a gender for each utterance, not all empty.")
    return [np.flatnonzero(labels == gender) for gender in known]


def _sample(
    utterances: Utterances, rows: Integers, limit: int, random: np.random.Generator
) -> Floats:
    """At most `limit` frames in random order, shared as evenly as may be between utterances."""
    if not len(rows):
        raise ValueError("Expected at least one utterance.")
    # In order, so that utterances stored together are read together.
    chosen = np.sort(random.permutation(rows)[: max(1, limit // SAMPLED_FRAMES)])
    taken: list[Floats] = []
    for done, row in enumerate(chosen):
        frames = _frames(utterances, int(row), taken[0].shape[1] if taken else None)
        taken.append(frames[random.permutation(len(frames))[: limit // (len(chosen) - done)]])
        limit -= len(taken[-1])
    frames = np.concatenate(taken)
    taken.clear()
    return frames[random.permutation(len(frames))]


def _frames(utterances: Utterances, row: int, dims: int | None) -> Floats:
    frames = np.asarray(utterances[row], dtype=np.float32)
    if frames.ndim != 2 or dims not in (None, frames.shape[1]):
        expected = f"(frames, {dims or 'dims'})"
        raise ValueError(f"Expected utterance {row} to be {expected}, got {frames.shape}.")
    return frames
