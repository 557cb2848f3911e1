import csv
import io
import json

import pytest

from curation.entries import Appearance, Person, Problem, Side, Video
from curation.importers.enrichment import DBPEDIA_2021, GOOGLE_2021, WIKIDATA_2021, YOUTUBE_2021
from tests.curation.importers.entries import only, values

ROW = {
    "Name": "Ann Vale",
    "gender_wiki": "female",
    "birth_date_wiki": "1987-03-08",
    "nationality_wiki": "The-United-Kingdom-1",
    "gender_dbpedia": "nan",
    "birth_date_dbpedia": "1986-3-8",
    "gender_gkg": "female",
    "birth_date_gkg": "",
    "video_id": "abcdefghijk",
    "title": "A talk, 2013",
    "publishing_date": "2013-01-30T12:22:48Z",
    "description": json.dumps('Zoë says "hi"\n'),
    "VoxCeleb_ID": "id99001",
    "gender": "male",
    "birth_year": "1900.0",
    "speaker_age": "26.0",
}
AGE_SPLIT = "speaker_age,birth_year,Name,VoxCeleb_ID,video_id\n26.0,1987.0,Ann_Vale,id99001,v1\n"


def main_table(*changes):
    text = io.StringIO()
    csv.writer(text).writerows([ROW, *((ROW | change).values() for change in changes)])
    return text.getvalue()


def test_voxceleb1_names_its_speakers_in_the_face_column(reading):
    meta = reading(
        "VoxCeleb1 ID\tVGGFace1 ID\tGender\tNationality\tSet\nid19001\tAnn_Vale\tf\tUK\tdev\n"
    )
    (person,) = meta.entries
    assert (meta.source.kind, meta.corpus.years) == ("corpus", (2005, 2018))
    assert (person.key, person.name, person.subset) == ("Ann_Vale", "Ann Vale", "VoxCeleb1 dev")
    assert values(person) == {"gender": "female", "nationality": "GB"}


def test_voxceleb2s_face_id_is_no_name(read):
    (person,) = read("\ufeffVoxCeleb2 ID ,VGGFace2 ID ,Gender ,Set \r\nid99001 ,n099001 ,m ,test ")
    assert (person.speaker, person.name, person.subset) == ("id99001", "", "VoxCeleb2 test")


def test_the_2021_table_gives_each_source_its_own_claims_once(read):
    entries = read(main_table({}, {"video_id": "bbcdefghijk"}))
    assert [(person.source, values(person)) for person in only(Person, entries)] == [
        (WIKIDATA_2021, {"gender": "female", "birth_date": "1987-03-08", "nationality": "GB"}),
        (DBPEDIA_2021, {"birth_date": "1986-03-08"}),
        (GOOGLE_2021, {"gender": "female"}),
    ]
    assert only(Appearance, entries)[1] == Appearance("id99001", "bbcdefghijk")
    video = only(Video, entries)[0]
    assert (video.source, video.title) == (YOUTUBE_2021, "A talk, 2013")
    assert (video.description, values(video)) == ('Zoë says "hi"', {"upload_date": "2013-01-30"})


@pytest.mark.parametrize(
    ("cell", "text"),
    [('"Zo\\u00eb \\u00d...', "Zoë"), ('"Hi \\ud83d', "Hi \ufffd"), ('"a\\u0000b"', "a\ufffdb")],
)
def test_a_cut_description_is_read_as_far_as_it_goes(read, cell, text):
    assert only(Video, read(main_table({"description": cell})))[0].description == text


def test_2021_rows_may_lack_a_video_or_an_id(read):
    entries = read(main_table({"video_id": "nan"}, {"VoxCeleb_ID": "", "Name": "Bo Reed"}))
    people = {(person.key, person.speaker) for person in only(Person, entries)}
    assert people == {("id99001", "id99001"), ("Bo Reed", "")}
    assert [video.speaker for video in only(Video, entries)] == [""]
    assert not only(Appearance | Problem, entries)


def test_2021_labels_state_a_recording_year_and_no_age_or_upload(reading):
    labels = reading(
        "Name,Gender,Nationality,VoxCeleb_ID,Video_ID,Video_Title,Age,birth_year,"
        "upload_year_implied\nAnn Vale,female,Peru,id99001,v1,A talk,26.0,1987.0,2013.0\n"
    )
    person, appearance, video = labels.entries
    assert labels.source.origins == ("wikidata", "dbpedia", "youtube")
    assert values(person) == {"birth_date": "1987", "gender": "female", "nationality": "PE"}
    assert appearance == Appearance("id99001", "v1")
    assert (video.title, values(video)) == ("A talk", {"recording_date": "2013"})


def test_the_age_split_takes_its_side_from_the_files_name(read):
    assert only(Side, read(AGE_SPLIT, "age-test.txt")) == [Side("age", "id99001", "test")]


def test_a_renamed_age_split_keeps_its_claims_and_says_what_is_lost(read):
    problem, *entries = read(AGE_SPLIT, "ages.csv")
    assert "no split" in problem.reason
    assert list(map(type, entries)) == [Person, Appearance, Video]
