from collections import Counter

import pytest

from curation.entries import Appearance, Person, Problem, Utterance, Video
from curation.importers import find_inputs, open_audio, open_file
from tests.curation.importers.entries import only, skipped_rows
from tests.real_data import DATA, needs_real_data

pytestmark = needs_real_data


def test_voxcelebs_files_give_its_published_totals():
    files = find_inputs([DATA / "voxceleb"]).files
    entries = [entry for path in files for entry in open_file(path).entries]
    appearances = {entry[:2] for entry in only(Appearance, entries)}
    assert len({person.speaker for person in only(Person, entries)}) == 7_365
    assert len({video for _, video in appearances}) == 170_678
    assert len(appearances) == 172_976
    assert [each.reason for each in only(Problem, entries) if each.skipped] == [
        "a list of names holds no claims"
    ]


@pytest.mark.parametrize(
    ("name", "source", "rows"),
    [
        ("pantheon.tsv", "pantheon", 11_341),
        ("dbpedia_births.csv", "dbpedia-births", 7_865),
        ("yago3_people.csv", "yago3", 67_139),
        ("wikidata_deceased.csv", "wikidata-deceased", 66_168),
        ("freebase_people.csv", "freebase", 4_428),
    ],
)
def test_each_table_of_people_is_recognised_and_loses_no_row(name, source, rows):
    reading = open_file(DATA / "people" / name)
    entries = list(reading.entries)
    assert (reading.source.name, len(only(Person, entries))) == (source, rows)
    assert not skipped_rows(entries)


@pytest.mark.parametrize(("name", "clips"), [("accent-archive", 879), ("speechocean762", 2_500)])
def test_a_speech_corpus_has_audio_for_exactly_its_speakers(name, clips):
    found = find_inputs([DATA / "speech" / name])
    speakers = only(Person, open_file(*found.files).entries)
    utterances = only(Utterance, open_audio(*found.audio_roots)[0].entries)
    assert len(utterances) == clips
    assert {each.speaker for each in utterances} == {each.speaker for each in speakers}


def test_trending_videos_are_read_without_a_problem():
    entries = open_file(DATA / "youtube" / "trending.csv").entries
    assert Counter(map(type, entries)) == {Video: 544}
