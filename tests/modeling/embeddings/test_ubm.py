import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from threadpoolctl import threadpool_limits

from modeling.embeddings import alignment
from modeling.embeddings.ubm import UBM, Mixture, em_pass
from tests.modeling.embeddings import literal
from tests.modeling.embeddings.voices import DIMS, SOUNDS, Lazy

NO_FLOOR = np.zeros(DIMS)


def parameters(ubm):
    return Mixture(ubm.weights_, ubm.means_, ubm.variances_)


def rough_mixture(frames):
    return Mixture(np.full(5, 0.2), frames[:5].astype(float), np.tile(frames.var(axis=0), (5, 1)))


@pytest.mark.parametrize("scores_at_once", [100, alignment.SCORES_AT_ONCE])
def test_statistics_match_the_literal_equations(corpus, ubm, monkeypatch, scores_at_once):
    monkeypatch.setattr(alignment, "SCORES_AT_ONCE", scores_at_once)
    utterances = corpus.utterances * 2
    for frames, fast in zip(utterances, ubm.transform(utterances), strict=True):
        counts, sums = literal.baum_welch(frames, *parameters(ubm))
        assert_allclose(fast[:, 0], counts, atol=0.01)
        assert_allclose(fast[:, 1:] * np.sqrt(ubm.variances_), sums, atol=0.02)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("offset", [0, 1000])
def test_an_em_pass_matches_the_literal_equations(corpus, threads, offset):
    frames = np.concatenate(corpus.utterances) + offset
    mixture = rough_mixture(frames)
    with threadpool_limits(threads):
        improved, likelihood = em_pass(mixture, frames, NO_FLOOR)
    for fast, slow in zip(improved, literal.mixture_pass(frames, *mixture), strict=True):
        assert_allclose(fast, slow, atol=5e-3)
    expected = literal.responsibilities(frames, *mixture)[1].mean()
    assert likelihood == pytest.approx(expected, abs=1e-3)


def test_em_never_lowers_the_likelihood(corpus):
    frames = np.concatenate(corpus.utterances)
    mixture, likelihoods = rough_mixture(frames), []
    for _ in range(15):
        mixture, likelihood = em_pass(mixture, frames, NO_FLOOR)
        likelihoods.append(likelihood)
    assert np.diff(likelihoods).min() > -1e-5


def test_separate_clusters_are_found():
    centres = np.array([[-10, 0], [0, 10], [10, 0]])
    frames = np.repeat(centres, 500, axis=0) + np.random.default_rng(0).normal(size=(1500, 2))
    ubm = UBM(3, iterations=20).fit([frames])
    assert_allclose(ubm.means_[ubm.means_[:, 0].argsort()], centres, atol=0.2)
    assert_allclose(ubm.variances_, 1, atol=0.2)


def test_a_huge_corpus_is_only_sampled(corpus):
    lazy = Lazy(corpus.utterances, 1_000_000)
    ubm = UBM(SOUNDS, max_frames=5_000).fit(lazy)
    assert lazy.reads == 100
    assert ubm.weights_.sum() == pytest.approx(1)


def test_no_more_frames_than_the_cap_are_held(corpus):
    with pytest.raises(ValueError, match="got 70"):
        UBM(71, max_frames=70).fit(corpus.utterances)


def test_the_seed_decides_the_sample(corpus):
    fits = [UBM(4, max_frames=900, random_state=s).fit(corpus.utterances) for s in (1, 1, 2)]
    assert_array_equal(fits[0].means_, fits[1].means_)
    assert not np.allclose(fits[0].means_, fits[2].means_)


def test_each_gender_trains_its_own_share_of_the_gaussians(corpus):
    shifts = {"female": -50, "male": 50, "": 500}
    genders = [*corpus.genders[:-1], ""]
    shifted = [frames + shifts[g] for frames, g in zip(corpus.utterances, genders, strict=True)]
    ubm = UBM(7, by_gender=True).fit(shifted, genders)
    assert_allclose(ubm.means_.mean(axis=1), [-50] * 4 + [50] * 3, atol=10)
    assert ubm.weights_[:4].sum() == pytest.approx(0.5)


def test_a_ubm_by_gender_needs_genders(corpus):
    with pytest.raises(ValueError, match="gender for each utterance"):
        UBM(4, by_gender=True).fit(corpus.utterances)


def test_constant_features_and_repeated_frames_give_finite_statistics():
    frames = np.repeat([[0.0, 1], [0, 2]], 20, axis=0)
    statistics = UBM(8).fit([frames]).transform([frames, frames + 100, frames[:0]])
    assert np.isfinite(statistics).all()
    assert_allclose(statistics[:, :, 0].sum(axis=1), [40, 40, 0], rtol=1e-5)


@pytest.mark.parametrize(
    ("frames", "message"),
    [(np.zeros((9, DIMS + 1)), r"\(frames, 4\)"), (np.full((9, DIMS), np.nan), "finite")],
)
def test_unusable_frames_are_refused(ubm, frames, message):
    with pytest.raises(ValueError, match=message):
        ubm.transform([frames])


def test_progress_counts_up_to_its_total(corpus):
    calls = []
    UBM(5, by_gender=True).fit(*corpus[::2], progress=lambda *call: calls.append(call))
    assert calls == [(done + 1, len(calls)) for done in range(32)]
