import io
import json
import shutil
import zipfile

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from curation.jobs import queue
from curation.models import Job, Speaker, SpeakerLabel
from curation.releases.exclusions import exclude
from modeling.audio.synthetic import RATE, synthesise, write_wav
from modeling.models import Run, SavedModel, Score
from tests.modeling.small import CLIPS, RECIPE, SPEAKERS
from tests.reviewing import client_of


@pytest.fixture(scope="module")
def voices(tmp_path_factory):
    folder = tmp_path_factory.mktemp("voices")
    for name, age, gender in (("young", 22, "female"), ("old", 75, "male")):
        write_wav(folder / f"{name}.wav", synthesise(age=age, gender=gender, speaker=name))
    speech, time = synthesise(age=40, gender="male", speaker="x"), np.arange(5 * RATE) / RATE
    write_wav(folder / "word.wav", np.pad(speech[: RATE // 2], 3 * RATE))
    write_wav(folder / "hiss.wav", np.random.default_rng(0).normal(0, 0.1, 5 * RATE))
    write_wav(folder / "hum.wav", 0.3 * np.sin(2 * np.pi * 220 * time))
    write_wav(folder / "silence.wav", np.zeros(RATE))
    (folder / "text.wav").write_text("no audio at all")
    return folder


@pytest.fixture
def model(small, run, tmp_path):
    run(f"flag_clips = 0\n{RECIPE}", "--save", tmp_path / "model")
    return tmp_path / "model"


def test_a_saved_model_answers_alike_after_moving_and_without_its_data_folder(
    model, command, voices, home, tmp_path, monkeypatch
):
    monkeypatch.chdir(voices)
    young, old = command("predict", model, "./young.wav", "old.wav")
    assert (young["path"], young["gender"], old["gender"]) == ("./young.wav", "female", "male")
    assert young["age_low"] < young["age"] < young["age_high"]
    assert young["age"] < old["age"]
    assert 0.5 < old["gender_probability"] < 1

    assert {path.name for path in model.iterdir()} == {"model.json", "arrays.npz", "README.md"}
    assert f"Trained on: {len(SPEAKERS)} speakers" in (model / "README.md").read_text()
    assert str(tmp_path.parent) not in (model / "model.json").read_text()
    shutil.rmtree(home / "cache")
    shutil.rmtree(home / "models")
    assert command("predict", model.rename(tmp_path / "moved"), "old.wav") == [old]


def test_a_clip_without_enough_speech_gets_a_message_and_the_others_their_answers(
    model, command, voices
):
    names = ("word", "hiss", "hum", "silence", "text", "old")
    *refused, old = command("predict", model, *(voices / f"{name}.wav" for name in names))
    reasons = [each["message"].partition(":")[0] for each in refused]
    assert reasons == [*3 * ["too little speech"], "silent", "corrupt"]
    assert {(each["age"], each["age_low"], each["gender"]) for each in refused} == {(None,) * 3}
    assert old["gender"] == "male"

    out = io.StringIO()
    with pytest.raises(CommandError, match="1 of 2 files"):
        call_command("predict", model, voices / "old.wav", voices / "absent.wav", stdout=out)
    assert "old.wav: age " in out.getvalue()


def test_a_folder_that_is_damaged_or_of_another_format_is_refused(model, command, voices):
    manifest, arrays = (model / "model.json").read_text(), (model / "arrays.npz").read_bytes()
    for text, content, reason in (
        (manifest.replace('"format": 1', '"format": 2'), arrays, "has format 2"),
        (manifest.replace('"kind": "UBM"', '"kind": "os.system"'), arrays, "damaged"),
        (manifest[:200], arrays, "damaged"),
        ("[]", arrays, "damaged"),
        (manifest, arrays[:-9], "not those that were saved"),
    ):
        (model / "model.json").write_text(text)
        (model / "arrays.npz").write_bytes(content)
        with pytest.raises(CommandError, match=reason):
            command("predict", model, voices / "old.wav")
    with pytest.raises(CommandError, match="not a saved model"):
        command("predict", voices, voices / "old.wav")


def test_saving_over_other_files_is_refused_before_any_work(small, run, tmp_path):
    with pytest.raises(CommandError, match="already holds something"):
        run(RECIPE, "--save", tmp_path)
    assert not Job.objects.filter(kind="experiment").exists()


def test_imported_embeddings_cannot_be_saved(small, run, tmp_path):
    ids = [f"{code}/talk/{clip}" for code, *_ in SPEAKERS for clip in CLIPS]
    np.savez(tmp_path / "v.npz", ids=ids, v=np.random.default_rng(0).normal(size=(len(ids), 3)))
    start, end = RECIPE.index('kind = "ivector"'), RECIPE.index("[[tables]]")
    text = f'{RECIPE[:start]}kind = "imported"\npath = "v.npz"\n{RECIPE[end:]}'
    with pytest.raises(CommandError, match="cannot be computed for new audio"):
        run(text, "--save", tmp_path / "model")
    assert not any((tmp_path / "model").iterdir())


def test_scoring_a_corpus_changes_no_label_and_resumes(model, command, voices, tmp_path, work_off):
    for name in ("old", "silence"):
        (folder := tmp_path / "new" / "n1" / "talk").mkdir(parents=True, exist_ok=True)
        shutil.copy(voices / f"{name}.wav", folder)
    command("ingest", tmp_path / "new", "--corpus", "new")
    labels = list(SpeakerLabel.objects.order_by("pk").values())
    found = command("score", model, "--corpus", "new", "--out", tmp_path / "new.csv")
    assert found["message"] == "Scored 1 of 2 utterances."
    [alone] = command("predict", model, voices / "old.wav")
    _, old, silence = (tmp_path / "new.csv").read_text().splitlines()
    assert old.startswith(f"n1,talk,old,{alone['age']},{alone['age_low']},")
    assert silence.endswith(",,,,,,silent")
    assert list(SpeakerLabel.objects.order_by("pk").values()) == labels

    Score.objects.filter(message="silent").delete()
    Job.objects.filter(kind="scoring").update(state="cancelled")
    queue.retry(Job.objects.get(kind="scoring"))
    work_off()
    assert Score.objects.count() == 2


def test_any_run_is_saved_from_its_page_and_hears_uploads(
    experiment, web, member, work_off, voices
):
    linear = Run.objects.get(system="iv + linear")
    url = f"{experiment.get_absolute_url()}models/"
    both = list(Run.objects.filter(task="age").values_list("pk", flat=True))
    assert "A model takes" in web.post(url, {"run": both}, follow=True).text
    web.post(url, {"run": linear.pk})
    saved = SavedModel.objects.get()
    assert web.get(saved.get_absolute_url()).status_code == 404
    work_off()
    assert "iv + linear" in web.get("/corpora/small/models/").text

    viewer = client_of(member("vera", "viewer"))
    with (voices / "old.wav").open("rb") as old, (voices / "hum.wav").open("rb") as hum:
        page = viewer.post(saved.get_absolute_url(), {"audio": [old, hum]})
    assert page.context["answers"][0]["age"] > 0
    assert page.context["answers"][0]["gender"] is None
    assert "Too little speech" in page.text
    assert "Choose from 1 to" in viewer.post(saved.get_absolute_url()).text
    assert viewer.post(f"{saved.get_absolute_url()}score/", {"corpus": "small"}).status_code == 403

    archive = zipfile.ZipFile(
        io.BytesIO(web.get(f"{saved.get_absolute_url()}model.zip").getvalue())
    )
    about = json.loads(archive.read(f"small-model-{saved.pk}/model.json"))["about"]
    assert about["age"]["system"] == "iv + linear"


def test_the_api_saves_predicts_and_scores(experiment, web, work_off, voices):
    def post(path, **data):
        return web.post(f"/api/{path}/", data, "application/json")

    runs = [Run.objects.filter(task=task)[0].pk for task in ("age", "gender")]
    assert post("models", runs=[runs[0], 10**9]).status_code == 400
    saved = post("models", runs=runs).json()
    assert post("scorings", model=saved["id"], corpus="small").status_code == 400
    work_off()
    assert web.get(f"/api/models/{saved['id']}/").json()["state"] == "done"
    with (voices / "old.wav").open("rb") as file:
        [old] = web.post(f"/api/models/{saved['id']}/predict/", {"audio": file}).json()
    assert (old["path"], old["gender"]) == ("old.wav", "male")

    exclude(Speaker.objects.get(code="s02"))
    scoring = post("scorings", model=saved["id"], corpus="small").json()
    work_off()
    scores = web.get("/api/scores/", {"scoring": scoring["id"], "speaker_id": "s01"}).json()
    assert [each["clip"] for each in scores["results"]] == list(CLIPS)
    assert not web.get("/api/scores/", {"speaker_id": "s02"}).json()["results"]
    assert "talk/a" in web.get(f"/corpora/small/models/predictions/{scoring['id']}/").text
