"""The stages together, from frames to predictions."""

import json

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.pipeline import make_pipeline
from sklearn.utils import estimator_checks

from modeling.embeddings.compensation import LDA, WCCN
from modeling.embeddings.ivectors import IVectorExtractor
from modeling.embeddings.labels import LABEL_DESIGNS
from modeling.embeddings.learned import learned_arrays, restore
from modeling.embeddings.ubm import UBM
from modeling.predictors.dense import DenseAge, DenseGender
from modeling.predictors.linear import LogisticGender, RidgeAge
from modeling.predictors.svr import SupportVectorAge
from tests.modeling.embeddings.voices import SOUNDS, voices

TRAIN, TEST = slice(0, 150), slice(150, 400)


@pytest.fixture(scope="module")
def heard():
    utterances, ages, _ = voices(TEST.stop)
    return UBM(SOUNDS).fit(utterances[TRAIN]).transform(utterances), ages


def error_over_fixed_guess(statistics, ages, **options):
    extractor = IVectorExtractor(6, **options).fit(statistics[TRAIN], ages[TRAIN])
    vectors = extractor.transform(statistics)
    back_end = make_pipeline(WCCN(), RidgeAge()).fit(vectors[TRAIN], ages[TRAIN])
    error = np.abs(back_end.predict(vectors[TEST]) - ages[TEST]).mean()
    return error / np.abs(np.median(ages[TEST]) - ages[TEST]).mean()


@pytest.mark.parametrize("simplified", [False, True])
@pytest.mark.parametrize("labels", [None, *LABEL_DESIGNS])
class TestEveryForm:
    def test_true_ages_are_learned(self, heard, simplified, labels):
        assert error_over_fixed_guess(*heard, simplified=simplified, labels=labels) < 0.4

    def test_shuffled_ages_do_no_better_than_the_fixed_guess(self, heard, simplified, labels):
        statistics, ages = heard
        shuffles = [np.random.default_rng(seed).permutation(ages) for seed in range(3)]
        options = {"simplified": simplified, "labels": labels}
        assert np.mean([error_over_fixed_guess(statistics, s, **options) for s in shuffles]) >= 1


@pytest.mark.parametrize(
    ("task", "back_end"),
    [
        ("ages", [LDA(), RidgeAge(log_age=True)]),
        ("ages", [WCCN(), SupportVectorAge()]),
        ("ages", [DenseAge(1, units=8, epochs=2)]),
        ("genders", [LogisticGender()]),
        ("genders", [DenseGender(4, units=8, epochs=2)]),
    ],
)
def test_a_system_saved_without_pickle_predicts_the_same(corpus, tmp_path, task, back_end):
    stages = [UBM(SOUNDS), IVectorExtractor(4), *back_end]
    system = make_pipeline(*stages).fit(corpus.utterances, getattr(corpus, task).astype(object))
    loaded = []
    for stage in stages:
        np.savez(tmp_path / "stage.npz", allow_pickle=False, **learned_arrays(stage))
        with np.load(tmp_path / "stage.npz") as arrays:
            loaded.append(
                restore(type(stage)(**json.loads(json.dumps(stage.get_params()))), arrays)
            )
    expected = system.predict(corpus.utterances)
    assert_array_equal(make_pipeline(*loaded).predict(corpus.utterances), expected)


def test_a_saved_file_cannot_set_parameters():
    with pytest.raises(ValueError, match="not the name of a learned attribute"):
        restore(UBM(), {"gaussians": np.array(3)})


@pytest.mark.parametrize("estimator", [UBM(), IVectorExtractor()])
def test_sequence_estimators_keep_the_contract_that_needs_no_table(estimator):
    name = type(estimator).__name__
    estimator_checks.check_no_attributes_set_in_init(name, estimator)
    estimator_checks.check_parameters_default_constructible(name, estimator)
    estimator_checks.check_get_params_invariance(name, estimator)
    estimator_checks.check_set_params(name, estimator)
    with pytest.raises(NotFittedError):
        clone(estimator).transform([])
