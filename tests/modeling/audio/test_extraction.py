from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from benchmarks.features import librosa_features
from curation.errors import UserError
from modeling.audio import PRESETS, FeatureSettings, UnusableClip, decode, features
from modeling.audio.synthetic import RATE, synthesise
from tests.real_data import DATA, needs_real_data

VOICE = synthesise(age=40, gender="female", speaker="a", seconds=2)
RAW = FeatureSettings(speech_only=False, normalisation="none")


def assert_like_librosa(samples, settings):
    settings = replace(settings, speech_only=False, normalisation="none")
    actual = features(samples, settings)

    assert actual.dtype == np.float32
    assert actual.shape[1] == settings.dims
    np.testing.assert_allclose(actual, librosa_features(samples, settings), atol=2e-3)


def noise(seconds, level):
    return np.random.default_rng(0).normal(0, level, round(seconds * RATE)).astype(np.float32)


def test_presets_have_the_papers_sizes():
    first, second = PRESETS["enrichment"], PRESETS["supervised-ivector"]

    assert (first.frame_ms, first.filters, first.dims) == (25, 30, 24)
    assert (second.frame_ms, second.shift_ms, second.dims) == (25, 10, 36)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("kind", ["mfcc", "log_mel"])
def test_presets_agree_with_librosa(preset, kind):
    assert_like_librosa(VOICE, replace(PRESETS[preset], kind=kind))


@hypothesis_settings(max_examples=40)
@given(
    rate=st.sampled_from([8000, 11_025, 16_000, 22_050, 44_100]),
    frame_ms=st.sampled_from([20, 25, 32, 64]),
    shift_ms=st.sampled_from([5, 10, 20]),
    band=st.sampled_from([(0, None), (20, None), (300, 3400)]),
    preemphasis=st.sampled_from([0, 0.97]),
    seconds=st.floats(0.3, 1.5),
)
def test_any_settings_and_length_agree_with_librosa(band, seconds, **changes):
    settings = FeatureSettings(low_hz=band[0], high_hz=band[1], deltas=True, **changes)

    assert_like_librosa(noise(seconds * settings.rate / RATE, 0.1), settings)


@needs_real_data
def test_a_real_voice_agrees_with_librosa():
    path = DATA / "speech/speechocean762/audio/3423/s1/034230079.opus"

    assert_like_librosa(decode(path, 16_000), PRESETS["enrichment"])


@pytest.mark.parametrize("level", [0, 1e-3, 1e-2])
def test_pauses_are_dropped_in_silence_and_in_noise(level):
    samples = np.pad(VOICE, 3 * RATE) + noise(8, level)

    assert 130 < len(features(samples, FeatureSettings())) < 190


def test_a_steady_sound_keeps_every_frame():
    assert len(features(noise(1, 0.1), FeatureSettings())) == 98


def test_gain_changes_neither_the_frames_kept_nor_their_normalised_values():
    loud, quiet = (features(VOICE * gain, FeatureSettings()) for gain in (1, 0.05))

    np.testing.assert_allclose(loud, quiet, atol=1e-2)


def test_deltas_are_taken_before_frames_are_dropped():
    everything = features(VOICE, replace(RAW, deltas=True))
    speech = features(VOICE, replace(RAW, deltas=True, speech_only=True))

    assert {row.tobytes() for row in speech} < {row.tobytes() for row in everything}


def test_normalisation_is_over_the_kept_frames():
    plain, centred, scaled = (
        features(VOICE, FeatureSettings(normalisation=name))
        for name in ("none", "mean", "mean_variance")
    )

    np.testing.assert_allclose(centred, plain - plain.mean(axis=0), atol=1e-4)
    np.testing.assert_allclose(scaled, centred / plain.std(axis=0), atol=1e-4)


def test_constant_features_stay_finite():
    silence = np.zeros(RATE, np.float32)

    assert np.isfinite(features(silence, replace(RAW, normalisation="mean_variance"))).all()


@pytest.mark.parametrize(
    ("samples", "reason"),
    [
        (VOICE[:0], "too short"),
        (VOICE[:1800], "too short"),
        (np.zeros(RATE, np.float32), "too little speech"),
        (np.pad(VOICE[1000:1300], RATE), "too little speech"),
    ],
)
def test_clips_with_too_few_frames_are_refused(samples, reason):
    with pytest.raises(UnusableClip, match=reason):
        features(samples, FeatureSettings())


@pytest.mark.parametrize(
    "change",
    [
        {"kind": "plp"},
        {"rate": 16},
        {"frame_ms": 0.025},
        {"shift_ms": 30},
        {"preemphasis": 1},
        {"filters": 0},
        {"coefficients": 31},
        {"high_hz": 9000},
        {"normalisation": "cmvn"},
    ],
)
def test_an_impossible_setting_is_named(change):
    with pytest.raises(UserError, match=next(iter(change))):
        FeatureSettings(**change)
