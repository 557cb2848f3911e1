import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression, RidgeCV
from sklearn.model_selection import cross_val_predict

from modeling.audio import FeatureSettings, decode, features
from modeling.audio.synthetic import RATE, synthesise, write_wav

WHO = {"age": 30, "gender": "female", "speaker": "a", "clip": "1", "seconds": 1, "seed": 0}


@pytest.mark.parametrize(
    "change", [{"age": 31}, {"gender": "male"}, {"speaker": "b"}, {"clip": "2"}, {"seed": 1}]
)
def test_a_voice_is_repeatable_and_depends_on_every_argument(change):
    np.testing.assert_array_equal(synthesise(**WHO), synthesise(**WHO))
    assert not np.allclose(synthesise(**WHO), synthesise(**WHO | change), atol=1e-3)


@pytest.mark.parametrize("age", [0, 6.5, 110])
@pytest.mark.parametrize("gender", ["male", "non-binary"])
def test_any_speaker_is_written_without_clipping(tmp_path, age, gender):
    samples = synthesise(age=age, gender=gender, speaker="a", seconds=1.3)
    write_wav(tmp_path / "a/video/1.wav", samples)

    assert len(samples) == 1.3 * RATE
    np.testing.assert_allclose(decode(tmp_path / "a/video/1.wav", RATE), samples, atol=1e-4)


def test_gender_and_some_age_can_be_learned_from_normalised_features():
    ages = np.random.default_rng(0).integers(18, 80, 80)
    genders = np.resize(["female", "male"], len(ages))
    voices = [
        synthesise(age=age, gender=gender, speaker=str(number), seconds=1.5)
        for number, (age, gender) in enumerate(zip(ages, genders, strict=True))
    ]
    spreads = [np.log(features(voice, FeatureSettings()).std(axis=0)) for voice in voices]

    assert np.mean(cross_val_predict(LogisticRegression(), spreads, genders) == genders) > 0.9
    error = np.abs(cross_val_predict(RidgeCV(), spreads, ages) - ages).mean()
    assert error < 0.7 * np.abs(ages - np.median(ages)).mean()
