import numpy as np
import pytest
from scipy.special import expit

from modeling.evaluation import doubts
from modeling.evaluation.calibration import AgeInterval, GenderOdds


def ages(count, seed, error=0.15):
    """Predictions that err more for the old, even in proportion."""
    random = np.random.default_rng(seed)
    predicted = random.uniform(18, 70, count)
    return predicted * random.lognormal(0, error * predicted / 40), predicted


def covered(interval, truth, predicted, seconds):
    low, high = interval.around(predicted, seconds)
    return (low <= truth) & (truth <= high)


def test_intervals_cover_nine_in_ten_of_the_young_and_of_the_old():
    interval = AgeInterval.calibrated(*ages(900, 0), persons=900, seconds=20)
    truth, predicted = ages(20_000, 1)
    inside = covered(interval, truth, predicted, 20)
    assert inside[predicted < 30].mean() == pytest.approx(0.9, abs=0.035)
    assert inside[predicted > 55].mean() == pytest.approx(0.9, abs=0.035)


def test_a_short_clip_gets_the_wider_interval_that_it_needs():
    interval = AgeInterval.calibrated(*ages(900, 0), persons=900, seconds=20)
    widened, short = interval.widened(*ages(300, 1, 0.3), seconds=2), ages(5000, 2, 0.3)
    assert covered(interval, *short, 2).mean() < 0.7
    assert covered(widened, *short, 2).mean() == pytest.approx(0.9, abs=0.04)
    assert (covered(widened, *short, 30) == covered(interval, *short, 30)).all()


def test_an_overconfident_system_is_tempered():
    random = np.random.default_rng(0)
    odds = random.normal(0, 2, 3000)
    found = GenderOdds.calibrated(random.random(3000) < expit(odds), expit(3 * odds))
    assert found.sharpness == pytest.approx(1 / 3, abs=0.04)


def test_a_system_that_knows_nothing_doubts_nobody():
    random = np.random.default_rng(0)
    sure = expit(random.normal(0, 8, 500))
    assert doubts.gender_doubts(random.random(500) < 0.5, sure).max() < 0.9
    assert doubts.age_doubts(*random.uniform(18, 70, (2, 500))).max() < 0.1
    assert doubts.video_doubts(random.normal(size=(400, 30)), np.arange(400) // 4)[0].max() < 0.1


def test_ages_that_are_thirty_years_out_are_the_most_doubted():
    random = np.random.default_rng(0)
    truth = random.uniform(18, 40, 500)
    predicted, labels = truth * random.lognormal(0, 0.1, 500), truth + 30 * (np.arange(500) < 10)
    assert np.flatnonzero(doubts.age_doubts(labels, predicted) > 0.9).tolist() == list(range(10))


def test_a_speakers_other_videos_weigh_on_a_doubted_age():
    def doubt(*each):
        return doubts.speaker_doubt(np.array(each))

    assert doubt(0.47) == pytest.approx(0.47)
    assert doubt(0.47, 0.47, 0.47) == pytest.approx(0.47)
    assert doubt(0.47, 0.01, 0.01) < 0.2
    assert doubt(0.999, 0.01, 0.01) > 0.9


def test_a_strangers_video_is_doubted_and_not_the_speakers_own():
    random = np.random.default_rng(0)
    speakers = np.arange(400) // 4
    vectors = random.normal(size=(100, 40))[speakers] + random.normal(0, 0.6, (400, 40))
    vectors[[5, 50]] = random.normal(size=(2, 40))
    assert np.flatnonzero(doubts.video_doubts(vectors, speakers)[0] > 0.5).tolist() == [5, 50]
    noisy = vectors + random.normal(0, 1, vectors.shape)
    assert doubts.video_doubts(noisy, speakers)[1] > doubts.video_doubts(vectors, speakers)[1]
    assert not doubts.video_doubts(vectors, np.arange(400) // 2)[0].any()
