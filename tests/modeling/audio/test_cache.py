import hashlib
import os
import shutil
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from modeling.audio import Clip, FeatureCache, FeatureSettings, UnusableClip, decode, features
from modeling.audio import cache as cache_module
from modeling.audio.synthetic import synthesise, write_wav

SETTINGS = FeatureSettings()


def record(path, speaker):
    # A file replaced within one tick of the clock is told apart by its size.
    seconds = 1 + len(speaker) / 100
    write_wav(path, synthesise(age=30, gender="male", speaker=speaker, seconds=seconds))
    return Clip(path)


def direct(clip, settings=SETTINGS):
    return features(decode(clip.path, settings.rate, clip.start, clip.end), settings)


def forbidden(*arguments):
    pytest.fail("The audio was read again.")


@pytest.fixture
def clips(tmp_path):
    return [record(tmp_path / f"{name}.wav", name) for name in "abcd"]


@pytest.fixture
def cache(tmp_path):
    return FeatureCache(tmp_path / "cache", SETTINGS)


def test_a_warm_cache_neither_decodes_nor_hashes(cache, clips, monkeypatch):
    assert cache.fill(clips) == {}
    monkeypatch.setattr(cache_module, "decode", forbidden)
    monkeypatch.setattr(hashlib, "file_digest", forbidden)
    warm = FeatureCache(cache.folder, replace(SETTINGS, frame_ms=25.0))

    assert warm.fill(clips) == {}
    for clip, values in zip(clips, warm.sequence(clips), strict=True):
        np.testing.assert_array_equal(values, direct(clip))


def test_a_copy_is_found_by_its_content(cache, clips, tmp_path, monkeypatch):
    expected = cache.load(clips[0])
    monkeypatch.setattr(cache_module, "decode", forbidden)
    copy = shutil.copy(clips[0].path, tmp_path / "copy.wav")

    np.testing.assert_array_equal(cache.load(Clip(copy)), expected)


def test_a_replaced_file_is_computed_again(cache, clips):
    cache.fill(clips)
    record(clips[0].path, "someone else")

    np.testing.assert_array_equal(cache.load(clips[0]), direct(clips[0]))


def test_a_file_replaced_while_it_is_read_does_not_answer_for_the_old(cache, clips, monkeypatch):
    def replace_then_decode(path, *arguments):
        record(path, "someone else")
        return decode(path, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(cache_module, "decode", replace_then_decode)
        cache.fill(clips[:1])
    original = record(clips[0].path, "a")

    np.testing.assert_array_equal(cache.load(original), direct(original))


def test_settings_and_segments_have_their_own_entries(cache, clips):
    cache.fill(clips)
    other, segment = replace(SETTINGS, rate=8000), clips[0]._replace(start=0.25, end=0.75)

    np.testing.assert_array_equal(cache.load(segment), direct(segment))
    np.testing.assert_array_equal(
        FeatureCache(cache.folder, other).load(clips[0]), direct(clips[0], other)
    )


def test_an_unusable_clip_is_remembered_with_its_reason(cache, clips, monkeypatch):
    write_wav(clips[1].path, np.zeros(8000, np.float32))
    assert cache.fill(clips) == {clips[1]: "silent"}
    monkeypatch.setattr(cache_module, "decode", forbidden)

    assert cache.fill(clips) == {clips[1]: "silent"}
    with pytest.raises(UnusableClip, match=r"b\.wav: silent"):
        cache.sequence(clips)[1]


def test_a_missing_file_is_tried_again(cache, tmp_path):
    clip = Clip(tmp_path / "late.wav")
    assert cache.fill([clip])[clip].startswith("unreadable")
    record(clip.path, "a")

    assert cache.fill([clip]) == {}


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: bytes(len(data))]
)
def test_files_damaged_by_a_power_cut_are_made_again(cache, clips, damage):
    expected = cache.load(clips[0])
    for path in filter(Path.is_file, list(cache.folder.rglob("*"))):
        path.write_bytes(damage(path.read_bytes()))

    np.testing.assert_array_equal(cache.load(clips[0]), expected)


def test_a_write_cut_short_leaves_no_entry(cache, clips, monkeypatch):
    def half_write(path, data, write=Path.write_bytes):
        write(path, data[: len(data) // 2])
        raise KeyboardInterrupt

    cache.content_key(clips[0])
    monkeypatch.setattr(Path, "write_bytes", half_write)
    with pytest.raises(KeyboardInterrupt):
        cache.fill(clips)

    assert not list(cache.folder.rglob("*.npy"))


def test_only_old_leftovers_are_swept(cache, clips):
    cache.fill(clips)
    old, fresh = cache.folder / "partial/old", cache.folder / "partial/fresh"
    old.touch()
    fresh.touch()
    os.utime(old, (0, 0))
    cache.fill([])

    assert list(old.parent.iterdir()) == [fresh]


def test_overlapping_shards_may_be_filled_at_once(cache, clips):
    workers = [FeatureCache(cache.folder, SETTINGS) for _ in range(6)]
    with ThreadPoolExecutor(len(workers)) as pool:
        assert list(pool.map(lambda worker: worker.fill(clips), workers)) == [{}] * len(workers)

    assert len(list(cache.folder.rglob("*.npy"))) == len(clips)
    np.testing.assert_array_equal(cache.load(clips[2]), direct(clips[2]))


def test_a_sequence_slices_and_indexes_like_a_list(cache, clips):
    view = cache.sequence(clips)[1:][::-2]

    assert len(view) == 2
    np.testing.assert_array_equal(view[np.int64(0)], direct(clips[3]))
    np.testing.assert_array_equal(view[-1], direct(clips[1]))
    with pytest.raises(IndexError):
        view[2]


def test_reading_a_long_sequence_holds_one_clip_at_a_time(cache, clips):
    cache.fill(clips)
    many = clips * 250_000
    tracemalloc.start()
    read = sum(values.nbytes for values in cache.sequence(many)[:1000])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert peak < read / 3
