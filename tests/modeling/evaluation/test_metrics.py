import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import pearsonr
from sklearn import metrics

from modeling.evaluation import (
    confusion_matrix,
    errors_by_age,
    errors_by_gender,
    errors_by_nationality,
    guessing_baselines,
    score,
)
from tests.modeling.evaluation.corpora import speaker
from tests.real_data import DATA, needs_real_data

PEOPLE = [
    *speaker("a", 2, age=20, nationality=("FR", "DE")),
    *speaker("b", age=29.5, gender="male", nationality=("FR",)),
    *speaker("c", age=70, gender="male"),
]
AGES = [21, 23, 31.5, 50]


def test_age_metrics_agree_with_the_libraries():
    truth, errors = np.random.default_rng(0).normal(40, 12, (2, 200))
    predicted = (truth + errors) / 2

    assert score("mae", truth, predicted) == pytest.approx(
        metrics.mean_absolute_error(truth, predicted)
    )
    assert score("pearson", truth, predicted) == pytest.approx(pearsonr(truth, predicted).statistic)


def test_gender_metrics_agree_with_scikit_learn():
    pair = np.random.default_rng(0).choice(["female", "male"], (2, 200), p=[0.3, 0.7])

    assert score("f1", *pair) == pytest.approx(metrics.f1_score(*pair, pos_label="male"))
    assert score("macro_f1", *pair) == pytest.approx(metrics.f1_score(*pair, average="macro"))
    np.testing.assert_array_equal(confusion_matrix(*pair), metrics.confusion_matrix(*pair))


def test_every_decade_present_counts_alike():
    assert score("decade_mae", [u.age for u in PEOPLE], AGES) == (2 + 20) / 2


def test_undefined_metrics_are_nan():
    assert np.isnan(score("pearson", [20, 30, 45], [33.1] * 3))
    assert np.isnan(score("f1", ["female"], ["female"]))


@pytest.mark.parametrize("metric", ["mae", "decade_mae", "pearson"])
def test_a_failed_prediction_is_not_passed_over(metric):
    assert np.isnan(score(metric, [20, 30, 45], [25, np.nan, 40]))


@pytest.mark.parametrize("predicted", [[[20], [30]], [20], 20])
def test_shapes_that_would_broadcast_are_refused(predicted):
    with pytest.raises(ValueError, match="shapes"):
        score("mae", [20, 30], predicted)


def test_f1_refuses_other_labels():
    with pytest.raises(ValueError, match="female and male"):
        score("f1", ["female", "male"], ["f", "m"])


def test_errors_are_grouped_with_speaker_and_utterance_counts():
    assert errors_by_age("age", PEOPLE, AGES) == {20: (2, 2, 3), 70: (20, 1, 1)}
    assert list(errors_by_age("age", PEOPLE, AGES, years=5)) == [20, 25, 70]
    assert errors_by_gender("age", PEOPLE, AGES) == {"female": (2, 1, 2), "male": (11, 2, 2)}
    assert errors_by_nationality("gender", PEOPLE, ["female", "male", "male", "male"]) == {
        "DE": (0.5, 1, 2),
        "FR": (1 / 3, 2, 3),
        "unknown": (0, 1, 1),
    }


@given(st.lists(st.integers(5, 95), min_size=1, max_size=30).map(np.array))
def test_baselines_equal_trying_every_guess(ages):
    def errors(guesses):
        return np.abs(guesses[:, None] - ages).mean(axis=1)

    baselines = guessing_baselines(ages)

    assert baselines.fixed_mae == pytest.approx(errors(np.arange(100)).min())
    assert baselines.empirical_mae == pytest.approx(errors(ages).mean())
    anywhere = np.linspace(ages.min(), ages.max(), 2000)
    assert baselines.uniform_mae == pytest.approx(errors(anywhere).mean(), rel=1e-3)


@needs_real_data
def test_baselines_of_the_published_age_test_set():
    with (DATA / "voxceleb/age-test.txt").open(encoding="utf-8") as file:
        baselines = guessing_baselines([float(row["speaker_age"]) for row in csv.DictReader(file)])

    assert baselines[:3] == pytest.approx((39, 12.354, 16.810), abs=5e-4)
