"""How strongly voices speak against their labels. Predictions must be out of fold.

Each function first learns how far this system can be trusted on this corpus, so a weak system
doubts little.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats
from scipy.special import logit
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize

from modeling.embeddings.types import Floats
from modeling.evaluation.calibration import SUREST, GenderOdds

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


def speaker_doubt(doubts: Floats) -> float:
    """From the doubts on each of a speaker's ages, the probability that anything is wrong.

    Either all are wrong, by a birth year, or one is. The worst of many looks odd by chance, and
    errors on one voice repeat, so neither the largest odds nor their product would be fair.
    """
    log_odds = logit(doubts.clip(SUREST, 1 - SUREST))
    odds = (np.exp(log_odds.mean()) + np.exp(log_odds).mean()) / 2
    return float(odds / (1 + odds))


def video_doubts(vectors: Floats, speakers: ArrayLike) -> tuple[Floats, float]:
    """For each video's vector, the probability that its voice is not that of its speaker's others.

    It is 0 where the speaker has under FEWEST_VIDEOS, since of two either could be the stranger.
    Beside them is how much the vectors blur speakers with strangers.
    """
    _, numbers, counts = np.unique(speakers, return_inverse=True, return_counts=True)
    doubts, judged = np.zeros(len(vectors)), counts[numbers] >= FEWEST_VIDEOS
    if np.count_nonzero(counts >= FEWEST_VIDEOS) < FEWEST:
        return doubts, np.inf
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
    return doubts, float((spread + strangers.std()) / max(usual - strangers.mean(), LEAST_SPREAD))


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
