import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import subspace_angles
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.utils.estimator_checks import parametrize_with_checks

from modeling.embeddings.compensation import LDA, WCCN


@pytest.fixture
def labelled():
    random = np.random.default_rng(0)
    classes = random.integers(4, size=300)
    vectors = random.normal(size=(4, 6))[classes] + random.normal(size=(300, 6))
    return vectors @ random.normal(size=(6, 6)), 20 + 10 * classes


@parametrize_with_checks([LDA(), WCCN()])
def test_compensations_keep_the_estimator_contract(estimator, check):
    check(estimator)


def test_wccn_whitens_the_variation_within_classes(labelled):
    vectors, ages = labelled
    mapped = WCCN(shrinkage=1e-9).fit_transform(vectors, ages)
    deviations = mapped - [mapped[ages == age].mean(axis=0) for age in ages]
    assert_allclose(deviations.T @ deviations / len(ages), np.eye(6), atol=1e-4)


@pytest.mark.parametrize(("asked", "kept"), [(None, 3), (2, 2), (5, 3)])
def test_lda_finds_the_same_directions_as_scikit_learn(labelled, asked, kept):
    ours = LDA(asked, shrinkage=1e-9).fit(*labelled).projection_
    theirs = LinearDiscriminantAnalysis().fit(*labelled).scalings_[:, :kept]
    assert ours.shape == (6, kept)
    assert_allclose(subspace_angles(ours, theirs), 0, atol=1e-4)


@pytest.mark.parametrize("compensation", [LDA(), WCCN()])
def test_classes_of_one_utterance_can_be_compensated(labelled, compensation):
    assert np.isfinite(compensation.fit_transform(labelled[0][:3], [20, 30, 40])).all()
