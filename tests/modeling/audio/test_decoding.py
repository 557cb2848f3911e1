import os
import tracemalloc

import av
import numpy as np
import pytest
import soundfile
import soxr

from modeling.audio import UnusableClip, decode, decoding
from modeling.audio.synthetic import write_wav
from tests.real_data import DATA, needs_real_data

CODECS = {"wav": "pcm_s24le", "flac": "flac", "mp3": "mp3", "opus": "libopus", "m4a": "aac"}


def sweep(rate, seconds=4.0):
    """Its pitch rises throughout, so that a part matches only at its own time."""
    time = np.arange(round(rate * seconds)) / rate
    return (0.4 * np.sin(2 * np.pi * (200 * time + 50 * time**2))).astype(np.float32)


def encode(folder, ending, rate=48_000, channels=1):
    path = folder / f"clip.{ending}"
    if ending == "mp3":  # At low rates PyAV's files understate the encoder's delay.
        soundfile.write(path, np.tile(sweep(rate), (channels, 1)).T, rate)
        return path
    layout = {1: "mono", 2: "stereo"}[channels]
    with av.open(path, "w") as container:
        stream = container.add_stream(CODECS[ending], rate, layout=layout)
        frame = av.AudioFrame.from_ndarray(np.tile(sweep(rate), (channels, 1)), "fltp", layout)
        frame.rate, frame.pts = rate, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return path


@pytest.mark.parametrize("ending", CODECS)
@pytest.mark.parametrize(("rate", "channels"), [(48_000, 2), (16_000, 1), (8_000, 1)])
def test_every_format_decodes_to_mono_at_the_asked_rate(tmp_path, ending, rate, channels):
    samples = decode(encode(tmp_path, ending, rate, channels), 16_000)

    assert samples.dtype == np.float32
    assert samples.shape == pytest.approx((64_000,), abs=2048)
    assert np.std(samples[:64_000] - sweep(16_000)) < 0.05


@pytest.mark.parametrize("ending", CODECS)
@pytest.mark.parametrize(("start", "end"), [(0, 0.5), (0.25, 3.5), (2.5, 3), (3, None), (3, 99)])
def test_a_segment_is_that_part_of_the_whole(tmp_path, ending, start, end):
    path = encode(tmp_path, ending)
    expected = decode(path, 48_000)[round(start * 48_000) : end and round(end * 48_000)]

    np.testing.assert_allclose(decode(path, 48_000, start, end), expected, atol=0.01)


def test_channels_are_averaged_however_many(tmp_path):
    channels = np.outer(sweep(8000), [0, 0, 1, 1, 0.5])
    soundfile.write(tmp_path / "five.wav", channels, 8000)

    np.testing.assert_allclose(decode(tmp_path / "five.wav", 8000), sweep(8000) / 2, atol=1e-4)


def test_content_decides_the_format_whatever_the_name(tmp_path):
    path = encode(tmp_path, "m4a")
    expected = decode(path, 8000)

    np.testing.assert_array_equal(decode(path.rename(tmp_path / "é %d.wav"), 8000), expected)


def test_a_streamed_wav_that_states_no_length_is_read_to_its_end(tmp_path):
    path = tmp_path / "stream.wav"
    write_wav(path, sweep(16_000, 10))
    data = bytearray(path.read_bytes())
    data[4:8] = data[40:44] = b"\xff" * 4
    path.write_bytes(data)

    assert len(decode(path, 16_000)) == 160_000


def test_a_clip_is_never_held_whole_at_its_own_rate(tmp_path):
    samples = np.tile(sweep(192_000), 10)
    soundfile.write(tmp_path / "studio.wav", samples, 192_000, "FLOAT")
    tracemalloc.start()
    decoded = decode(tmp_path / "studio.wav", 8000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    assert peak < samples.nbytes / 2
    np.testing.assert_allclose(decoded, soxr.resample(samples, 192_000, 8000), atol=1e-6)


def test_tags_in_another_encoding_are_passed_over(tmp_path):
    path = encode(tmp_path, "mp3")
    tag = b"TAG" + "Zoë".encode("cp1252").ljust(125, b"\0")
    whole = path.read_bytes()
    path.write_bytes(whole[whole.index(b"\xff\xfb") :] + tag)

    assert len(decode(path, 16_000)) == pytest.approx(64_000, abs=1000)


def test_junk_after_an_mp3_is_passed_over(tmp_path):
    path = encode(tmp_path, "mp3")
    path.write_bytes(path.read_bytes() + b"some tagger's notes" * 20)

    assert len(decode(path, 16_000)) == pytest.approx(64_000, abs=1000)


@pytest.mark.parametrize(
    ("samples", "reason"),
    [
        ([], "empty"),
        ([0] * 800, "silent"),
        ([0.25] * 800, "silent"),
        ([2**-15, -(2**-15)] * 400, "silent"),
        ([0.5, np.nan] * 400, "corrupt"),
        ([0.5, np.inf] * 400, "corrupt"),
    ],
)
def test_samples_without_sound_are_refused(tmp_path, samples, reason):
    soundfile.write(tmp_path / "clip.wav", np.array(samples, float), 8000, "FLOAT")

    with pytest.raises(UnusableClip, match=f"^{reason}"):
        decode(tmp_path / "clip.wav", 8000)


@pytest.mark.parametrize("content", [b"", b"RIFF", b"fLaC" + bytes(99), b"OggS" * 99, b"<html>"])
def test_bytes_that_are_not_audio_are_refused(tmp_path, content):
    (tmp_path / "clip.wav").write_bytes(content)

    with pytest.raises(UnusableClip, match="^corrupt" if content else "^empty"):
        decode(tmp_path / "clip.wav", 8000)


@pytest.mark.parametrize("ending", CODECS)
def test_damage_gives_samples_or_a_reason_and_nothing_else(tmp_path, ending):
    path = encode(tmp_path, ending, 8000)
    whole, random, refused = np.fromfile(path, np.uint8), np.random.default_rng(0), 0
    for _ in range(40):
        data = whole.copy()
        places = random.integers(-1500, 120, 20) if ending == "m4a" else random.integers(0, 400, 20)
        data[places] = random.integers(0, 256, 20)
        data[: random.choice([len(data), random.integers(200)])].tofile(path)
        try:
            assert np.isfinite(decode(path, 8000)).all()
        except UnusableClip:
            refused += 1
    assert refused


@pytest.mark.parametrize("ending", ["wav", "m4a"])
@pytest.mark.parametrize(("start", "end"), [(9, None), (9, 10), (2, 2), (-1, 2), (np.nan, 2)])
def test_a_segment_outside_the_clip_is_empty(tmp_path, ending, start, end):
    with pytest.raises(UnusableClip, match=r"^empty"):
        decode(encode(tmp_path, ending, 8000), 8000, start, end)


@pytest.mark.parametrize("ending", ["wav", "m4a"])
def test_the_length_limit_applies_to_the_segment(tmp_path, monkeypatch, ending):
    monkeypatch.setattr(decoding, "MAX_SECONDS", 2)
    path = encode(tmp_path, ending, 8000)

    assert len(decode(path, 8000, 1, 3)) == 16_000
    with pytest.raises(UnusableClip, match=r"^too long"):
        decode(path, 8000)


@pytest.mark.parametrize(
    "playlist",
    [
        "ffconcat version 1.0\nfile clip.mp3\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:4\n#EXTINF:4,\nclip.mp3\n#EXT-X-ENDLIST\n",
    ],
)
def test_a_playlist_is_not_followed(tmp_path, monkeypatch, playlist):
    monkeypatch.chdir(tmp_path)
    encode(tmp_path, "mp3", 8000)
    (tmp_path / "list.m3u8").write_text(playlist)

    with pytest.raises(UnusableClip, match=r"^corrupt"):
        decode("list.m3u8", 8000)


def test_only_regular_files_are_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe.wav")

    for path in (tmp_path / "pipe.wav", tmp_path, tmp_path / "absent", f"file:{tmp_path}", "a\0b"):
        with pytest.raises(UnusableClip, match=r"^unreadable"):
            decode(path, 8000)


@needs_real_data
def test_real_opus_has_the_length_that_libsndfile_finds():
    path = DATA / "speech/accent-archive/audio/arabic5/stella/00001.opus"

    assert len(decode(path, 8000)) == pytest.approx(soundfile.info(path).frames, abs=1)
