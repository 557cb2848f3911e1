import numpy as np
import pytest

from modeling.evaluation import TASK_METRICS, bootstrap, compare, estimate, score

RANDOM = np.random.default_rng(0)
SPEAKERS = RANDOM.integers(60, size=200)
AGES = RANDOM.uniform(15, 80, 60)[SPEAKERS]
GUESSES = AGES + RANDOM.normal(0, 8, 60)[SPEAKERS] + RANDOM.normal(0, 2, 200)
GENDERS = np.where(SPEAKERS % 3, "male", "female")
HEARD = np.where((SPEAKERS % 3 > 0) ^ (RANDOM.random(200) < 0.2), "male", "female")
CASES = [(metric, AGES, GUESSES) for metric in TASK_METRICS["age"]]
CASES += [(metric, GENDERS, HEARD) for metric in TASK_METRICS["gender"]]


@pytest.mark.parametrize(("metric", "truth", "predicted"), CASES)
def test_intervals_equal_those_of_resampling_one_draw_at_a_time(metric, truth, predicted):
    own = [np.flatnonzero(name == SPEAKERS) for name in np.unique(SPEAKERS)]
    picks = np.random.default_rng(3).integers(len(own), size=(200, len(own)))
    draws = [np.concatenate([own[pick] for pick in draw]) for draw in picks]
    values = [score(metric, truth[rows], predicted[rows]) for rows in draws]

    assert estimate(metric, truth, predicted, SPEAKERS, draws=200, seed=3) == pytest.approx(
        (score(metric, truth, predicted), *np.percentile(values, [2.5, 97.5]))
    )


def test_draws_made_in_several_steps_give_a_like_interval(monkeypatch):
    at_once = estimate("mae", AGES, GUESSES, SPEAKERS)
    monkeypatch.setattr(bootstrap, "COUNTS_AT_ONCE", 1000)

    assert estimate("mae", AGES, GUESSES, SPEAKERS) == pytest.approx(at_once, rel=0.02)


def test_repeating_utterances_does_not_narrow_an_interval():
    repeated = (np.tile(column, 10) for column in (AGES, GUESSES, SPEAKERS))

    assert estimate("mae", *repeated) == pytest.approx(estimate("mae", AGES, GUESSES, SPEAKERS))


def test_intervals_cover_the_truth_about_nineteen_times_in_twenty():
    errors = np.random.default_rng(1).uniform(0, 10, (300, 80))
    intervals = [estimate("mae", np.zeros(80), row, np.arange(80), draws=400) for row in errors]

    assert np.mean([low < 5 < high for _, low, high in intervals]) == pytest.approx(0.95, abs=0.035)


def test_pairing_finds_a_gain_far_smaller_than_either_interval():
    better = AGES + 0.98 * (GUESSES - AGES)
    difference, p_value = compare("mae", AGES, better, GUESSES, SPEAKERS)

    assert estimate("mae", AGES, GUESSES, SPEAKERS).low < score("mae", AGES, better)
    assert difference.low < difference.value < difference.high < 0
    assert p_value == 2 / 2001


def test_a_system_does_not_differ_from_itself():
    assert compare("f1", GENDERS, HEARD, HEARD, SPEAKERS) == ((0, 0, 0), 1)


def test_one_speaker_gives_a_value_and_no_interval():
    np.testing.assert_equal(estimate("mae", [30, 30], [31, 35], ["a", "a"]), (3, np.nan, np.nan))


def test_a_fixed_guess_has_no_correlation_to_compare():
    fixed = np.full(len(AGES), 39.3)

    assert np.isnan(estimate("pearson", AGES, fixed, SPEAKERS)).all()
    assert np.isnan(compare("pearson", AGES, fixed, GUESSES, SPEAKERS).p_value)
