"""One table, as different programs and people save it."""

import gzip
import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.entries import Person, Problem
from curation.errors import UserError
from curation.importers import open_file
from tests.curation.importers.entries import only, skipped_rows, values, workbook
from tests.curation.values.seeded import seeded

CLEAN = "speaker_id,name,age,birth_date\n7,Zoë Marsh,31.5,1987-03-18\n8,Bo Reed,20,\n"
RECORDS = [
    {"speaker_id": 7, "name": "Zoë Marsh", "age": 31.5, "birth_date": "1987-03-18"},
    {"speaker_id": 8, "name": "Bo Reed", "age": 20.0, "birth_date": float("nan")},
]
HEADER = list(RECORDS[0])
CELLS = [[7, "Zoë Marsh", 31.5, date(1987, 3, 18)], [8.0, "Bo Reed", 20, None]]
SAVED = {
    "tabs": CLEAN.replace(",", "\t"),
    "decimal commas": "sep=;\n" + CLEAN.replace(",", ";").replace(".", ","),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "separate accents": CLEAN.replace("ë", "e\u0308"),
    "gzip": gzip.compress(CLEAN.encode()),
    "spaces": CLEAN.replace(",", " , ").replace("speaker_id", "Speaker ID"),
    "title": '"Our speakers, 2024\nName,export\n,,,\n' + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "ragged": CLEAN.replace("20,", "20").replace("-18", "-18,,"),
    "joined files": CLEAN.replace("\n8", "\nspeaker_id,name,age,birth_date\n8"),
    "padded with nul": CLEAN.replace("Reed", "Reed\0\0"),
    "json": json.dumps(RECORDS, indent=1),
    "wrapped json": json.dumps({"count": 2, "speakers": RECORDS}),
    "json lines": "\n".join(map(json.dumps, RECORDS)),
    "xlsx": workbook(Speakers=[["Our speakers"], [], HEADER, *CELLS]),
    "two sheets": workbook(A=[HEADER, CELLS[0]], Empty=[], B=[HEADER[::-1], CELLS[1][::-1]]),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_saved_form_gives_the_same_speakers(reading, form):
    table = reading(SAVED[form], "speakers.txt")
    assert [(each.speaker, each.name, values(each)) for each in table.entries] == [
        ("7", "Zoë Marsh", {"age": "31.5", "birth_date": "1987-03-18"}),
        ("8", "Bo Reed", {"age": "20"}),
    ]
    assert table.progress() == 1


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_deep_in_a_large_file_is_read_right(read, encoding):
    filler = f"Bo Reed,{'x' * 1000}\n" * 2200
    people = read(f"name,description\n{filler}Zoë Marsh,\n{filler}".encode(encoding))
    assert people[2200].name == "Zoë Marsh"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("shift", range(4))
def test_a_character_across_a_block_boundary_is_read_right(read, encoding, shift):
    table = f"name,description\n{'x' * (shift + 1)},\n" + f"Ann Vale,{'😀' * 10_000}\n" * 30
    assert read(table.encode(encoding))[-1].description == "😀" * 10_000


def test_an_unclosed_quote_costs_only_its_own_row(read):
    entries = read('speaker,name\ns1,"Ann Vale\ns2,Bo Reed\ns3,"Cy\nOrr"\ns4,"Di\ns5,Ed Fox\n')
    assert [person.speaker for person in only(Person, entries)] == ["s2", "s3", "s5"]
    assert skipped_rows(entries) == [2, 6]


def test_two_stray_quotes_that_pair_up_are_reported(read):
    entries = read('video\ttitle\nv1\t"Live\nv2\tOn a 12"\n')
    assert [problem.row for problem in only(Problem, entries)] == [2]


def test_quotes_inside_an_unquoted_title_are_kept(read):
    assert read('video\ttitle\nv1\t"Live" at "Home"\n')[0].title == '"Live" at "Home"'


def test_shifted_rows_notes_and_totals_are_skipped_and_reported(read):
    entries = read("speaker,name,age\ns1,Vale, Ann,31\ns2,Bo,20\nTotal,,51\nSource: our lab\n")
    assert skipped_rows(entries) == [2, 4, 5]
    assert [person.speaker for person in only(Person, entries)] == ["s2"]


def test_json_lines_may_hold_a_late_key_and_a_broken_line(read):
    lines = ['{"speaker": "s1"}'] * 80 + ['{"speaker": ', '{"speaker": "s2", "age": 4}']
    *_, problem, last = read("\n".join(lines), "speakers.jsonl")
    assert (problem.row, problem.skipped, values(last)) == (81, True, {"age": "4"})


def test_json_objects_may_be_keyed_by_speaker(read):
    (person,) = read('{"01": {"gender": "male", "age": "30"}}', "meta.json")
    assert (person.speaker, values(person)) == ("01", {"gender": "male", "age": "30"})


def test_a_workbook_reports_unread_sheets_and_rows_as_it_numbers_them(read):
    rows = [[], [None, "video", "title"], [None, "#NAME?", "A talk"]]
    sheet, row = read(workbook(Notes=[["Read me first"]], Videos=rows), "videos.xlsx")
    assert sheet.raw == "Notes"
    assert (row.row, row.raw) == (3, "#NAME?")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b" \n,,\n", "is empty"),
        (b"[]", "is empty"),
        (b'[{"name": ', "not valid JSON"),
        (b"\x00\x01\x02\x00" * 50, "not text"),
        (b"name\n\x81\x8d", "not text"),
        (gzip.compress(CLEAN.encode())[:-9], "cannot be read"),
        (b"PK\x03\x04broken", "damaged workbook"),
        (b"\xd0\xcf\x11\xe0", "Save it as plain xlsx"),
        (CLEAN.encode() + (b"9," + b"x" * 200 + b"\n") * 6000 + b"9,Zo\xeb\n", "mixes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_refused_with_its_name_and_the_cause(read, content, cause):
    with pytest.raises(UserError, match=rf"table\.csv .*{cause}"):
        read(content)


PIECES = [*',;\t"\n\r\0/|{}[]é', "%00", "%2500", "\\u0000", "\\ud800", "s1", "1987", "01/02/1987"]


@seeded
@given(
    st.sampled_from(["", "speaker,name,born\n", "wikipedia,aliases,sex\n", "video;title\n"]),
    st.lists(st.sampled_from(PIECES), max_size=30),
)
def test_any_text_gives_storable_entries_or_a_message(tmp_path_factory, header, pieces):
    path = tmp_path_factory.getbasetemp() / "fuzzed.csv"
    path.write_bytes((header + "".join(pieces)).encode())
    try:
        outcome = repr(list(open_file(path).entries))
    except UserError as refusal:
        outcome = repr(str(refusal))
    outcome = outcome.replace("\\\\", "")
    assert "\\x00" not in outcome
    assert "\\ud800" not in outcome
