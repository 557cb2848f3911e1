"""Each format, loaded by the program that it is for."""

import subprocess
from datetime import timedelta

import pytest
from django.core.management import CommandError

from curation.models import Release, Utterance
from tests.curation.releases import talks
from tests.curation.releases.reading import (
    by,
    in_croissant,
    in_datasets,
    in_pandas,
    kaldi_directory,
    rows,
)

IDS = ["-007", "0001", "0002", "0003", "0004", "0005", "0006"]
FIRST = "0001--AbC12dEf34-1"


def test_pandas_reads_the_csv_files_with_their_dictionary(folder, release):
    out = release()
    speakers = in_pandas(out, "speakers").set_index("speaker_id")
    assert list(speakers.index) == IDS
    assert speakers.loc["0001", ["birth_year", "nationality"]].tolist() == [1987, "NA"]
    assert speakers["birth_year"].dtype == "Int64"
    assert speakers["gender"].isna().tolist() == [each == "0002" for each in IDS]
    ages = in_pandas(out, "ages").set_index(["speaker_id", "video_id"])
    assert ages.loc[("0001", "-AbC12dEf34"), ["age", "recording_year"]].tolist() == [27, 2015]
    for table in ("evidence", "splits", "conflicts"):
        assert len(in_pandas(out, table)) == len(rows(out / f"{table}.csv")) > 0


def test_parquet_keeps_types_and_text_as_they_are(folder, release):
    import pandas as pd
    import pyarrow.parquet as pq

    out = release("1", "--format", "parquet")
    speakers = pq.read_table(out / "speakers.parquet").to_pydict()
    assert speakers["speaker_id"] == IDS
    assert speakers["name"][3] == '=HYPERLINK("x")'
    assert speakers["birth_year"][:2] == [None, 1987]
    types = {f.name: str(f.type) for f in pq.read_schema(out / "ages.parquet")}
    assert [types[name] for name in ("video_id", "age", "recording_year")] == [
        "string",
        "double",
        "int64",
    ]
    assert pd.read_parquet(out / "ages.parquet")["age"].equals(in_pandas(out, "ages")["age"])


def test_mlcroissant_iterates_speakers_and_ages(folder, release):
    out = release("1.0.0", "--format", "croissant")
    speakers, ages = in_croissant(out, "speakers"), in_croissant(out, "ages")
    assert [each["speaker_id"].decode() for each in speakers] == IDS
    assert (speakers[1]["birth_year"], speakers[1]["nationality"]) == (1987, b"NA")
    assert (len(ages), ages[1]["video_id"], ages[1]["age"]) == (10, b"-AbC12dEf34", 27)


def test_hugging_face_loads_the_folder_by_its_card(folder, release):
    out = release("1", "--format", "croissant", "--format", "lhotse")
    speakers, ages = in_datasets(out), in_datasets(out, "ages")
    assert list(speakers["speaker_id"]) == IDS
    assert (speakers[0]["birth_year"], speakers[1]["birth_year"]) == (None, 1987)
    assert speakers[1]["nationality"] == "NA"
    assert (len(ages), ages[1]["video_id"], ages[1]["age"]) == (10, "-AbC12dEf34", 27)


def test_audformat_maps_files_to_their_speakers(folder, release):
    import audformat

    out = release("1", "--format", "audformat", "--authors", "A: Lab")
    db = audformat.Database.load(str(out), load_data=True)
    clip = str(folder / "audio/0001/-AbC12dEf34/1.wav")
    assert (db.author, len(db.files)) == ("A: Lab", len(talks.CLIPS))
    assert db["files"].get().loc[clip, ["speaker", "age"]].tolist() == ["0001", 27]
    assert db["files"].get(map={"speaker": "birth_year"}).loc[clip, "birth_year"] == 1987
    assert db["ages"].get().loc[("0001", "-AbC12dEf34"), "age"] == 27
    assert list(db["speakers"].index) == IDS


def test_audformat_needs_no_utterances(ingest, release):
    import audformat

    ingest("speakers.csv", "speaker_id,gender,age\n01,f,7.5\n", "--corpus", "children")
    db = audformat.Database.load(str(release("1", "--format", "audformat")), load_data=True)
    assert db["ages"].get()["age"].tolist() == [7.5]


def test_lhotse_reads_supervisions_that_fit_their_recordings(folder, release, ingest):
    import lhotse

    ingest("listed.txt", "0005/talk/unheard\n", "--corpus", "talks")
    out = release("1", "--format", "lhotse")
    supervisions = lhotse.load_manifest(out / "supervisions.jsonl")
    recordings = lhotse.RecordingSet.from_recordings(
        lhotse.Recording.from_file(folder / f"audio/{clip}.wav", clip.replace("/", "-"))
        for clip in talks.CLIPS
    )
    lhotse.validate_recordings_and_supervisions(recordings, supervisions)
    first = supervisions[FIRST]
    assert (first.speaker, first.gender, first.age) == ("0001", "female", 27)
    assert (len(supervisions), first.duration) == (len(talks.CLIPS), talks.SECONDS)
    assert supervisions["0004-talk-1"].gender == "non-binary"
    assert (out / "lhotse_left_out.txt").read_text() == "0005-talk-unheard\n"


def test_lhotse_waits_for_audio_that_is_out_of_reach(folder, release):
    (folder / "audio").rename(folder / "away")
    with pytest.raises(CommandError, match="needs the length of"):
        release("1", "--format", "lhotse")
    (folder / "away").rename(folder / "audio")
    assert FIRST in (release("1", "--format", "lhotse") / "supervisions.jsonl").read_text()


def test_kaldi_gets_the_speakers_that_spk2gender_can_hold(folder, release):
    out = release("1", "--format", "kaldi")
    data = kaldi_directory(out)
    assert data["spk2gender"] == {"-007": "f", "0001": "f", "0005": "m", "0006": "m"}
    assert data["wav.scp"][FIRST] == str(folder / "audio/0001/-AbC12dEf34/1.wav")
    assert data["utt2age"][FIRST] == "27"
    assert "0001-undated-1" in data["utt2spk"].keys() - data["utt2age"].keys()
    left_out = by(out / "kaldi_left_out.csv", "speaker_id", "reason")
    assert list(left_out) == ["0002/no gender", "0004/not binary"]


def test_kaldi_order_survives_dashes_and_spaces_and_paths_stay_paths(command, release, tmp_path):
    clips = ["s1/z/1", "s1-b/a/1", "s1 c/a b/it's $(false)", "s1/a-b/c", "s1/a/b-c"]
    for clip in clips:
        talks.write_wav(tmp_path / "odd" / f"{clip}.wav")
    command("ingest", tmp_path / "odd")
    data = kaldi_directory(release("1", "--format", "kaldi"))
    assert len(data["utt2spk"]) == len(clips)
    assert "spk2gender" not in data
    pipe = data["wav.scp"][data["spk2utt"]["s1%20c"]].removesuffix("|")
    heard = subprocess.run(pipe, shell=True, capture_output=True, check=True).stdout
    assert heard == (tmp_path / "odd" / f"{clips[2]}.wav").read_bytes()


def test_parts_of_one_file_stay_parts(folder, release):
    import audformat
    import lhotse

    whole = str(folder / "audio/0001/-AbC12dEf34/1.wav")
    parts = Utterance.objects.filter(appearance__video__key="-AbC12dEf34")
    for start, part in zip((0, 0.125), parts.order_by("clip"), strict=True):
        parts.filter(pk=part.pk).update(path=whole, start=start, seconds=0.1)
    out = release("1", "--format=kaldi", "--format=lhotse", "--format=audformat")
    second = "0001--AbC12dEf34-2"
    segments = kaldi_directory(out)["segments"]
    assert segments[second] == f"{FIRST} 0.125 0.225"
    assert segments["0005-talk-1"] == "0005-talk-1 0 0.25"
    supervision = lhotse.load_manifest(out / "supervisions.jsonl")[second]
    assert (supervision.recording_id, supervision.start, supervision.end) == (FIRST, 0.125, 0.225)
    index = audformat.Database.load(str(out))["files"].index
    assert (whole, timedelta(seconds=0.125), timedelta(seconds=0.225)) in index


@pytest.mark.parametrize("name", ["kaldi", "lhotse", "voxceleb"])
def test_a_format_that_cannot_be_written_is_refused_before_freezing(ingest, release, name):
    ingest("speakers.csv", "speaker_id,gender\n01,f\n", "--corpus", "bare")
    with pytest.raises(CommandError, match=f"The {name} format needs"):
        release("1", "--format", name)
    assert not Release.objects.exists()
