import pytest

from curation.entries import Appearance, Person, Problem, Side, Video
from curation.errors import UserError
from curation.importers import Column, Unreadable
from tests.curation.importers.entries import only, skipped_rows, values


def test_a_table_of_people_needs_no_corpus(reading):
    table = reading(
        "Full Name,DOB,Sex,Citizenship,Aliases,QID,Occupation,Image,country\n"
        "Zoë_Marsh_(poet),1987-03-18,F,UK,Zo|Z. Marsh,Q900001,poet,https://example.org/z.jpg,Peru\n"
    )
    (person,) = table.entries
    assert (table.kind, table.names_speakers, table.source) == ("table of people", False, None)
    assert (person.key, person.name, person.speaker) == ("Q900001", "Zoë Marsh (poet)", "")
    assert values(person) == {"birth_date": "1987-03-18", "gender": "female", "nationality": "GB"}
    assert (person.aliases, person.ids) == (("Zo", "Z. Marsh"), ("wikidata:Q900001",))
    assert (person.description, person.picture) == ("poet", "https://example.org/z.jpg")


def test_namesakes_get_keys_that_do_not_depend_on_row_order(read):
    rows = ["Ann Vale,1950\n", "Ann Vale,1980\n"]
    keys = [person.key for person in read("name,born\n" + "".join(rows))]
    assert len(set(keys)) == 2
    assert [person.key for person in read("name,born\n" + "".join(rows[::-1]))] == keys[::-1]


@pytest.mark.parametrize(
    ("table", "name"),
    [
        ("first name,last name,sex\nAnn,Vale,f", "Ann Vale"),
        ("name,surname,sex\nAnn,Vale,f", "Ann Vale"),
        ("name,surname,sex\nAnn Vale,Vale,f", "Ann Vale"),
        ('name,sex\n"Vale, Ann",f', "Vale, Ann"),
        ("dbpedia_uri,sex\nhttp://dbpedia.org/resource/Zo%C3%AB_Marsh,f", "Zoë Marsh"),
        ("wikipedia_title,sex\nAnn_\\u0022Red\\u0022_Vale,f", 'Ann "Red" Vale'),
        ("qid,personLabel,sex\nQ900001,Q900001,f", ""),
    ],
)
def test_a_name_comes_from_whichever_columns_hold_it(read, table, name):
    assert [person.name for person in read(table)] == [name]


def test_a_year_beside_a_date_counts_only_if_it_says_something_else(read):
    people = read("name,birth_date,birth_year\nA,1987-03-18,1987\nB,,1990\nC,1987-03-18,1988\n")
    dates = [[statement.value for statement in person.statements] for person in people]
    assert dates == [["1987-03-18"], ["1990"], ["1987-03-18", "1988"]]


def test_a_bad_cell_is_kept_raw_and_reported(read):
    first, problem, second = read("name,birth year,sex\nAnn Vale,530s,f\nBo Reed,NaN,m\n")
    assert first.statements[0][1:3] == ("530s", "")
    assert (*problem[:3], problem.skipped) == (2, "birth year", "530s", False)
    assert values(second) == {"gender": "male"}


def test_links_are_http_or_nothing(read):
    person, problem = read("name,sex,url\nAnn Vale,f,javascript:alert(1)\n")
    assert (person.url, problem.column) == ("", "url")


def test_a_table_of_speakers_keeps_ids_as_text(reading):
    table = reading("speaker_id,gender,age,split\n0001,m,6.5,Validation\n")
    person, side = table.entries
    assert (table.names_speakers, table.corpus) == (True, None)
    assert (person.key, person.speaker) == ("0001", "0001")
    assert values(person) == {"gender": "male", "age": "6.5"}
    assert side == Side("default", "0001", "dev")


@pytest.mark.parametrize("age", ["-1", "200", "inf", "twenties"])
def test_an_impossible_age_is_unreadable(read, age):
    person, problem = read(f"speaker,age\ns1,{age}\n")
    assert (values(person), problem.raw) == ({"age": ""}, age)


def test_beside_a_video_the_age_and_description_are_not_the_speakers(read):
    entries = read("speaker,video,age,sex,description\ns1,talk,31,f,A talk\n")
    person, appearance, video = entries
    assert (values(person), person.description) == ({"gender": "female"}, "")
    assert (*appearance[:2], appearance.age.value) == ("s1", "talk", "31")
    assert video == Video("talk", "s1", description="A talk")


def test_a_table_of_videos_reads_youtube_urls(reading):
    table = reading(
        "url,title,publishedAt,recording year\n"
        "https://www.youtube.com/watch?t=1&v=-bcdefghijk,A talk,2013-01-30T12:22:48.000Z,2012\n"
    )
    (video,) = table.entries
    assert (table.names_speakers, video.video, video.title) == (False, "-bcdefghijk", "A talk")
    assert values(video) == {"upload_date": "2013-01-30", "recording_date": "2012"}


@pytest.mark.parametrize(
    ("table", "field"),
    [
        ("id,gender\n7,f", "speaker_id"),
        ("id,video,age\n7,talk,31", "speaker_id"),
        ("id,name,gender\nid99001,Ann Vale,f", "speaker_id"),
        ("id,name,gender\n7,Ann Vale,f", "record_id"),
        ("id,name,gender\nQ900001,Ann Vale,f", "wikidata_id"),
        ("id,title,upload date\nabcdefghijk,A talk,2013", "video_id"),
    ],
)
def test_a_bare_id_is_read_by_what_stands_beside_it(reading, table, field):
    assert reading(table).columns[0].field == field


def test_a_known_column_that_goes_unread_is_reported(read):
    (problem,) = only(Problem, read("id,name,gender,age\n7,Ann Vale,f,31\n"))
    assert problem.column == "age"
    assert "--map speaker_id=COLUMN" in problem.reason


def test_voxceleb_ids_choose_the_corpus_but_not_the_source(reading):
    table = reading("speaker_id,age\nid99001,31\n")
    assert (table.corpus.name, table.source) == ("voxceleb", None)


@pytest.mark.parametrize(
    "speaker", ["", "a/b", "a\\b", "..", "a\x07b", "a\0b", "x" * 201, "=1+1", "+a", "@a", "-a(1)"]
)
def test_an_unsafe_id_skips_its_row_only(read, speaker):
    entries = read(f"speaker,gender\n{speaker},f\ns2,m\n")
    assert skipped_rows(entries) == [2]
    assert [person.speaker for person in only(Person, entries)] == ["s2"]


def test_an_id_that_a_spreadsheet_overwrote_is_named_as_such(read):
    problem, appearance = read("speaker,video\ns1,#NAME?\ns1,-bc_efghijk\n")
    assert "spreadsheet" in problem.reason
    assert appearance == Appearance("s1", "-bc_efghijk")


def test_an_unknown_table_offers_its_columns_for_mapping(reading):
    with pytest.raises(Unreadable, match="--map") as refusal:
        reading("who,sex\nAnn Vale,f\n")
    assert refusal.value.columns == [
        Column("who", "", ["Ann Vale"]),
        Column("sex", "gender", ["f"]),
    ]


def test_a_mapping_overrides_and_switches_off_columns(read):
    mapping = {"name": "WHO", "birth_year": "death", "gender": ""}
    (person,) = read("who,name,death,sex\nAnn Vale,x,1950,f\n", mapping=mapping)
    assert (person.name, values(person)) == ("Ann Vale", {"birth_date": "1950"})


@pytest.mark.parametrize(
    ("mapping", "choices"), [({"height": "sex"}, "birth_date"), ({"name": "nom"}, "who, sex")]
)
def test_a_wrong_mapping_lists_the_choices(reading, mapping, choices):
    with pytest.raises(UserError, match=choices):
        reading("who,sex\nAnn Vale,f\n", mapping=mapping)


def test_the_last_row_of_a_column_can_settle_day_and_month(read):
    people = read("name,born\n" + "Ann Vale,01/02/1987\n" * 300 + "Bo Reed,12/25/1990\n")
    assert values(people[0]) == {"birth_date": "1987-01-02"}


@pytest.mark.parametrize("more", ["", "B,25/12/1990\nC,12/25/1990\n"])
def test_unsettled_day_and_month_stop_the_file_until_told(reading, read, more):
    table = "name,born\nAnn Vale,01/02/1987\n" + more
    with pytest.raises(UserError, match=r"table\.csv, row 2: '01/02/1987'.*--dates dmy"):
        reading(table)
    assert values(read(table, dates="dmy")[0]) == {"birth_date": "1987-02-01"}


def test_an_unsettled_date_deep_in_the_file_stops_it_too(read):
    with pytest.raises(UserError, match="row 302"):
        read("name,born\n" + "Bo Reed,1990\n" * 300 + "Ann Vale,01/02/1987\n")


@pytest.mark.parametrize(("header", "field"), [("Age (years)", "age"), ("Age (months)", "")])
def test_a_unit_in_a_header_is_heeded(reading, header, field):
    assert reading(f"speaker,{header}\ns1,30\n").columns[1].field == field
