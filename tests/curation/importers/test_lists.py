import gzip

import pytest

from curation.entries import Appearance, Person, Side, Trial, Utterance
from curation.errors import UserError
from tests.curation.importers.entries import only, skipped_rows, workbook


def test_speakers_videos_become_appearances(reading):
    listed = reading('{"id99001": ["-bcdefghijk", "a/b"], "id99002": []}', "videos.json")
    appearance, problem, without_videos = listed.entries
    assert listed.corpus.name == "voxceleb"
    assert appearance == Appearance("id99001", "-bcdefghijk")
    assert (problem.raw, problem.skipped) == ("a/b", True)
    assert without_videos == Person("id99002", speaker="id99002")


@pytest.mark.parametrize(
    ("name", "content", "split", "side"),
    [
        ("gender-test_set.txt", '["007", "008"]', "gender", "test"),
        ("train.txt", "007\r\n\r\n008", "default", "train"),
        ("Val_speakers (1).csv", "speaker_id\n007\n008\n", "default", "dev"),
    ],
)
def test_a_list_of_ids_is_the_side_that_its_name_gives(read, name, content, split, side):
    assert read(content, name) == [Side(split, "007", side), Side(split, "008", side)]


@pytest.mark.parametrize("content", ['["id99001"]', "id99001\nid99002\n"])
def test_a_list_of_ids_without_a_side_asks_for_a_name(read, content):
    with pytest.raises(UserError, match=r"Name it like train\.txt"):
        read(content, "latest.txt")


def test_a_list_of_names_is_read_as_holding_no_claims(reading):
    names = reading('["Ann Vale", "Bo Reed", "Cy"]', "missed.json")
    (problem,) = names.entries
    assert (problem.skipped, names.names_speakers) == (True, False)
    assert "no claims" in problem.reason


@pytest.mark.parametrize(
    ("content", "seconds"),
    [
        ("s1/talk/01", None),
        ("s1/talk/01.WAV 4.5\n", 4.5),
        ("3 s1/talk/01.wav\n", None),
        ("wav\\s1\\talk\\01.m4a;4,5\n", 4.5),
        (gzip.compress(b"s1/talk/01\t4.5\n"), 4.5),
    ],
)
def test_an_utterance_is_listed_with_or_without_extras(read, content, seconds):
    assert read(content, "list.txt") == [Utterance("s1", "talk", "01", seconds)]


def test_a_length_that_cannot_be_read_is_reported(read):
    utterance, problem = read("s1/a/1,4.5,loud\n", "list.csv")
    assert (utterance.seconds, problem.raw, problem.skipped) == (None, "4.5,loud", False)


def test_a_note_below_common_voice_is_no_speaker(read):
    entries = read("client_id\tpath\tage\tgender\nabc\ta.mp3\t\tmale\nEnd\n", "clips.tsv")
    assert (len(only(Person, entries)), skipped_rows(entries)) == (1, [3])


def test_a_bad_line_in_an_utterance_list_is_skipped(read):
    assert skipped_rows(read("s1/a/1\n\ns1/../2\ns1/a/3\n", "list.txt")) == [3]


@pytest.mark.parametrize(
    "content",
    [
        "speaker\tGeboren\n1\t18/03/1987\n2\t19/03/1987\n",
        "speaker,born,age\n1,18/03/1987,30\n2,19/03/1987,31\n",
        "speaker,path,age\ns1,s1/a/1.wav,30\ns2,s2/a/1.wav,31\n",
    ],
)
def test_a_table_with_dates_or_paths_is_no_utterance_list(reading, content):
    assert reading(content).kind == "table of speakers"


@pytest.mark.parametrize(
    "content",
    [
        "1 s1/a/1.wav s1/b/1.wav\n0 s1/a/1.wav s2/c/1.wav\n",
        "s1/a/1 s1/b/1 target\ns1/a/1 s2/c/1 nontarget\n",
    ],
)
def test_trials_register_each_utterance_once(read, content):
    entries = read(content, "veri_test.txt")
    trials = [Trial(True, "s1/a/1", "s1/b/1"), Trial(False, "s1/a/1", "s2/c/1")]
    assert only(Trial, entries) == trials
    assert [utterance.video for utterance in only(Utterance, entries)] == ["a", "b", "c"]


ONE, TWO = "id99001/abcdefghijk/1.wav", "id99002/bbcdefghijk/1.wav"
LISTS = {
    "test": [["id99001"], ["id99002"], ["id99003"]],
    "lengths": [[ONE, 4.5], [TWO, 5.25]],
    "trials": [[1, ONE, ONE], [0, ONE, TWO]],
    "labels": [[ONE, 34], [TWO, 35]],
}


def joined(rows, gap, cell="{}", end=""):
    return "".join(gap.join(map(cell.format, row)) + end + "\r\n" for row in rows)


@pytest.mark.parametrize("name", LISTS)
@pytest.mark.parametrize(
    "saved",
    [
        lambda rows: joined(rows, ",", '"{}"'),
        lambda rows: joined([rows[0], [], *rows[1:]], ";", end=";;"),
        lambda rows: joined(rows, "\t").replace("/", "\\"),
        lambda rows: workbook(Sheet=rows),
    ],
    ids=["quoted", "padded", "backslashes", "xlsx"],
)
def test_a_list_is_the_same_once_a_spreadsheet_has_saved_it(read, name, saved):
    assert read(saved(LISTS[name]), f"{name}.csv") == read(joined(LISTS[name], " "), f"{name}.txt")


@pytest.mark.parametrize("above", ["\nspeaker_id", "Our split\nSpeaker ID", "x", "0"])
def test_what_stands_above_a_split_is_no_speaker(read, above):
    sides = only(Side, read(f"{above}\nid99001\nid99002\nid99003\n", "test.csv"))
    assert [side.speaker for side in sides] == ["id99001", "id99002", "id99003"]


def test_a_table_with_a_mostly_empty_column_is_no_split(reading):
    assert reading("speaker,Ort\ns1,x\ns2,\ns3,\ns4,\n", "test.csv").kind == "table of speakers"


def test_unnamed_row_numbers_are_no_part_of_the_ids(read):
    assert [each.speaker for each in read(",speaker\n0,s1\n1,s2\n")] == ["s1", "s2"]


@pytest.mark.parametrize(
    ("header", "number", "kind"),
    [("", "34.0", Appearance), ("clip,age", "34.5", Appearance), ("clip,seconds", "34", Utterance)],
)
def test_a_header_or_whole_numbers_tell_ages_from_lengths(read, header, number, kind):
    assert len(only(kind, read(f"{header}\n{ONE},{number}\n{TWO},{number}\n"))) == 2


@pytest.mark.parametrize(
    "saved",
    [
        lambda rows: joined(rows, "\t", '"{}"').replace('""Hi', '"""Hi'),
        lambda rows: "Contributors\n\n" + joined(rows, "\t"),
    ],
    ids=["quoted", "titled"],
)
def test_common_voice_is_the_same_however_it_is_saved(read, saved):
    rows = [
        ["client_id", "path", "sentence", "age", "gender"],
        ["abc", "a.mp3", '"Hi', "twenties", "male"],
    ]
    assert read(saved(rows), "train.tsv") == read(joined(rows, "\t"), "train.tsv")
