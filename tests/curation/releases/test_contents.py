"""What a release says, and what it keeps to itself."""

import json

import pytest
import yaml
from django.core.management import CommandError

from curation.facts import Action
from curation.models import Conflict, Corpus, Release, Speaker
from curation.releases.formats.text import as_text
from curation.review import audit, corrections
from curation.review.replies import Reply
from tests.curation.releases.reading import EVERYWHERE, by, contents, rows


def test_withheld_labels_are_empty_and_counted(folder, release):
    out = release()
    speakers, ages = rows(out / "speakers.csv"), by(out / "ages.csv", "speaker_id", "video_id")
    assert ",".join(speakers[0]).startswith("speaker_id,name,gender,gender_tier,birth_year,")
    assert (speakers[2]["gender"], speakers[2]["birth_year"]) == ("", "1970")
    assert (ages["0005/infant"]["age"], ages["0005/talk"]["age"]) == ("", "53")
    assert (ages["0001/undated"]["age"], ages["0001/undated"]["age_max"]) == ("", "28")
    withheld = json.loads((out / "manifest.json").read_text())["withheld"]
    assert (withheld["genders"], withheld["birth_years"], withheld["ages"]) == (1, 0, 1)


def test_every_label_has_its_evidence(folder, release, decide):
    decide("mislabel", "0002", option="male", citation="His own site")
    out = release()
    cited = by(out / "evidence.csv", "speaker_id", "video_id", "label", "value")
    for row in rows(out / "speakers.csv"):
        for label in ("gender", "birth_year", "nationality"):
            assert not row[label] or f"{row['speaker_id']}//{label}/{row[label]}" in cited
    for row in rows(out / "ages.csv"):
        assert not row["age"] or "{speaker_id}/{video_id}/age/{age}".format(**row) in cited
    assert cited["0002//gender/male"]["citation"] == "His own site"


def test_titles_annotators_and_birthdays_stay_out_unless_asked_for(folder, release, decide):
    decide("mislabel", "0002", option="male", note="A private note")
    decide("implausible_age", "0005", subject="birth_year", value="1940-02-29", citation="A book")
    secrets = {
        "--with-titles": [b"Ada live", b"Our guest"],
        "--with-annotators": [b"carla"],
        "--with-birth-dates": [b"1987-03-18", b"1940-02-29"],
    }
    formats = ["--format=enrichment", "--format=lhotse", "--format=kaldi"]
    for version, asked in enumerate([None, *secrets]):
        text = b"".join(contents(release(version, *formats, *filter(None, [asked]))).values())
        assert b"private note" not in text
        for option, words in secrets.items():
            assert [word in text for word in words] == [option == asked] * len(words), option


def test_formulas_stay_text_and_ids_stay_as_they_are(folder, release, decide):
    decide("mislabel", "0002", option="male", citation="@SUM(A1)\r=1+1")
    out = release("1", "--with-titles", *EVERYWHERE)
    assert by(out / "speakers.csv", "speaker_id")["0003"]["name"] == '\'=HYPERLINK("x")'
    assert by(out / "videos.csv", "video_id")["-AbC12dEf34"]["title"] == "'=Ada live"
    assert "'@SUM(A1)\n=1+1" in by(out / "evidence.csv", "citation")
    tables = [*out.glob("*.csv"), *out.glob("age-*.txt")]
    cells = {cell for path in tables for row in rows(path) for cell in row.values()}
    assert {cell for cell in cells if cell.startswith(tuple("=+-@"))} == {"-007", "-AbC12dEf34"}


@pytest.mark.parametrize("text", ["=1", "+1", "-1+1", "@A", "\t=1", " =1", "\n=1", "-M-"])
def test_each_start_of_a_formula_is_escaped(text):
    assert as_text(text) == f"'{text}"


@pytest.mark.parametrize("text", ["-384", "Jean-Luc", "a=b", "", None])
def test_other_text_is_left_alone(text):
    assert as_text(text) == text


def test_a_role_is_marked_and_is_one_person_with_its_actor(folder, release, decide, ingest):
    both = "speaker_id,name,wikidata_id\n0003,,Q1\n0008,Captain Glim,Q1\n"
    ingest("cast.csv", both, "--corpus", "talks")
    decide("duplicate", "0003", option="second_is_role")
    speakers = by(release() / "speakers.csv", "speaker_id", "person_id", "role")
    assert {"0003/0003/", "0008/0003/yes"} <= speakers.keys()


def test_the_card_is_made_from_the_frozen_data(folder, release, decide, curator):
    audit.draw(Corpus.objects.get(), curator, "birth_year", 2)
    sampled = Conflict.objects.filter(kind="audit").first()
    decide("audit", sampled.speaker.code, option=sampled.audited)
    out = release("1", "--authors", "R&D {Lab}", "--licence", "<b>CC|0</b>")
    _, header, card = (out / "README.md").read_text().split("---\n", 2)
    assert yaml.safe_load(header)["configs"][1]["data_files"] == "ages.csv"
    for expected in (
        "Of 7 speakers, 6 have a gender and 5 a birth year. There are 10 appearances and 6 ages.",
        "| no subset | 2 | 3 | 1 | 1 |",
        "| over 20, up to 30 | 3 | 3 | 2 | 0 |",
        "| mislabel | 1 | 1 | 0 | 0 |",
        "| almanac | almanac | not stated | 20",
        "| birth year | 2 | 1 | 0 | 0.0% (0.0% to 79.3%) |",
        r"licence is \<b\>CC\|0\</b\>.",
        r"author = {R\&D \textbraceleft{}Lab\textbraceright{}},",
    ):
        assert expected in card
    assert Release.objects.get().manifest["audit"][0]["answered"] == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["../up"], "cannot name a release"),
        (["1", "--test-share=1.5"], "between 0 and 1"),
        (["1", "--test-share=nan"], "between 0 and 1"),
        (["1", f"--seed={2**70}"], "The seed"),
        (["1", "--authors=a\nb"], "one line"),
    ],
)
def test_a_bad_request_freezes_nothing(folder, release, arguments, message):
    with pytest.raises(CommandError, match=message):
        release(*arguments)
    assert not Release.objects.exists()


def test_a_video_of_the_wrong_person_is_marked_and_gives_no_utterance(folder, release, curator):
    import pandas as pd

    speaker, wrong = Speaker.objects.get(code="0001"), Reply(Action.WRONG_PERSON)
    corrections.correct(speaker, curator, corrections.version_of(speaker), wrong, "-AbC12dEf34")
    out = release("1", *EVERYWHERE)
    marked = [(r["video_id"], r["age"]) for r in rows(out / "ages.csv") if r["wrong_person"]]
    assert marked == [("-AbC12dEf34", "")]
    assert "somebody else speaks: 1." in (out / "README.md").read_text()
    files = pd.read_parquet(out / "db.files.parquet").to_csv()
    for listing in (files, *((out / n).read_text() for n in ("utt2spk", "supervisions.jsonl"))):
        assert "undated" in listing
        assert "AbC12dEf34" not in listing


def test_the_card_gives_the_licences_of_voxceleb_and_the_2021_release(ingest, release):
    header = "VoxCeleb1 ID\tVGGFace1 ID\tGender\tNationality\tSet"
    ingest("vox1_meta.csv", f"{header}\nid10001\tAda_Quill\tf\tNorway\tdev\n")
    header = "speaker_age,birth_year,Name,VoxCeleb_ID,video_id"
    ingest("age-train.txt", f"{header}\n30.0,1980.0,Ada_Quill,id10001,AAAAAAAAAA1\n")
    card = (release() / "README.md").read_text()
    assert "CC BY-SA 4.0" in card
    assert "MIT" in card
    assert "not stated" not in card
