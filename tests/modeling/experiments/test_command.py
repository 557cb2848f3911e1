import io
import json
import shutil

import numpy as np
import pytest
import soundfile
from django.core.management import CommandError, call_command

from curation.jobs import queue
from curation.models import Corpus, Job, Release
from modeling.evaluation import score
from modeling.models import Experiment, Prediction, Run
from tests.modeling.small import CLIPS, RECIPE, SPEAKERS
from tests.real_data import DATA, needs_real_data


def test_it_prints_each_systems_metrics_and_keeps_every_prediction(small, run):
    found = run()
    assert [(each["system"], each["task"]) for each in found["runs"]] == [
        ("iv + ridge", "age"),
        ("iv + linear", "age"),
        ("iv + logistic", "gender"),
    ]
    ridge, linear, gender = found["runs"]
    assert {"mae", "pearson"} <= set(ridge["metrics"])
    assert gender["metrics"]["f1"] > 0.9
    assert ridge["best"] == (ridge["validation"] <= linear["validation"]) != linear["best"]
    gap = linear["metrics"]["mae"] - ridge["metrics"]["mae"]
    assert linear["versus"]["low"] < linear["versus"]["difference"] == pytest.approx(gap)
    assert found["release"] == Release.objects.get().version
    assert found["versions"]["numpy"] == np.__version__

    stored = Prediction.objects.filter(run=ridge["id"])
    for rows, side, value in (
        (stored.filter(fold=None), "test", ridge["metrics"]["mae"]),
        (stored.exclude(fold=None), "train", ridge["validation"]),
    ):
        codes = rows.values_list("utterance__appearance__speaker__code", flat=True)
        assert set(codes) == {code for code, *_, own in SPEAKERS if own == side}
        truth, said = zip(*rows.values_list("true_age", "value"), strict=True)
        assert score("mae", truth, said) == pytest.approx(value)


def test_a_named_release_gives_the_same_results_after_the_corpus_changes(
    small, run, command, tmp_path
):
    first = run()
    (tmp_path / "census.csv").write_text("speaker_id,gender\ns03,female\ns04,male\n")
    command("ingest", tmp_path / "census.csv", "--corpus", "small")
    again, fresh = run(RECIPE, "--release", first["release"]), run()
    assert [each["metrics"] for each in again["runs"]] == [e["metrics"] for e in first["runs"]]
    assert [each["tables"][1]["counts"]["test"]["speakers"] for each in (again, fresh)] == [12, 10]


def test_it_describes_the_results_and_lists_bad_clips(command, small_folder, tmp_path):
    folder = shutil.copytree(small_folder, tmp_path / "corpus")
    (folder / "audio" / "s00" / "talk" / "c.wav").touch()
    # One age for all leaves Pearson undefined; one gender leaves nothing to classify.
    rows = "".join(f"{code},male,40\n" for code, *_ in SPEAKERS)
    (folder / "speakers.csv").write_text(f"speaker_id,gender,age\n{rows}")
    command("ingest", folder)
    (tmp_path / "r.toml").write_text(RECIPE)
    out, err = io.StringIO(), io.StringIO()
    call_command("experiment", str(tmp_path / "r.toml"), stdout=out, stderr=err)
    assert "MAE 0.00 (0.00 to 0.00)  Pearson – (–)" in out.getvalue()
    assert "Gender was skipped. Every speaker on the train side is male." in err.getvalue()
    assert "Skipped corpus/s00/talk/c: empty: no bytes" in err.getvalue()
    found = command("experiment", tmp_path / "r.toml")
    assert json.loads(json.dumps(found, allow_nan=False))["runs"][0]["metrics"]["pearson"] is None


def test_bad_requests_are_refused_before_any_work(small, run, command, tmp_path):
    (tmp_path / "speakers.csv").write_text("speaker_id,age\nx,30\n")
    command("ingest", tmp_path / "speakers.csv", "--corpus", "mute")
    other = RECIPE.replace("folds = 2", 'test_corpus = "timit"')
    for attempt, message in (
        (lambda: command("experiment", "quik", "--corpus", "small"), "nor a built-in recipe"),
        (lambda: run(RECIPE, "--release", "9"), "small has no release '9'"),
        (lambda: run(corpus="mute"), "mute has no audio"),
        (lambda: run(other), "names the corpus 'timit'"),
        (lambda: run("title = 3"), "title: must be a valid string"),
    ):
        with pytest.raises(CommandError, match=message):
            attempt()
    assert not Experiment.objects.exists()
    with pytest.raises(CommandError, match="small has no split 'nist'"):
        run(RECIPE.replace("folds = 2", 'split = "nist"'))


def test_a_stopped_experiment_goes_on_from_its_finished_runs(experiment, work_off):
    first, *rest = experiment.runs.order_by("pk")
    Prediction.objects.filter(run__in=rest).delete()
    Run.objects.exclude(pk=first.pk).delete()
    Job.objects.filter(pk=experiment.job_id).update(state=Job.State.CANCELLED)
    queue.retry(experiment.job)
    work_off()
    kept, *again = experiment.runs.order_by("pk")
    assert kept == first
    assert [run.metrics for run in again] == [run.metrics for run in rest]
    assert Release.objects.count() == 1


def test_kaldi_segments_of_one_corpus_test_a_system_trained_on_another(
    small, run, command, small_folder, tmp_path
):
    folder = tmp_path / "kaldi"
    folder.mkdir()
    speakers = [(f"k{n}", gender) for n, (_, gender, *_) in enumerate(SPEAKERS[:4])]
    paths = [
        small_folder / "audio" / code / "talk" / f"{CLIPS[0]}.wav" for code, *_ in SPEAKERS[:4]
    ]
    soundfile.write(folder / "all.flac", np.hstack([soundfile.read(p)[0] for p in paths]), 16_000)
    lists = {
        "wav.scp": ["all all.flac"],
        "segments": [f"k{n} all {1.2 * n:.1f} {1.2 * n + 1.2:.1f}" for n in range(4)],
        "utt2spk": [f"{name} {name}" for name, _ in speakers],
        "spk2gender": [f"{name} {gender[0]}" for name, gender in speakers],
        "utt2age": [f"k{n} {SPEAKERS[n][2]}" for n in range(4)],
    }
    for name, lines in lists.items():
        (folder / name).write_text("\n".join(lines))
    assert command("ingest", folder)[0]["kind"] == "Kaldi data folder"
    assert command("ingest", folder)[0]["status"] == "unchanged"
    found = run(RECIPE.replace("folds = 2", 'folds = 2\nprotocol.test_corpus = "kaldi"'))
    assert found["tables"][0]["counts"]["test"] == {"speakers": 4, "utterances": 4}
    assert found["runs"][2]["metrics"]["f1"] == 1


def test_the_sample_gives_a_report_and_leaves_with_it(
    command, home, django_capture_on_commit_callbacks
):
    command("sample")
    command("sample")
    assert Corpus.objects.get().inventory["utterances"] == 360
    found = command("experiment", "quick")
    assert "synthetic" in found["notes"][0]
    assert [each["speakers"] for each in command("conflicts", "--kind", "voice")] == [["s011"]]
    [age] = [each for each in found["runs"] if each["best"] and each["task"] == "age"]
    assert age["metrics"]["mae"] < found["tables"][0]["baselines"]["fixed_mae"]
    with django_capture_on_commit_callbacks(execute=True):
        command("sample", "--remove")
    assert not Experiment.objects.exists()
    assert not list(home.glob("**/*.wav"))


@needs_real_data
def test_the_published_age_split_gives_the_known_baselines(command, run, tmp_path):
    files = [DATA / "voxceleb" / f"age-{side}.txt" for side in ("train", "test")]
    command("ingest", *files)
    command("release", "1", "--out", tmp_path / "out")
    rows = [line.split(",") for line in (tmp_path / "out" / "ages.csv").read_text().splitlines()]
    ids = [f"{speaker}/{video}/1" for speaker, video, *_ in rows[1:] if video]
    (tmp_path / "utterances.txt").write_text("\n".join(ids))
    command("ingest", tmp_path / "utterances.txt")
    np.savez(tmp_path / "v.npz", ids=ids, vectors=np.random.default_rng(0).random((len(ids), 2)))
    text = """
    embeddings.noise = { kind = "imported", path = "v.npz" }
    tables = [{ title = "Age", task = "age", embeddings = ["noise"], predictors = ["linear"] }]
    """
    [table] = run(text, corpus="voxceleb")["tables"]
    assert (table["split"], table["counts"]["test"]["speakers"]) == ("age", 1127)
    found = [table["baselines"][name] for name in ("fixed_age", "fixed_mae", "empirical_mae")]
    assert found == pytest.approx([39, 12.354, 16.810], abs=5e-4)


def test_a_handful_of_test_speakers_is_pointed_out(small, run):
    few = RECIPE.replace("folds = 2", "folds = 2\nprotocol.test_share = 0.2")
    assert any("as few as 6 test speakers" in note for note in run(few)["notes"])


def test_the_report_says_how_many_utterances_each_speaker_gave(
    command, run, small_folder, tmp_path, web
):
    folder = shutil.copytree(small_folder, tmp_path / "uneven")
    (folder / "audio" / "s00" / "talk" / "b.wav").unlink()
    command("ingest", folder, "--corpus", "small")
    found = run(f"flag_clips = 0\n{RECIPE}")
    assert "Age: 1 of the train side's speakers had too few" in found["notes"][0]
    assert "17 training and 12 test speakers; utterances each: 2;" in web.get(found["url"]).text
