"""How strongly voices speak against their labels. Predictions must be out of fold.

Each function first learns how far this system can be trusted on this corpus, so a weak system
doubts little.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize

from modeling.embeddings.types import Floats
from modeling.evaluation.calibration import GenderOdds

WRONG_SHARE = 0.02
"""Of the labels, before any voice is heard."""
FEWEST = 20
"""Speakers. Fewer cannot show how far a system can be trusted."""
FEWEST_VIDEOS = 3
ROUNDS = 20
MOST_DIMENSIONS = 150
VIDEOS_A_DIMENSION = 8
LEAST_SPREAD = 0.02


def gender_doubts(is_male: NDArray[np.bool_], predicted: Floats) -> Floats:
    """For each speaker, the probability that the voice is of the other gender."""
    male = GenderOdds.calibrated(is_male, predicted, WRONG_SHARE).male(predicted)
    return np.where(is_male, 1 - male, male)


def age_doubts(ages: Floats, predicted: Floats) -> Floats:
    """For each age, the probability that it is somebody else's and so unrelated to the voice."""
    said = np.log1p(predicted)
    design = np.column_stack([np.ones(len(ages)), np.log1p(ages)])
    shares, edges = np.histogram(said, "auto", density=True)
    unrelated = np.interp(said, (edges[:-1] + edges[1:]) / 2, shares)
    doubts: Floats = np.zeros(len(ages))
    for _ in range(ROUNDS):
        trust = np.sqrt(1 - doubts)
        errors = said - design @ np.linalg.lstsq(design * trust[:, None], said * trust)[0]
        spread = np.sqrt(np.average(errors**2, weights=1 - doubts))
        doubts = _posterior(stats.norm.pdf(errors, 0, max(spread, LEAST_SPREAD)), unrelated)
    return doubts


def video_doubts(vectors: Floats, speakers: ArrayLike) -> Floats:
    """For each video's vector, the probability that its voice is not that of its speaker's others.

    It is 0 where the speaker has under FEWEST_VIDEOS, since of two either could be the stranger.
    """
    _, numbers, counts = np.unique(speakers, return_inverse=True, return_counts=True)
    doubts, judged = np.zeros(len(vectors)), counts[numbers] >= FEWEST_VIDEOS
    if np.count_nonzero(counts >= FEWEST_VIDEOS) < FEWEST:
        return doubts
    numbers = numbers[judged]
    points = _speaker_space(vectors[judged], numbers)
    rest = normalize(_sums(points, numbers) - points)
    own = np.sum(points * rest, axis=1)
    others = np.random.default_rng(0).permutation(len(points))
    strangers = np.sum(points * rest[others], axis=1)[numbers != numbers[others]]
    usual, spread = np.median(own), stats.median_abs_deviation(own, scale="normal")
    # Further out than strangers are on the whole, the heavier tail would win by its shape alone.
    own = own.clip(strangers.mean(), max(usual, strangers.mean()))
    doubts[judged] = _posterior(
        stats.t.pdf(own, 5, usual, max(spread, LEAST_SPREAD)),
        stats.norm.pdf(own, strangers.mean(), max(strangers.std(), LEAST_SPREAD)),
    )
    return doubts


def _speaker_space(vectors: Floats, numbers: NDArray[np.intp]) -> Floats:
    """Of unit length, with whatever varies between one speaker's videos scaled down."""
    size = min(MOST_DIMENSIONS, len(vectors) // VIDEOS_A_DIMENSION, vectors.shape[1])
    points = PCA(size, random_state=0).fit_transform(vectors).astype(float)
    within = points - _sums(points, numbers) / np.bincount(numbers)[numbers, None]
    values, axes = np.linalg.eigh(within.T @ within)
    return np.asarray(normalize(points @ axes / np.sqrt(values + 0.01 * values.mean() + 1e-12)))


def _sums(points: Floats, numbers: NDArray[np.intp]) -> Floats:
    """Beside each point, the sum of all its speaker's."""
    sums = np.zeros((numbers.max() + 1, points.shape[1]))
    np.add.at(sums, numbers, points)
    return sums[numbers]


def _posterior(if_right: Floats, if_wrong: Floats) -> Floats:
    wrong = WRONG_SHARE * if_wrong + 1e-12
    return np.asarray(wrong / (wrong + (1 - WRONG_SHARE) * if_right))
