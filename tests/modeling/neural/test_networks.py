import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone

from curation.errors import UserError
from modeling.embeddings.learned import learned_arrays, restore
from modeling.neural import crops
from modeling.neural.cnn import ConvolutionalAge
from modeling.neural.training import Monitor
from modeling.neural.xvectors import XVectorExtractor

AGES = np.linspace(20, 70, 24)


def frames_at(ages, seed):
    """Noise whose first dimension rises with age. Some are shorter than a crop."""
    random = np.random.default_rng(seed)
    return [random.normal(size=(random.integers(150, 260), 4)) + np.eye(4)[0] * a / 9 for a in ages]


class StopError(Exception):
    pass


@pytest.mark.parametrize(
    "options", [{}, {"axes": 2}, {"residual": True}, {"multi_output": True}], ids=str
)
def test_each_cnn_learns_age_and_survives_saving(options):
    cnn = ConvolutionalAge(epochs=15, batch_size=12, **options).fit(frames_at(AGES, 0), AGES)
    new = frames_at(AGES, 1)
    assert np.abs(cnn.predict(new) - AGES).mean() < 9
    assert_array_equal(restore(clone(cnn), learned_arrays(cnn)).predict(new), cnn.predict(new))


@pytest.mark.parametrize("stop_at", [3, 4])
def test_cancelled_training_resumes_and_ends_where_an_unbroken_one_does(tmp_path, stop_at):
    cnn, frames = ConvolutionalAge(epochs=3, batch_size=8), frames_at(AGES, 0)
    steps, curves = [], []

    def progress(done, total):
        steps.append(done)
        if done == stop_at:
            raise StopError

    monitor = Monitor(progress, curves.append, tmp_path / "checkpoint")
    with pytest.raises(StopError):
        clone(cnn).fit(frames, AGES, monitor=monitor)
    resumed, unbroken = clone(cnn).fit(frames, AGES, monitor=monitor), cnn.fit(frames, AGES)
    assert steps == list(range(1, 10))
    assert curves[-1] == unbroken.losses_.tolist()
    assert_array_equal(resumed.predict(frames), unbroken.predict(frames))


def test_a_loss_that_is_no_number_stops_training():
    with pytest.raises(UserError, match="diverged"):
        ConvolutionalAge(epochs=9, learning_rate=1e11).fit(frames_at(AGES, 0), AGES)


def test_crops_are_drawn_anew_in_training_and_fixed_for_the_test():
    frames, random = np.arange(1000.0)[:, None], np.random.default_rng(0)
    drawn = crops.drawn([frames] * 20, random)
    assert drawn.shape == (20, 1, 200)
    assert len(set(drawn[:, 0, 0].tolist())) > 15
    assert crops.fixed(frames, 1)[0, 0].tolist() == list(range(400, 600))


def test_x_vectors_of_unseen_speakers_lie_nearest_their_own():
    random = np.random.default_rng(0)
    speakers = np.repeat(np.arange(12), 3)
    offsets = random.normal(size=(12, 6))
    frames = [2 * offsets[speaker] + random.normal(size=(210, 6)) for speaker in speakers]
    extractor = XVectorExtractor(channels=16, epochs=12, batch_size=12)
    extractor.fit(frames[:24], speakers[:24])
    assert extractor.losses_[-1] < extractor.losses_[0] / 4
    vectors = extractor.transform(frames[24:])
    assert vectors.shape == (12, 512)
    nearest = np.linalg.norm(vectors[:, None] - vectors, axis=2).argsort(axis=1)[:, 1]
    assert_array_equal(speakers[24:][nearest], speakers[24:])
    assert_allclose(extractor.transform(frames[-1:]), vectors[-1:])
    assert np.isfinite(extractor.transform([frames[0][:10]])).all()
