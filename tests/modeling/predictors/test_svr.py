import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import NuSVR

from modeling.predictors import svr
from modeling.predictors.svr import SupportVectorAge


@pytest.fixture(scope="module")
def problem():
    random = np.random.default_rng(0)
    vectors = random.normal(size=(301, 10))
    vectors[:20] = vectors[20:40]
    targets = np.sin(vectors[:, 0]) + vectors[:, 1] + random.normal(size=len(vectors))
    standard = [(a - a.mean(axis=0)) / a.std(axis=0) for a in (vectors, targets)]
    return *standard, random.normal(size=(300, 10))


@pytest.mark.parametrize("nu", [0.05, 0.5, 1])
@pytest.mark.parametrize(("cost", "gamma"), [(0.1, 1), (1, 0.1), (10, 3)])
def test_predictions_are_those_of_libsvm(problem, nu, cost, gamma):
    vectors, targets, unseen = problem
    ours = SupportVectorAge(nu, cost=cost, gamma=gamma).fit(vectors, targets)
    theirs = NuSVR(nu=nu, C=cost, gamma=gamma / 10, tol=1e-6).fit(vectors, targets)
    assert_allclose(ours.predict(unseen), theirs.predict(unseen), atol=0.01)


def test_a_kernel_too_large_to_hold_gives_the_same_answer(problem, monkeypatch):
    vectors, targets, unseen = problem
    expected = SupportVectorAge().fit(vectors, targets).predict(unseen)
    monkeypatch.setattr(svr, "KERNEL_VALUES", 50 * len(vectors))
    assert_allclose(SupportVectorAge().fit(vectors, targets).predict(unseen), expected, atol=0.005)


def test_stopping_early_warns(problem, monkeypatch):
    monkeypatch.setattr(svr, "STEPS_AT_ONCE", 1)
    monkeypatch.setattr(svr, "MAX_ROUNDS", 1)
    with pytest.warns(ConvergenceWarning):
        SupportVectorAge().fit(*problem[:2])


@pytest.mark.parametrize("options", [{"nu": 0}, {"nu": 1.1}, {"cost": 0}, {"gamma": -1}])
def test_impossible_parameters_are_refused(problem, options):
    with pytest.raises(ValueError, match="Expected nu"):
        SupportVectorAge(**options).fit(*problem[:2])
