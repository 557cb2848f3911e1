import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.dating import Basis, text_statements
from curation.entries import Field, Statement
from curation.values.partial_date import from_iso


def in_title(title):
    return [(s.raw, s.value, s.basis) for s in text_statements(title, "")]


def in_description(description):
    return [(s.raw, s.value, s.basis) for s in text_statements("", description)]


def test_a_statement_keeps_its_field_words_value_precision_and_basis():
    assert text_statements("Interview (28.01.2013)", "Recorded February 2006 in Oslo") == [
        Statement(Field.TITLE_DATE, "28.01.2013", "2013-01-28", "day", "full date"),
        Statement(Field.DESCRIPTION_DATE, "Recorded February 2006", "2006-02", "month", "cued"),
    ]


@pytest.mark.parametrize(
    ("raw", "value"),
    [
        ("28.01.2013", "2013-01-28"),
        ("1/28/2013", "2013-01-28"),
        ("2013-01-02", "2013-01-02"),
        ("2013_01_28", "2013-01-28"),
        ("28. 1. 2013", "2013-01-28"),
        ("2013. 01. 28", "2013-01-28"),
        ("2013年1月28日", "2013-01-28"),
        ("10/28/18", "2018-10-28"),
        ("25.12.98", "1998-12-25"),
        ("05.05.2014", "2014-05-05"),
        ("Nov. 11, 1977", "1977-11-11"),
        ("MARCH 8TH 2017", "2017-03-08"),
        ("3rd of June, 2009", "2009-06-03"),
        ("12-Mar-2015", "2015-03-12"),
        ("2015 March 12", "2015-03-12"),
        ("21-23 October 2013", "2013-10"),
        ("October 21-23, 2013", "2013-10"),
        ("21.-23.10.2013", "2013-10"),
        ("12. März 2015", "2015-03-12"),
        ("12 mars 2015", "2015-03-12"),
        ("1er fevrier 2015", "2015-02-01"),
        ("12 de marzo de 2015", "2015-03-12"),
        ("12 de março de 2015", "2015-03-12"),
        ("12 maggio 2015", "2015-05-12"),
        ("12 maart 2015", "2015-03-12"),
        ("12 augusti 2015", "2015-08-12"),
        ("12. marts 2015", "2015-03-12"),
        ("12. desember 2015", "2015-12-12"),
        ("12. maaliskuuta 2015", "2015-03-12"),
        ("12 października 2015", "2015-10-12"),
        ("12. července 2015", "2015-07-12"),
        ("12 ARALIK 2015", "2015-12-12"),
        ("12 мая 2015", "2015-05-12"),
        ("12 Agustus 2015", "2015-08-12"),
    ],
)
def test_full_dates_are_read_as_uploaders_write_them(raw, value):
    assert in_title(f"Studio talk - {raw} (HD)") == [(raw, value, Basis.FULL_DATE)]


@pytest.mark.parametrize("raw", ["08/05/14", "08.05.2014", "5-8-2014"])
def test_an_ambiguous_day_and_month_leave_the_year(raw):
    assert in_title(f"Studio talk {raw}") == [(raw, "2014", Basis.FULL_DATE)]


@pytest.mark.parametrize(
    ("title", "raw"),
    [("Studio talk, March 2015", "March 2015"), ("Talk part 2 March 2015", "March 2015")],
)
def test_a_month_needs_no_day(title, raw):
    assert in_title(title) == [(raw, "2015-03", Basis.MONTH)]


@pytest.mark.parametrize("title", ["Jane May 2015", "Full set 2015", "Talk 31.02.2015"])
def test_surnames_common_words_and_impossible_days_leave_a_bare_year(title):
    assert in_title(title) == [("2015", "2015", Basis.BARE_YEAR)]


@pytest.mark.parametrize("raw", ["2.17.11", "17 02 2011", "2011 02 17", "20110217", "17022011"])
def test_numbers_that_may_be_no_date_are_only_possible(raw):
    assert in_title(f"Studio talk {raw}") == [(raw, "2011-02-17", Basis.POSSIBLE)]


def test_a_year_of_the_buddhist_era_is_not_old_footage():
    assert in_title("News 31-10-61")[0][2] == Basis.POSSIBLE


def test_a_spelled_year_tells_which_end_of_a_short_date_is_the_year():
    assert ("12-03-09", "2012-03-09", Basis.POSSIBLE) in in_title("Final 2012 (12-03-09)")


@pytest.mark.parametrize(
    ("text", "raw", "value"),
    [
        ("Recorded February 2006", "Recorded February 2006", "2006-02"),
        ("This talk was filmed in 1998 for students", "filmed in 1998", "1998"),
        ("Recorded live in Oslo, 1998", "Recorded live in Oslo, 1998", "1998"),
        ("This was taped in 1998", "taped in 1998", "1998"),
        ("An interview from 1985", "interview from 1985", "1985"),
        ("The interview was conducted in 2004", "conducted in 2004", "2004"),
        ("Aufgezeichnet am 14.03.2001", "Aufgezeichnet am 14.03.2001", "2001-03-14"),
        ("Das Gespräch wurde 2001 aufgezeichnet", "2001 aufgezeichnet", "2001"),
        ("Entretien enregistré en 2001", "enregistré en 2001", "2001"),
        ("Grabado en mayo de 2001", "Grabado en mayo de 2001", "2001-05"),
        ("Записано в 2001 году", "Записано в 2001", "2001"),
    ],
)
def test_a_cue_says_when_the_video_was_recorded(text, raw, value):
    assert in_description(text) == [(raw, value, Basis.CUED)]


def test_a_broadcast_is_told_from_a_recording():
    assert in_title("Recorded in 2012, aired in 2013") == [
        ("Recorded in 2012", "2012", Basis.CUED),
        ("aired in 2013", "2013", Basis.AIRED),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "She talks of the album, recorded in 1975",
        "The series first aired in 1975",
        "The first fair was held in 1975",
        "A president shot in 1975",
        "The band began recording in 1975",
        "Filmed on the set of Summer Camp 1975",
        "Nothing was recorded. In 1975 all changed",
        "1975 interview",
    ],
)
def test_a_cue_about_something_else_leaves_a_bare_year(text):
    assert in_description(text) == [("1975", "1975", Basis.BARE_YEAR)]


@pytest.mark.parametrize(
    ("title", "raw"),
    [
        ("Cast panel - SDCC 2015", "SDCC 2015"),
        ("How bees vote | TED2015", "TED2015"),
        ("Backstage at the 2015 Garden Film Awards", "2015 Garden Film Awards"),
    ],
)
def test_an_event_gives_its_year(title, raw):
    assert in_title(title) == [(raw, "2015", Basis.EVENT)]


@pytest.mark.parametrize(
    "title", ["Space 1999 convention panel", "Cannes 1999 winner", "Talking about Cannes 1999"]
)
def test_an_event_that_is_only_the_subject_leaves_a_bare_year(title):
    assert in_title(title) == [("1999", "1999", Basis.BARE_YEAR)]


@pytest.mark.parametrize(
    "text",
    [
        "© 2014 Example Records",
        "(C) & (P) 2014 Example Records",
        "Copyright 2009-2014",
        "Copyright Example Media 2014",
        "2014 © Example Media",
        "Jane Doe (b. 3 May 1970)",
        "Jane Doe (3 May 1970) is an actor",
        "Out on DVD 3 March 2015.",
        "We won 21-12-10",
        "She was born in Leeds on 3 May 1970.",
        "geboren am 14.07.1995",
        "A tribute (1947–2016)",
        "A tribute (12 March 1947 - 3 May 2016)",
        "In theaters November 2, 2018",
        "Release date: 8 November 2018",
        "Ab 18.11.2016 im Kino",
        "Host since March 2015",
        "World tour 2016 announced",
        'The cast of "1984"',
        "Episode 2013",
        "We won $2000",
        "2000 subscribers",
        "Firmware 10.12.13",
    ],
)
def test_other_dates_and_numbers_are_marked_as_no_recording_date(text):
    assert {s.basis for s in text_statements(text, text)} == {Basis.UNRELATED}


@pytest.mark.parametrize("title", ["Born to Wander interview, 14.07.2011", "Tour talk 14.07.2011"])
def test_a_cue_inside_a_name_does_not_hide_a_date(title):
    assert in_title(title) == [("14.07.2011", "2011-07-14", Basis.FULL_DATE)]


@pytest.mark.parametrize(
    "text",
    [
        "https://example.org/2013/01/28/talk",
        "see www.example.org/?year=2013",
        "example.org/talks-2013",
        "exa.mp/2013",
        "Talks2013.com",
        "write to fan2013@example.org",
        "120135 views",
        "call 555-2013",
        "pi is not 3.20134",
        "1080x1920",
        "music of the 2000s",
        "id a7X2013q",
        "NBA 2K16",
        "won 6-4 6-3 at 12:30:15",
        "10.0.12.13",
        "٢٠١٣",
        "",
    ],
)
def test_addresses_codes_and_longer_numbers_hold_no_year(text):
    assert text_statements(text, text) == []


def test_a_year_beside_an_address_is_read():
    assert in_description("Highlights 2013:https://example.org/2012\n2011") == [
        ("2013", "2013", Basis.BARE_YEAR),
        ("2011", "2011", Basis.BARE_YEAR),
    ]


@pytest.mark.parametrize(
    ("title", "years"), [("Season 2014/2015", ["2014", "2015"]), ("Season 2011-12", ["2011"])]
)
def test_a_season_is_bare_years(title, years):
    assert in_title(title) == [(year, year, Basis.BARE_YEAR) for year in years]


@pytest.mark.parametrize(
    ("description", "basis"),
    [
        ("A guest on the evening show, 14 May 1998.", Basis.FULL_DATE),
        ("14 May 1998 in the studio", Basis.FULL_DATE),
        ("Words. " * 60 + "\nDate: 14 May 1998", Basis.FULL_DATE),
        ("An interview on 14 May 1998 about bees", Basis.FULL_DATE),
        ("Survivors recall the flood of 14 May 1998.", Basis.PASSING),
        ("On 14 May 1998 the bridge fell.", Basis.PASSING),
        ("She won the title on 14 May 1998.", Basis.PASSING),
        ("Words. " * 60 + "A storm, 14 May 1998.", Basis.PASSING),
    ],
)
def test_a_dateline_is_told_from_a_date_in_passing(description, basis):
    assert in_description(description) == [("14 May 1998", "1998-05-14", basis)]


def test_a_year_is_stated_once_and_by_its_best_mention():
    assert in_title("© 2013, class of 2013, 2013") == [("2013", "2013", Basis.BARE_YEAR)]
    assert in_title("2013 final, 28.01.2013") == [("28.01.2013", "2013-01-28", Basis.FULL_DATE)]


def test_a_list_of_dates_keeps_only_its_years_and_its_cue():
    concerts = "".join(f"{day}.03.2016 Town hall\n" for day in range(13, 30))
    assert [row[1:] for row in in_description(concerts + "Filmed in 2015")] == [
        ("2016", Basis.BARE_YEAR),
        ("2015", Basis.CUED),
    ]


@pytest.mark.parametrize(
    "piece", ["1", "1.", "2013 ", "2013,", "a.2013", "a-", "recorded 1 May 2013 ", " ", "2013@"]
)
def test_hostile_text_takes_linear_time(piece):
    text = "2013 " + piece * (100_000 // len(piece)) + ",2013"
    started = time.process_time()
    statements = text_statements("", text)
    assert time.process_time() - started < 3
    assert 1 <= len(statements) <= 3


WORDS = "2013 1998 28 1 05 14 May mars recorded born © SDCC awards the in tour http://x é İ 年"
PIECES = [*WORDS.split(), *"   .-/,\n(_"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text())
def test_any_text_gives_distinct_short_statements_found_in_it(text):
    statements = text_statements(text, text)
    assert len(set(statements)) == len(statements)
    for statement in statements:
        assert statement.raw in text
        assert len(statement.raw) <= 120
        assert from_iso(statement.value).precision == statement.precision
