"""The formats that replace published files, and the paper's policy."""

import json

import pytest
from django.core.management import CommandError
from django.db import connection

from tests.curation.releases.reading import (
    EVERYWHERE,
    by,
    in_croissant,
    in_datasets,
    in_pandas,
    kaldi_directory,
    rows,
)
from tests.curation.releases.talks import write_wav
from tests.real_data import DATA, needs_real_data

COLUMNS = (
    "Name,gender_wiki,birth_date_wiki,nationality_wiki,gender_dbpedia,birth_date_dbpedia,"
    "nationality_dbpedia,gender_gkg,birth_date_gkg,nationality_gkg,video_id,title,publishing_date,"
    "description,year_in_title,VoxCeleb_ID,gender,birth_year,year_upload_yt,recording_year,"
    "recording_year_title_only,speaker_age,speaker_age_title_only"
)
VOX1 = (
    "VoxCeleb1 ID\tVGGFace1 ID\tGender\tNationality\tSet\n"
    "id10001\tA.J._Quill\tm\tNew Zealand\tdev\nid10002\tDana_Moor\tf\tUSA\ttest\n"
)
VOX2 = (
    "\ufeffVoxCeleb2 ID ,VGGFace2 ID ,Gender ,Set \r\n"
    "id00012 ,n000031 ,m ,dev \r\nid00015 ,n000032 ,m ,test \r\nid00016 ,n000040 ,m ,dev "
)
ADA = "Ada Lind,female,1987-12-18,Germany,female,1987-12-18,,female,1987-12-18,Germany"
TABLE = f'''{COLUMNS}
{ADA},-AAAAAAAAA1,Ada 2013,2013-01-30T12:22:48Z,"""A talk of 2013""",,id00012,,,,,,,
{ADA},BBBBBBBBBB2,Ada 2015,2015-02-01T00:00:01Z,"""A talk""",,id00012,,,,,,,
{ADA},CCCCCCCCCC3,Ada,2016-02-01T00:00:01Z,"""A talk""",,id00012,,,,,,,
Bo Fenn,female,1950-01-02,,,,,female,1950-01-02,,DDDDDDDDDD4,Bo,2014-01-05,,,id00015,,,,,,,
'''


@pytest.fixture
def voxceleb(ingest, decide):
    ingest("vox1_meta.csv", VOX1)
    ingest("vox2_meta.csv", VOX2)
    ingest("final_dataframe_extended.csv", TABLE)
    ingest("register.csv", "speaker_id,gender\nid10002,non-binary\n")
    ingest("clips.txt", "id10001/EEEEEEEEEE5/00001 4.5\nid00012/BBBBBBBBBB2/00001 6.25\n")
    decide("mislabel", "id00012", option="female")
    decide("mislabel", "id10002", option="non-binary")


def test_the_lists_differ_only_where_a_gender_is_corrected(voxceleb, release):
    out = release("1", "--format", "voxceleb")
    assert (out / "vox1_meta.csv").read_bytes() == VOX1.encode()
    assert (out / "vox2_meta.csv").read_bytes() == VOX2.replace("31 ,m", "31 ,f").encode()
    changes = by(out / "vox_meta_changes.csv", "speaker_id", "written_gender", "reason")
    assert list(changes) == ["id00012/f/corrected", "id00015/m/withheld", "id10002/f/not binary"]


def test_lhotses_recipe_reads_the_lists(voxceleb, release):
    from lhotse.recipes import voxceleb as recipe

    out = release("1", "--format", "voxceleb")
    for clip in ("wav/id10001/v/1.wav", "wav/id10002/v/1.wav"):
        write_wav(out / clip)
    # The public function goes on to download a trial list.
    [first] = recipe._prepare_voxceleb_v1(out, 1)["train"]["supervisions"]
    assert (first.gender, first.speaker_name, first.nationality) == (
        "m",
        "A.J._Quill",
        "New Zealand",
    )
    write_wav(out / "id00012/v/1.m4a")
    [second] = recipe._prepare_voxceleb_v2(out, 1)["supervisions"]
    assert (second.speaker, second.gender, second.split) == ("id00012", "f", "dev")


def test_listed_clips_are_where_voxcelebs_archives_put_them(voxceleb, release):
    data = kaldi_directory(release("1", "--format", "kaldi"))
    second, first = data["wav.scp"].values()
    assert first == "wav/id10001/EEEEEEEEEE5/00001.wav"
    assert " dev/aac/id00012/BBBBBBBBBB2/00001.m4a " in second
    assert list(data["utt2dur"].values()) == ["6.25", "4.5"]


def test_the_2021_table_has_its_columns_and_the_papers_subtraction(voxceleb, release):
    path = release("1", "--format", "enrichment") / "final_dataframe_extended.csv"
    header, first, *_ = path.read_text().splitlines()
    assert header == COLUMNS
    assert first == (
        "Ada Lind,female,1987,Germany,female,1987,,female,1987,Germany,-AAAAAAAAA1,,"
        "2013-01-30T12:22:48Z,,2013.0,id00012,female,1987.0,2013.0,2013.0,2013.0,26.0,26.0"
    )
    table = by(path, "VoxCeleb_ID", "video_id")
    assert len(table) == 5
    assert table["id10001/EEEEEEEEEE5"]["gender"] == "male"
    assert list(table["id00012/BBBBBBBBBB2"].values())[-4:] == ["", "2015.0", "", "28.0"]
    # The release itself counts completed years.
    assert by(path.with_name("ages.csv"), "video_id")["-AAAAAAAAA1"]["age"] == "25"


def test_the_2021_table_has_texts_and_days_when_asked(voxceleb, release):
    out = release("1", "--format=enrichment", "--with-titles", "--with-birth-dates")
    first = rows(out / "final_dataframe_extended.csv")[0]
    assert (first["title"], json.loads(first["description"])) == ("Ada 2013", "A talk of 2013")
    assert first["birth_date_wiki"] == "1987-12-18"


def test_subtraction_brings_back_no_withheld_age_and_overrules_no_decision(folder, release, decide):
    def infant(version):
        out = release(version, "--format", "enrichment")
        return by(out / "final_dataframe_extended.csv", "video_id")["infant"]

    assert list(infant("1").values())[-4:] == ["1961.0", "1961.0", "", ""]
    decide("implausible_age", "0005", subject="age", value="41", citation="The programme")
    assert infant("2")["speaker_age"] == "41.0"


def test_the_lists_keep_weak_labels_out_of_the_test_side(folder, release, ingest):
    ingest("ages.csv", "speaker_id,birth_year\n0003,1980\n", "--corpus", "talks")
    out = release("1", "--format", "enrichment")
    assert (out / "age-test.txt").read_text() == (
        'speaker_age,birth_year,Name,VoxCeleb_ID,video_id\n31.0,1980.0,"\'=HYPERLINK(""x"")",0003,talk\n'
    )
    assert list(by(out / "age-train.txt", "Name")) == ["Ada_Quill", "Boris_Fenn"]
    assert (out / "gender-test_set.txt").read_text() == '["0003", "0006"]'
    assert (out / "gender-train_set.txt").read_text() == '["-007", "0001"]'


def test_the_papers_policy_wants_three_sources_and_heeds_no_decision(voxceleb, release):
    out = release("1", "--policy", "paper", "--format", "enrichment", "--format", "voxceleb")
    speakers = by(out / "speakers.csv", "speaker_id", "gender", "birth_year")
    assert list(speakers)[:3] == ["id00012/female/1987", "id00015//", "id00016//"]
    ages = by(out / "ages.csv", "video_id", "age", "age_tier")
    assert list(ages)[:3] == ["-AAAAAAAAA1/26/stated", "BBBBBBBBBB2/28/title_only", "CCCCCCCCCC3//"]
    assert "decision" not in by(out / "evidence.csv", "source")
    assert "Under the `paper` policy" in (out / "README.md").read_text()
    assert "covers 2 of 5 speakers" in (out / "README.md").read_text()
    second = rows(out / "final_dataframe_extended.csv")[1]
    assert (second["speaker_age"], second["speaker_age_title_only"]) == ("", "28.0")


def test_the_papers_policy_says_what_it_lacks(folder, release):
    with pytest.raises(CommandError, match="needs the full 2021 table"):
        release("1", "--policy", "paper")


@needs_real_data
@pytest.mark.skipif(connection.vendor != "sqlite", reason="once is enough for the consumers")
def test_real_voxceleb_loads_in_every_consumer(command, release):
    import audformat
    import lhotse
    import pandas as pd

    real = DATA / "voxceleb"
    names = "vox1_meta.csv vox2_meta.csv age-test.txt age-train.txt gender-test_set.txt"
    command("ingest", *(real / name for name in names.split()), real / "vox1_dev_duration.txt.gz")
    out = release("1", *EVERYWHERE, "--format", "voxceleb")
    for name in ("vox1_meta.csv", "vox2_meta.csv"):
        assert (out / name).read_bytes() == (real / name).read_bytes()
    for name in ("age-test.txt", "age-train.txt"):
        ours, theirs = (by(each / name, "VoxCeleb_ID", "video_id") for each in (out, real))
        assert len(ours) >= 0.99 * len(theirs)
        assert all(row["speaker_age"] == theirs[key]["speaker_age"] for key, row in ours.items())
    listed, published = (json.loads((e / "gender-test_set.txt").read_text()) for e in (out, real))
    assert listed == sorted(published)
    ages = in_pandas(out, "ages")
    assert len(pd.read_csv(out / "final_dataframe_extended.csv", dtype=str)) == len(ages)
    assert len(pd.read_parquet(out / "ages.parquet")) == len(in_datasets(out, "ages")) == len(ages)
    assert len(in_croissant(out, "speakers")) == 7_365
    assert len(in_croissant(out, "ages", 100)) == 100
    assert len(kaldi_directory(out)["utt2spk"]) == 148_642
    assert sum(1 for _ in lhotse.load_manifest_lazy(out / "supervisions.jsonl")) == 148_642
    assert len(audformat.Database.load(str(out))["files"].get()) == 148_642
