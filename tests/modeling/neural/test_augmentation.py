import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from curation.errors import UserError
from modeling.audio import Clip
from modeling.audio.synthetic import RATE, write_wav
from modeling.neural.augmentation import Augmenter, read_musan

HERTZ = {"noise": 1000, "music": 2000, "speech": 3000}


def tone(hertz, seconds=1.0):
    return (0.2 * np.sin(2 * np.pi * hertz * np.arange(seconds * RATE) / RATE)).astype(np.float32)


def loudest(samples):
    return np.abs(np.fft.rfft(samples)).argmax()


def decibels_below(speech, track):
    return 20 * np.log10(speech.std() / (track - speech).std())


@pytest.fixture
def musan(tmp_path):
    for part, hertz in HERTZ.items():
        write_wav(tmp_path / part / "some" / "long.wav", tone(hertz, 3))
        write_wav(tmp_path / part / "short.wav", tone(hertz, 0.5))
    write_wav(tmp_path / "noise" / "silent.wav", np.zeros(RATE, np.float32))
    return tmp_path


def tracks(folder, speech, utterance="u"):
    augmenter = Augmenter(RATE, musan=read_musan(folder), voices={}, seed=0)
    return augmenter.tracks(speech, utterance=utterance, speaker="a")


def test_musan_gives_noise_music_and_babble_at_their_levels(musan):
    speech = tone(300)
    for utterance in "uvwx":
        found = tracks(musan, speech, utterance)
        assert [loudest(track - speech) for track in found] == [1000, 2000, 3000, 1000]
        for track, (low, high) in zip(found, [(0, 15), (5, 15), (13, 20), (0, 15)], strict=True):
            assert low <= decibels_below(speech, track) <= high
    assert_array_equal(tracks(musan, speech), tracks(musan, speech))


def test_impulse_responses_make_the_fourth_track_reverberant(musan):
    response, click = np.zeros((2, RATE), np.float32)
    response[[100, 900]], click[2000] = (0.8, 0.6), 1
    write_wav(musan / "rirs" / "room.wav", response)
    assert_allclose(tracks(musan, click)[3][[2000, 2800]], [0.8, 0.6], atol=1e-3)


def test_without_musan_babble_is_of_the_other_training_speakers(tmp_path):
    voices = {"a": Clip(tmp_path / "a.wav"), "b": Clip(tmp_path / "b.wav")}
    write_wav(voices["a"].path, tone(500))
    write_wav(voices["b"].path, tone(700))
    speech = tone(300)
    augmenter = Augmenter(RATE, musan=None, voices=voices, seed=0)
    noise, babble, _, _ = augmenter.tracks(speech, utterance="u", speaker="a")
    spectrum = np.abs(np.fft.rfft(babble - speech))
    assert spectrum[500] < spectrum[700] / 1000
    assert 0 <= decibels_below(speech, noise) <= 15


def test_a_folder_that_is_not_musan_is_refused(tmp_path):
    write_wav(tmp_path / "noise" / "a.wav", tone(100))
    with pytest.raises(UserError, match="no audio in music, speech"):
        read_musan(tmp_path)
