"""The equations of docs/systems.md, written out slowly in float64 with nothing whitened."""

from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp
from scipy.stats import multivariate_normal, norm


def responsibilities(frames, weights, means, variances):
    """(frames, gaussians), and each frame's log-likelihood."""
    densities = norm.logpdf(frames[:, None, :].astype(float), means, np.sqrt(variances))
    joint = np.log(weights) + densities.sum(axis=2)
    likelihoods = logsumexp(joint, axis=1)
    return np.exp(joint - likelihoods[:, None]), likelihoods


def baum_welch(frames, weights, means, variances):
    """N_c, and the sums F_c of centred frames."""
    shares, _ = responsibilities(frames, weights, means, variances)
    sums = [shares[:, c] @ (frames - mean) for c, mean in enumerate(means)]
    return shares.sum(axis=0), np.array(sums)


def mixture_pass(frames, weights, means, variances):
    shares, _ = responsibilities(frames, weights, means, variances)
    counts = shares.sum(axis=0)
    means = shares.T @ frames / counts[:, None]
    squares = np.array([shares[:, c] @ (frames - mean) ** 2 for c, mean in enumerate(means)])
    return counts / len(frames), means, squares / counts[:, None]


class Observation(NamedTuple):
    """A supervector with its label vector under it; a row's noise is its variance / its weight."""

    values: np.ndarray
    weights: np.ndarray


def observation(counts, sums, *, simplified, label=()):
    frames = counts.sum()
    averages = sums / counts[:, None]
    if simplified:
        averages = np.sqrt(counts / frames)[:, None] * averages
        counts = np.full(len(counts), frames)
    weights = np.concatenate([np.repeat(counts, sums.shape[1]), np.full(len(label), frames)])
    return Observation(np.concatenate([averages.ravel(), label]), weights)


def posterior(seen, loadings, variances):
    """Mean and covariance. An observation without a label uses only the leading rows."""
    rows = len(seen.values)
    loadings, noise_precision = loadings[:rows], np.diag(seen.weights / variances[:rows])
    covariance = np.linalg.inv(np.eye(loadings.shape[1]) + loadings.T @ noise_precision @ loadings)
    return covariance @ loadings.T @ noise_precision @ seen.values, covariance


def log_likelihood(observations, loadings, variances):
    total = 0
    for seen in observations:
        own, noise = loadings[: len(seen.values)], variances[: len(seen.values)] / seen.weights
        total += multivariate_normal.logpdf(seen.values, cov=own @ own.T + np.diag(noise))
    return total / len(observations)


def variability_pass(observations, loadings, variances, label_rows):
    """The next stacked loadings and variances. Only the last `label_rows` variances are learned."""
    posteriors = [posterior(seen, loadings, variances) for seen in observations]
    improved, residuals = np.empty_like(loadings), []
    for row in range(len(loadings)):
        terms = [
            (seen.weights[row], seen.values[row], mean, covariance)
            for seen, (mean, covariance) in zip(observations, posteriors, strict=True)
            if row < len(seen.values)
        ]
        products = sum(weight * value * mean for weight, value, mean, _ in terms)
        moments = sum(weight * (cov + np.outer(mean, mean)) for weight, _, mean, cov in terms)
        improved[row] = new = products @ np.linalg.inv(moments)
        errors = [
            w * ((value - new @ mean) ** 2 + new @ cov @ new) for w, value, mean, cov in terms
        ]
        residuals.append(np.mean(errors))
    variances = variances.copy()
    if label_rows:
        variances[-label_rows:] = np.mean(residuals[-label_rows:])
    prior = np.mean([cov + np.outer(mean, mean) for mean, cov in posteriors], axis=0)
    return improved @ np.linalg.cholesky(prior), variances
