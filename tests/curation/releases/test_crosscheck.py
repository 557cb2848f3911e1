"""Other teams' ages are compared with ours, and never become them."""

import pytest

from curation.models import Utterance
from tests.curation.releases.reading import by, contents

OURS = """\
speaker_id,video_id,age
id00012,AAAAAAAAAA1,30
id00012,-BBBBBBBBB2,33
id00015,CCCCCCCCCC3,
"""
THEIRS = """\
id00012/AAAAAAAAAA1/00001 30
id00012/AAAAAAAAAA1/00002 30
id00012/-BBBBBBBBB2/00003 38
id00015/CCCCCCCCCC3/00001 61
id00015/CCCCCCCCCC3/00002 unknown
"""
COMMON_VOICE = """\
client_id\tpath\tsentence\tup_votes\tage\tgender\tlocale
aa01\t1.mp3\t"An open quote\t2\ttwenties\tfemale_feminine\ten
bb02\t2.mp3\tHe said "so"\t2\tfourties\tmale\ten
bb02\t3.mp3\tAgain\t2\tfourties\tmale\ten
cc03\t4.mp3\tNothing\t2\t\tdo_not_wish_to_say\ten
"""


@pytest.mark.parametrize("name", ["utt2age.test", "their labels.txt"])
def test_agevoxcelebs_lines_are_compared_and_change_no_label(ingest, command, release, web, name):
    ingest("ours.csv", OURS)
    before = contents(release("1"))
    imported = ingest(name, THEIRS)
    assert (imported["kind"], imported["skipped"]) == ("ages for comparison only", 1)
    after = contents(release("2"))
    assert all(after[f"{t}.csv"] == before[f"{t}.csv"] for t in ("ages", "evidence", "conflicts"))
    assert not Utterance.objects.exists()

    result = command("crosscheck")
    [source], [difference] = result["sources"], result["differences"]
    assert [source[key] for key in ("source", "labels", "compared", "equal")] == [
        "agevoxceleb",
        3,
        2,
        1,
    ]
    assert (source["mean_difference"], source["mean_absolute_difference"]) == (-2.5, 2.5)
    assert (difference["video_id"], difference["difference"]) == ("-BBBBBBBBB2", -5)
    assert "2.50 years" in web.get("/corpora/voxceleb/crosscheck/").text
    command("imports", "--withdraw", imported["id"])
    assert "Nothing to compare" in web.get("/corpora/voxceleb/crosscheck/").text


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("age-test-clips.txt", "id00012/AAAAAAAAAA1/00001 17.68"),
        ("durations.txt", "id00012/AAAAAAAAAA1/00001 17"),
        ("stage.txt", "anna/talk/1 17"),
    ],
)
def test_a_list_of_lengths_stays_one(ingest, name, line):
    assert ingest(name, line, "--corpus", "any")["kind"] == "utterance list"


def test_common_voice_gives_speakers_and_genders_but_a_band_is_no_age(ingest, release, command):
    imported = ingest("test.tsv", COMMON_VOICE, "--corpus", "voices")
    assert (imported["skipped"], imported["kept_raw"]) == (0, 0)
    out = release()
    assert list(by(out / "speakers.csv", "speaker_id", "gender")) == [
        "aa01/female",
        "bb02/male",
        "cc03/",
    ]
    assert by(out / "ages.csv", "age").keys() <= {""}
    assert "default/aa01/test" in by(out / "splits.csv", "split", "speaker_id", "side")

    ingest("survey.csv", "speaker_id,age\naa01,29.5\nbb02,52\n", "--corpus", "voices")
    result = command("crosscheck")
    assert (result["sources"][0]["compared"], result["sources"][0]["equal"]) == (2, 1)
    assert [(each["theirs"], each["difference"]) for each in result["differences"]] == [
        ("fourties", 3)
    ]


def test_lists_named_in_kaldis_manner_are_found_in_a_folder(command, tmp_path):
    (folder := tmp_path / "theirs").mkdir()
    lines = THEIRS.splitlines(keepends=True)
    (folder / "utt2age.train").write_text("".join(lines[:3]))
    (folder / "utt2age.test").write_text(lines[3])
    (folder / "utt2dur").write_text("id00012/AAAAAAAAAA1/00001 4.5\n")
    command("ingest", folder)
    assert command("crosscheck")["sources"][0]["labels"] == 3
    assert Utterance.objects.get().seconds == 4.5
