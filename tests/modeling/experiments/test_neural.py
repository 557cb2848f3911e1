import shutil

import pytest
from django.core.management import CommandError

from curation.jobs import queue
from curation.models import Job
from modeling import neural
from modeling.audio.synthetic import synthesise, write_wav
from modeling.models import Experiment
from modeling.pipeline.bench import Bench
from modeling.pipeline.frames import WITHOUT_MUSAN, Frames
from modeling.pipeline.voices import Lesson
from modeling.recipes.texts import built_in
from tests.modeling import small as corpus
from tests.modeling.neural.tiny import save_tiny

RECIPE = """
flag_clips = 0
protocol.folds = 2

[embeddings]
e = {{ {embedding} }}

[[tables]]
title = "Age"
task = "age"
embeddings = ["e"]
predictors = ["{predictor}"]
grid = {{ {grid} }}
"""
SYSTEMS = {
    "encoder": ('kind = "encoder", model = "tiny", layers = [1, 2]', "distribution", ""),
    "x-vector": ('kind = "xvector", epochs = 2, dimensions = 16', "ridge", ""),
    "cnn": ('kind = "frames", augment = true', "cnn-1d-multi", "epochs = [2]"),
}


def recipe(embedding, predictor, grid=""):
    return RECIPE.format(embedding=embedding, predictor=predictor, grid=grid)


@pytest.mark.parametrize("name", SYSTEMS)
def test_each_kind_of_system_runs_and_its_model_needs_nothing_else(
    name, small, run, command, tmp_path, home, web
):
    save_tiny(tmp_path / "tiny")
    write_wav(clip := tmp_path / "new.wav", synthesise(age=50, gender="male", speaker="new"))
    found = run(recipe(*SYSTEMS[name]), "--save", tmp_path / "model")
    assert found["notes"] == [WITHOUT_MUSAN] * (name == "cnn")
    assert ("Training loss" in web.get(found["url"]).text) == (name != "encoder")
    [before] = command("predict", tmp_path / "model", clip)
    assert 20 <= before["age"] < 80

    shutil.rmtree(tmp_path / "tiny")
    shutil.rmtree(home / "cache")
    assert command("predict", (tmp_path / "model").rename(tmp_path / "moved"), clip) == [before]


def test_a_cancelled_network_shows_its_loss_so_far_and_goes_on(
    small, web, work_off, home, monkeypatch
):
    text = recipe('kind = "frames"', "cnn-1d", "epochs = [4]")
    web.post("/corpora/small/experiments/", {"recipe": "custom", "text": text})
    experiment, show, epochs, pages = Experiment.objects.get(), Bench.show_losses, [], []

    def watched(bench, losses):
        show(bench, losses)
        epochs.append(len(losses))
        if len(epochs) == 2:
            pages.append(web.get(experiment.get_absolute_url()).text)
            queue.cancel(experiment.job)

    monkeypatch.setattr("curation.jobs.running._SAVE_EVERY", 0)
    monkeypatch.setattr(Bench, "show_losses", watched)
    work_off()
    assert "<polyline" in pages[0]
    assert "in 2 epochs" in pages[0]
    assert Job.objects.get(kind="experiment").state == "cancelled"
    queue.retry(experiment.job)
    work_off()
    assert epochs[:5] == [1, 2, 2, 3, 4]
    assert experiment.runs.count() == 1
    assert not any((home / "cache" / "checkpoints").iterdir())


def test_extra_tracks_are_of_the_training_voices_alone(small_folder, tmp_path):
    voices, bench = corpus.holdings(small_folder).voices[:6], Bench(tmp_path)
    frames = Frames(kind="frames", augment=True)
    frames.prepare(voices, bench)
    material = frames.material(voices[:4], Lesson("age", voices[:4], voices[:4]), bench)
    assert len(material.utterances) == 20
    assert sorted(voice.id for voice in material.voices) == sorted(5 * [v.id for v in voices[:4]])
    assert len({material.utterances[row].tobytes() for row in range(20)}) == 20


def test_enrichment_has_every_cell_of_the_papers_tables():
    cells = corpus.recipe(built_in()["enrichment"].text).cells()
    found = {(cell.table + 2, cell.embedding, cell.system.predictor) for cell in cells}
    for table, embeddings, predictors in (
        (2, ("i-vector", "x-vector"), ("dense-2", "dense-4", "logistic")),
        (3, ("i-vector", "x-vector"), ("linear", "ridge", "lasso")),
        (4, ("i-vector", "x-vector"), ("linear", "ridge", "lasso")),
        (5, ("MFCC", "log-mel"), ("cnn-1d", "cnn-1d-multi")),
    ):
        assert {(table, e, p) for e in embeddings for p in predictors} <= found


@pytest.mark.parametrize("name", ["best", "enrichment"])
def test_without_the_extra_a_recipe_says_how_to_get_it(small, command, monkeypatch, name):
    monkeypatch.setattr(neural, "find_spec", lambda _: None)
    with pytest.raises(CommandError, match=r"make run EXTRAS=neural"):
        command("experiment", name)
    assert not Experiment.objects.exists()


@pytest.mark.parametrize(
    ("system", "reason"),
    [
        (('kind = "ivector"', "cnn-1d"), 'of kind "frames"'),
        (('kind = "encoder", model = "absent"', "ridge"), "there is no absent"),
        (('kind = "encoder", model = "tiny", layers = [3, 2]', "ridge"), "first and the last"),
        (('kind = "encoder", model = "tiny", layers = [3, 4]', "ridge"), "has only 3 layers"),
        (('kind = "frames", augment = true, musan = "tiny"', "cnn-1d"), "not laid out like MUSAN"),
    ],
)
def test_impossible_systems_are_refused_in_words(small, run, tmp_path, system, reason):
    save_tiny(tmp_path / "tiny", "wavlm")
    with pytest.raises(CommandError, match=reason):
        run(recipe(*system))


def test_table_5_runs_as_it_is_built_in(small, run):
    start, *_, table = built_in()["enrichment"].text.split("[[tables]]")
    text = f"flag_clips = 0\n{start}[[tables]]{table}grid = {{ epochs = [1] }}"
    found = run(text.replace("[protocol]", "[protocol]\nfolds = 2"))
    assert [each["system"] for each in found["runs"] if each["metrics"]["mae"] < 30] == [
        f"{features} + cnn-1d{form}" for features in ("MFCC", "log-mel") for form in ("", "-multi")
    ]
