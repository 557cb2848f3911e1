import shutil
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
import soxr

from curation.errors import UserError
from curation.releases import formats
from curation.releases.formats.utterances import by_id
from modeling.audio import Clip, FeatureSettings, decode
from modeling.audio.synthetic import write_wav
from modeling.evaluation import guessing_baselines, score
from modeling.pipeline import running
from modeling.pipeline.bench import Bench, alone
from modeling.pipeline.listening import useful_rate
from modeling.pipeline.sides import arrange
from modeling.pipeline.validation import labels_of
from modeling.pipeline.voices import Holdings, Voice
from modeling.recipes.protocol import Protocol
from tests.modeling.small import RECIPE, SPEAKERS, holdings, recipe

SUPERVISED = (
    RECIPE.replace("scale = false", 'scale = false\nlabels = "gaussian"\nby_gender = true')
    .replace('["ridge", "linear"]', '["linear"]\ncompensations = ["wccn"]')
    .partition('[[tables]]\ntitle = "Gender"')[0]
)
IMPORTED = """
embeddings.made = { kind = "imported", path = "vectors.npz" }
tables = [{ title = "Age", task = "age", embeddings = ["made"], predictors = ["ridge"] }]
"""


@pytest.fixture(scope="module")
def cache(tmp_path_factory):
    return tmp_path_factory.mktemp("cache")


def results(text, corpora, bench, folder=None):
    parsed = recipe(text, folder or bench.store.folder)
    prepared = running.prepare(parsed, corpora, bench)
    return [r for _, r in running.run(parsed.cells(), 0, "small", prepared.corpora, bench)]


def test_systems_learn_and_a_warm_cache_computes_nothing(small_folder, tmp_path):
    ridge, _, gender = results(RECIPE, {"small": holdings(small_folder)}, Bench(tmp_path / "cache"))
    test = ridge.arrangement.test
    ages = labels_of("age", test)
    assert score("mae", ages, ridge.predicted) < guessing_baselines(ages).fixed_mae
    males = labels_of("gender", gender.arrangement.test) == "male"
    assert np.mean((gender.predicted > 0.5) == males) > 0.9
    assert ridge.validation.value == min(value for _, value in ridge.validation.tried)

    def made():
        found = [*tmp_path.glob("cache/models/*"), *tmp_path.glob("cache/rows/*/*")]
        return {path: path.stat().st_mtime_ns for path in found}

    before, moved = made(), shutil.copytree(small_folder, tmp_path / "moved")
    again = results(RECIPE, {"small": holdings(moved)}, Bench(tmp_path / "cache"))
    assert made() == before
    assert np.array_equal(again[0].predicted, ridge.predicted)

    # A fitted system needs nothing from the cache that it was trained with.
    new = [Voice.of(voice.clip) for voice in test[:3]]
    assert ridge.fitted.predict(new, Bench(tmp_path / "new")) == pytest.approx(
        ridge.predicted[:3], abs=0.01
    )


def test_no_held_out_label_or_test_voice_reaches_a_fit(small_folder, cache):
    own = holdings(small_folder)
    [first] = results(SUPERVISED, {"small": own}, Bench(cache))
    lesson, folds = first.arrangement.lesson, first.arrangement.folds
    system, held = first.cell.system, first.validation.folds == 0
    persons = {voice.person for voice, out in zip(lesson.train, held, strict=True) if out}

    def spoiled(voices):
        return [
            replace(v, age=100 - v.age, gender="male") if v.person in persons else v for v in voices
        ]

    lesson = lesson._replace(train=spoiled(lesson.train), pool=spoiled(lesson.pool))
    second = running.cross_validate(system, lesson, folds, _heard(system, own, cache))
    assert second.out_of_fold[held] == pytest.approx(first.validation.out_of_fold[held])
    assert second.out_of_fold[~held] != pytest.approx(first.validation.out_of_fold[~held])

    kept = first.arrangement.test[0]
    others = {voice.id for voice in first.arrangement.test} - {kept.id}
    voices = [replace(v, age=5.0, clip=kept.clip) if v.id in others else v for v in own.voices]
    [third] = results(SUPERVISED, {"small": own._replace(voices=voices)}, Bench(cache))
    assert third.predicted == pytest.approx(first.predicted[0], abs=1e-3)


def _heard(system, own, cache):
    bench = Bench(cache)
    bench.rate = useful_rate([voice.clip for voice in own.voices])
    system.embedding.prepare(own.voices, bench)
    return bench


def test_shuffled_ages_do_no_better_than_the_fixed_guess(small_folder, cache):
    gains = []
    for seed in range(4):
        ages = np.random.default_rng(seed).permutation([age for *_, age, _ in SPEAKERS]).tolist()
        speakers = [(c, g, age, side) for (c, g, _, side), age in zip(SPEAKERS, ages, strict=True)]
        corpora = {"small": holdings(small_folder, speakers=speakers)}
        [found] = results(SUPERVISED.replace('"linear"', '"ridge"'), corpora, Bench(cache))
        truth = labels_of("age", found.arrangement.test)
        gains.append(guessing_baselines(truth).fixed_mae - score("mae", truth, found.predicted))
    assert np.mean(gains) <= 0


def test_unusable_clips_are_listed_and_cost_no_other_speaker_a_clip(small_folder, cache, tmp_path):
    write_wav(tmp_path / "silent.wav", np.zeros(8000, np.float32))
    (tmp_path / "text.wav").write_text("not audio")
    own = holdings(small_folder)
    paths = [str(tmp_path / name) for name in ("silent.wav", "text.wav", "absent.wav")] + [""]
    bad = [
        replace(own.voices[0], id=f"small/s00/bad/{n}", clip=Clip(p)) for n, p in enumerate(paths)
    ]
    corpora = {"small": own._replace(voices=own.voices + bad)}
    prepared = running.prepare(recipe(), corpora, Bench(cache))
    reasons = [prepared.unusable[voice.id].partition(":")[0] for voice in bad]
    assert reasons == ["silent", "corrupt", "unreadable", "no audio file"]
    assert prepared.corpora["small"] == own
    with pytest.raises(UserError, match="No clip of small can be used"):
        running.prepare(recipe(), {"small": Holdings(bad, {})}, Bench(cache))


def test_a_speaker_whose_audio_is_in_the_test_corpus_trains_nothing(small_folder, cache):
    corpora = {
        "small": holdings(small_folder),
        "other": holdings(small_folder, "other", SPEAKERS[:6]),
    }
    text = RECIPE.replace("folds = 2", 'folds = 2\nprotocol.test_corpus = "other"')
    lesson = results(text, corpora, Bench(cache))[0].arrangement.lesson
    rest = {f"small/{code}" for code, *_ in SPEAKERS[6:]}
    assert {v.speaker for v in lesson.train} == {v.speaker for v in lesson.pool} == rest


def test_imported_embeddings_need_no_audio(tmp_path):
    own = holdings(tmp_path / "nowhere")
    spellings = ("{}-talk-{}", "{}/talk/{}.wav", "small/{}/talk/{}")
    ids = [spellings[n % 3].format(*v.id.split("/")[1::2]) for n, v in enumerate(own.voices)]
    vectors = np.array([[voice.age, 1] for voice in own.voices], np.float32)
    np.savez(tmp_path / "vectors.npz", ids=ids[:1:-1], vectors=vectors[:1:-1])
    [found] = results(IMPORTED, {"small": own}, Bench(tmp_path / "cache"), tmp_path)
    assert score("mae", labels_of("age", found.arrangement.test), found.predicted) < 1
    assert "small/s00" not in {voice.speaker for voice in found.arrangement.lesson.train}
    np.savez(tmp_path / "vectors.npz", ids=["a"], vectors=vectors[:1])
    with pytest.raises(UserError, match="Ids look like s00/talk/a"):
        results(IMPORTED, {"small": own}, Bench(tmp_path / "cache"), tmp_path)


def test_imported_embeddings_may_have_the_ids_of_our_kaldi_export(tmp_path):
    places = [("s1", "a talk", "1"), ("s1-b", "a talk", "1"), ("s1", "z", "1")]
    voices = [replace(Voice.of(Clip("")), id="/".join(("own", *place))) for place in places]
    ids = list(by_id([formats.Clip(*place, None, "") for place in places]))
    np.savez(tmp_path / "vectors.npz", ids=ids, vectors=np.eye(3, dtype=np.float32))
    [embedding] = recipe(IMPORTED, tmp_path).used_embeddings()
    assert embedding.prepare(voices, Bench(tmp_path / "cache")) == {}


def test_joined_embeddings_lie_end_to_end(small_folder, cache):
    part = '{{ kind = "ivector", gaussians = 2, dimensions = {}, iterations = 1 }}'
    parts = ", ".join(map(part.format, (3, 5)))
    text = IMPORTED.replace('"imported", path = "vectors.npz"', f'"joined", parts = [{parts}]')
    [found] = results(text, {"small": holdings(small_folder)}, Bench(cache))
    assert found.fitted.extractor.embed(found.arrangement.test, Bench(cache)).shape == (24, 8)
    assert found.fitted.facts()["dimensions"] == "3 + 5"


def test_the_rate_follows_what_the_audio_holds(tmp_path):
    noise = np.random.default_rng(0).normal(0, 0.1, 16_000).astype(np.float32)
    write_wav(tmp_path / "wide.wav", noise)
    narrow = decode(tmp_path / "wide.wav", 8000)
    write_wav(tmp_path / "narrow.wav", soxr.resample(narrow, 8000, 48_000), 48_000)
    rates = [useful_rate([Clip(tmp_path / name)]) for name in ("wide.wav", "narrow.wav")]
    assert rates == [16_000, 8000]


def large_rows(shard):
    return np.array([np.full(10_000, clip.start) for clip in shard.clips])


def test_rows_are_computed_once_for_a_clip_and_never_held_together(small_folder, tmp_path):
    path = str(small_folder / "audio" / "s00" / "talk" / "a.wav")
    voices = [Voice.of(Clip(path, n / 1000)) for n in range(400)]
    orders = []
    bench = Bench(tmp_path, spread=lambda *args: orders.append(len(args[1])) or alone(*args))
    bench.compute("rows", large_rows, {}, voices[::2], shard_clips=10)
    tracemalloc.start()
    rows = bench.compute("rows", large_rows, {}, voices[::-1], shard_clips=10)
    starts = [rows[n][0] for n in range(len(rows))]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert starts == [voice.clip.start for voice in voices[::-1]]
    assert orders == [20, 20]
    assert peak < 400 * 80_000 / 8


def test_a_worker_that_lacks_the_audio_condemns_no_clip(small_folder, tmp_path):
    folder = shutil.copytree(small_folder, tmp_path / "corpus")

    def elsewhere(*args):
        folder.rename(tmp_path / "hidden")
        alone(*args)
        (tmp_path / "hidden").rename(folder)
        return len(args[1])

    bench = Bench(tmp_path / "cache", spread=elsewhere)
    assert bench.listen(holdings(folder).voices[:3], FeatureSettings()) == {}


def test_a_clip_under_two_ids_keeps_both_out_of_training(small_folder, cache):
    own = holdings(small_folder)
    copied = next(voice.clip for voice in own.voices if voice.speaker == "small/s03")
    voices = [replace(v, clip=copied) if v.id == "small/s00/talk/a" else v for v in own.voices]
    corpora = running.prepare(recipe(), {"small": own._replace(voices=voices)}, Bench(cache))[0]
    found = arrange("age", Protocol(), 0, "small", corpora)
    assert "small/s03" in {voice.speaker for voice in found.test}
    assert "small/s00" not in {voice.speaker for voice in found.lesson.pool + found.lesson.train}
