import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.model_selection import ParameterGrid
from sklearn.utils.estimator_checks import parametrize_with_checks

from modeling.predictors.dense import DenseAge, DenseGender
from modeling.predictors.linear import LassoAge, LinearAge, LogisticGender, RidgeAge
from modeling.predictors.svr import SupportVectorAge
from modeling.predictors.table import PREDICTORS

TRAIN, TEST = slice(0, 200), slice(200, 300)


@pytest.fixture(scope="module")
def vectors():
    return np.random.default_rng(0).normal(size=(300, 8))


def predicted(choices, vectors, labels):
    for predictor in map(choices.predictor, ParameterGrid(dict(choices.grid))):
        yield predictor.fit(vectors[TRAIN], labels[TRAIN]).predict(vectors[TEST])


@parametrize_with_checks(
    [
        LinearAge(),
        RidgeAge(),
        LassoAge(),
        SupportVectorAge(),
        DenseAge(units=128, alpha=0.01, epochs=10),
        LogisticGender(),
        DenseGender(units=128, epochs=10),
    ]
)
def test_predictors_keep_the_estimator_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize("name", PREDICTORS["age"])
def test_every_age_predictor_learns_throughout_its_grid(vectors, name):
    ages = 40 + 10 * vectors[:, 0]
    for found in predicted(PREDICTORS["age"][name], vectors, ages):
        assert np.abs(found - ages[TEST]).mean() < 4


@pytest.mark.parametrize("name", PREDICTORS["gender"])
def test_every_gender_predictor_learns_throughout_its_grid(vectors, name):
    genders = np.where(vectors[:, 0] > 0, "male", "female")
    for found in predicted(PREDICTORS["gender"][name], vectors, genders):
        assert (found == genders[TEST]).mean() > 0.85


def test_log_age_fits_ages_that_grow_by_a_factor(vectors):
    ages = 30 * 1.5 ** vectors[:, 0]
    assert_allclose(LinearAge(log_age=True).fit(vectors, ages).predict(vectors), ages)


def test_an_age_of_zero_has_no_logarithm(vectors):
    with pytest.raises(ValueError, match="above zero"):
        RidgeAge(log_age=True).fit(vectors, np.arange(len(vectors)))


def test_the_units_of_an_embedding_do_not_matter(vectors):
    ages, other = 40 + 10 * vectors[:, 0], 1000 * vectors + 5
    expected = RidgeAge(10).fit(vectors, ages).predict(vectors)
    assert_allclose(RidgeAge(10).fit(other, ages).predict(other), expected)


def test_candidates_take_the_seed_and_fixed_parameters():
    choices = PREDICTORS["age"]["dense-2"]
    only = choices.predictor({"alpha": 2, "log_age": True}, seed=7)
    assert (only.random_state, only.alpha, only.log_age) == (7, 2, True)


@pytest.mark.parametrize("predictor", [DenseAge(units=4, epochs=3), SupportVectorAge()])
def test_long_fits_report_progress_to_the_end(vectors, predictor):
    calls = []
    predictor.fit(vectors, vectors[:, 0], progress=lambda *call: calls.append(call))
    done, total = calls[-1]
    assert done == total
