import json

import pytest

from curation.entries import Appearance, Person, Problem, Side, Utterance
from curation.importers import open_audio
from tests.curation.importers.entries import only, skipped_rows, values

WORDS = ["NA", "null", "None", "nan"]


@pytest.mark.parametrize("word", WORDS)
def test_an_id_is_text_in_every_kind_of_file(read, write, word):
    table = read(f"speaker,video,age\ns1,v1,30\n{word},{word},{word}\n")
    assert only(Appearance, table)[1] == Appearance(word, word)
    assert skipped_rows(table) == []
    assert read(json.dumps({word: [word]}), "videos.json") == [Appearance(word, word)]
    assert read(f"s1\n{word}\n", "test.txt")[1] == Side("default", word, "test")
    assert read(json.dumps([word]), "test.json") == [Side("default", word, "test")]
    write(f"{word} a.wav\n", "data/wav.scp")
    folder = write(f"{word} {word}\n", "data/utt2spk").parent
    assert [each.speaker for each in only(Utterance, open_audio(folder)[0].entries)] == [word]


def test_among_ids_of_a_known_form_the_words_are_missing(read):
    entries = read("speaker,video\nid00001,abcdefghijk\nid00002,NA\nnan,abcdefghijk\n")
    assert only(Appearance, entries) == [Appearance("id00001", "abcdefghijk")]
    assert skipped_rows(entries) == [4]


@pytest.mark.parametrize(
    ("rows", "names"),
    [
        ("1,Nan,Na\n2,Ann,NA\n3,Bo,Null", ["Nan Na", "", "Bo Null"]),
        ("1,Ann,VALE\n2,Li,NA\n3,NAN,WU", ["Ann VALE", "Li NA", "NAN WU"]),
    ],
)
def test_names_that_look_missing(read, rows, names):
    people = only(Person, read(f"speaker,first name,surname\n{rows}\n"))
    assert [person.name for person in people] == names


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ("US,", "NA"),
        (",40", "NA"),
        ("US,NA", None),
        ("France,", None),
        ("US,40", ""),
        (",NA", ""),
    ],
)
def test_na_is_namibia_only_where_the_table_shows_it(read, other, expected):
    entries = read(f"speaker,nationality,age\ns1,NA,30\ns2,{other}\n")
    assert values(entries[0]).get("nationality") == expected
    assert ["Namibia" in each.reason for each in only(Problem, entries)] == [True] * (
        expected == ""
    )


@pytest.mark.parametrize("word", WORDS)
def test_among_voxcelebs_ids_the_words_are_missing_in_lists_too(read, word):
    ids = ["id00001", word, "id00002"]
    for split in (read("\n".join(ids), "test.txt"), read(json.dumps(ids), "test.json")):
        assert [each.speaker for each in only(Side, split)] == ["id00001", "id00002"]
    videos = read(json.dumps({each: ["abcdefghijk", word] for each in ids}), "videos.json")
    assert only(Appearance, videos) == [Appearance(each, "abcdefghijk") for each in ids[::2]]
