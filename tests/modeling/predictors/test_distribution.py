import numpy as np
import pytest
from numpy.testing import assert_allclose

from modeling.evaluation import score
from modeling.predictors.distribution import DistributionAge
from modeling.predictors.linear import RidgeAge


def voices(count, seed, noise=1.0):
    """Mostly young speakers, whose age shows faintly in each of many dimensions."""
    random = np.random.default_rng(seed)
    ages = 17 + random.gamma(1.3, 12, count).clip(0, 70)
    return np.outer(ages / 80, np.ones(150)) + noise * random.normal(size=(count, 150)), ages


def test_old_voices_are_pulled_less_toward_the_middle_than_by_ridge_regression():
    (vectors, ages), (new, truth) = voices(300, 0, 0.5), voices(1000, 1, 0.5)
    ours, ridge = (p.fit(vectors, ages).predict(new) for p in (DistributionAge(3), RidgeAge(3)))
    assert score("decade_mae", truth, ours) < 0.9 * score("decade_mae", truth, ridge)
    assert score("mae", truth, ours) < score("mae", truth, ridge)


def test_a_flatter_prior_favours_rare_ages():
    (vectors, ages), (new, truth) = voices(300, 0), voices(1000, 1)
    flat, usual = (DistributionAge(prior=p).fit(vectors, ages).predict(new) for p in (0.3, 1))
    assert score("decade_mae", truth, flat) < score("decade_mae", truth, usual)


@pytest.mark.parametrize("copies", [2, 8], ids=["fewer than the dimensions", "more"])
def test_a_persons_other_utterances_do_not_make_the_scores_look_better(copies):
    (vectors, ages), (new, _) = voices(40, 0), voices(50, 1)
    once = DistributionAge(1).fit(vectors, ages).predict(new)
    persons = np.tile(np.arange(40), copies)
    repeated = DistributionAge(copies).fit(vectors[persons], ages[persons], persons=persons)
    assert_allclose(repeated.predict(new), once, atol=0.01)


def test_parts_give_no_weight_to_a_layer_that_knows_nothing():
    def errors(parts):
        (vectors, ages), (new, truth) = voices(300, 0), voices(500, 1)
        noise = np.random.default_rng(2).normal(size=(800, 600))
        head = DistributionAge(parts=parts).fit(np.hstack([vectors, noise[:300]]), ages)
        return score("mae", truth, head.predict(np.hstack([new, noise[300:]])))

    assert errors(5) < errors(1)


def test_speakers_of_one_age_give_that_age():
    vectors, _ = voices(10, 0)
    assert_allclose(DistributionAge().fit(vectors, np.full(10, 30)).predict(vectors), 30)
