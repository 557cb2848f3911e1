import gzip

import pytest

from curation.entries import Appearance, Person, Side, Trial, Utterance
from curation.errors import UserError
from tests.curation.importers.entries import only, skipped_rows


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


def test_a_bad_line_in_an_utterance_list_is_skipped(read):
    assert skipped_rows(read("s1/a/1\n\ns1/../2\ns1/a/3\n", "list.txt")) == [3]


def test_ids_beside_dates_are_no_utterance_list(reading):
    assert reading("speaker\tborn\n1\t18/03/1987\n2\t19/03/1987\n").kind == "table of speakers"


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
