from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.dating import Dating, date_video, date_video_as_paper
from curation.entries import DOUBTFUL_DAY, Field, Statement
from curation.values.partial_date import PartialDate
from tests.curation.dating.claims import claim, claims

UPLOAD = "2015-06-10"


def answer(title="", description="", upload=UPLOAD, stated=()):
    """The date, marked with ? where it is weak, or what there is instead."""
    dating = date_video(claims(title, description, upload, stated))
    if dating.date is None:
        return "disputed" if dating.disputed else "unknown"
    return f"{dating.date}{'?' * dating.title_only}"


def options(dating):
    return [str(option.date) for option in dating.options]


def test_an_upload_date_alone_is_only_a_bound():
    assert date_video(claims(upload=UPLOAD)) == Dating(upload=PartialDate(2015, 6, 10))


def test_the_earliest_upload_date_counts():
    uploads = [claim(Field.UPLOAD_DATE, value) for value in ("2016-01-05", "2015", UPLOAD)]
    assert date_video(uploads).upload == PartialDate(2015, 6, 10)


@pytest.mark.parametrize(
    "title", ["Funniest moments 2015", "Top 10 interviews (2015)", "Подборка 2015", "Best of 2015"]
)
def test_the_year_of_a_compilation_dates_none_of_its_clips(title):
    assert answer(title, title) == "unknown"
    assert date_video_as_paper(claims(title, title, UPLOAD)).date == PartialDate(2015)
    assert answer(f"{title}, recorded 28.01.2013") == "2013-01-28"


def test_an_unreadable_claim_is_ignored():
    assert date_video([Statement(Field.RECORDING_DATE, "soon", "")]) == Dating()


@pytest.mark.parametrize(
    ("title", "description", "expected"),
    [
        ("Talk 28.01.2015", "", "2015-01-28"),
        ("Talk, Nov. 11, 1977", "", "1977-11-11"),
        ("Talk 08/05/14", "", "2014"),
        ("Talk, March 1998", "", "1998-03"),
        ("Talk 2015", "Recorded February 2006", "2006-02"),
        ("Recorded in 1998, shown 14.03.2010", "", "1998"),
        ("Talk 14.03.2010", "Recorded in 1998", "2010-03-14"),
        ("Talk", "Filmed in 2012. First aired in 2013.", "2012"),
        ("Talk", "Originally aired 14 May 1998", "1998-05-14"),
        ("Talk", "On the evening show, 14 May 1998.", "1998-05-14"),
        ("Talk", "On 2 June 2015 we met the author.", "2015-06-02"),
        ("Talk 2015", "Our guest of 2015", "2015"),
        ("SDCC 2015", "Our guest of 2015", "2015"),
        ("Talk 2015", "", "2015?"),
        ("Talk 2015", "© 2015 Example", "2015?"),
        ("Talk 2015", "A storm, 14 May 1998.", "2015?"),
        ("How bees vote | TED2009", "", "2009?"),
        ("Sundance 2014: Our Film (2015)", "", "2014?"),
        ("Talk", "Backstage at SDCC 2015", "2015?"),
        ("Talk 6.2.15", "", "2015"),
        ("Talk 20150602", "", "2015-06-02"),
    ],
)
def test_the_best_evidence_in_the_text_dates_a_video(title, description, expected):
    assert answer(title, description) == expected


@pytest.mark.parametrize(
    ("title", "description"),
    [
        ("1917 interview", "The cast of 1917"),
        ("Blade Runner 2049", "Blade Runner 2049"),
        ("NBA 2K15", ""),
        ("Talk 1998", "In 1998"),
        ("Talk 14.03.2016", ""),
        ("A tribute (1947-2015)", ""),
        ("Talk", "Our guest of 2015"),
        ("Talk", "She shone at SDCC 2012"),
        ("Talk", "On 14 May 1998 the bridge fell."),
        ("Talk", "Concert on 14 November 2015."),
        ("Player 2.1.10", ""),
        ("Talk 15.06.02", ""),
        ("Best of 2015", "Recorded in 2005. Recorded in 2007."),
    ],
)
def test_other_years_date_nothing_and_open_no_conflict(title, description):
    assert answer(title, description) == "unknown"


def test_a_bare_year_is_a_suggestion_after_the_better_options():
    dating = date_video(claims("1998 and 14.03.2010 and 2049", "© 2011", UPLOAD))
    assert options(dating) == ["2010-03-14", "1998"]


@pytest.mark.parametrize(
    ("title", "description", "expected"),
    [
        ("Talk 28.01.2013", "", "2013-01-28"),
        ("Talk", "Recorded in 2006", "2006"),
        ("Talk 2013", "In 2013", "unknown"),
        ("SDCC 2013", "", "unknown"),
        ("Talk", "A storm, 14 May 1998.", "unknown"),
    ],
)
def test_only_strong_evidence_dates_a_video_without_an_upload_date(title, description, expected):
    assert answer(title, description, upload="") == expected


def test_finer_evidence_refines_a_stated_year_and_both_are_used():
    evidence = claims("Talk 28.01.2013", stated=["2013"])
    dating = date_video(evidence)
    assert (dating.date, dating.used) == (PartialDate(2013, 1, 28), tuple(evidence))


@pytest.mark.parametrize(
    ("title", "description", "stated", "expected"),
    [
        ("", "", ["2013-01-20", "2013-01-28"], "2013-01"),
        ("Talk 28.03.2013", "Recorded 28.03.2013", ["2013-01-20"], "2013"),
        ("Talks of 14.03.2013 and 15.03.2013", "", [], "2013-03"),
        ("", "", ["2015-06-20"], "2015-06"),
        ("Talk 11 June 2015", "", [], "2015-06"),
    ],
)
def test_disagreement_within_a_year_leaves_what_is_shared(title, description, stated, expected):
    assert answer(title, description, stated=stated) == expected


@pytest.mark.parametrize(
    ("title", "description"),
    [("Talk 1998", ""), ("SDCC 2012", ""), ("", "Recorded in 1998"), ("", "Filmed 28.03.2013")],
)
def test_weaker_evidence_loses_to_a_stated_date(title, description):
    assert answer(title, description, stated=["2013-01-20"]) == "2013-01-20"


@pytest.mark.parametrize(
    ("title", "stated", "expected"),
    [
        ("", ["2013", "2012-05-01"], ["2012-05-01", "2013"]),
        ("Talk 14.03.2010", ["2013"], ["2013", "2010-03-14"]),
        ("Recorded in 1998", ["2013"], ["2013", "1998"]),
        ("Talks of 14.03.2010 and 14.03.2012", [], ["2010-03-14", "2012-03-14"]),
        ("Talk 1998", ["2017"], ["2015", "2017", "1998"]),
        ("Talk 14.03.2010", ["2017"], ["2010-03-14", "2015", "2017"]),
    ],
)
def test_strong_evidence_for_different_years_is_disputed(title, stated, expected):
    dating = date_video(claims(title, "", UPLOAD, stated))
    assert (dating.disputed, dating.date, dating.used) == (True, None, ())
    assert options(dating) == expected


def test_a_live_broadcast_is_dated_by_its_start():
    dating = date_video([claim(Field.RECORDING_DATE, "2015-06-09", "live")])
    assert (str(dating.date), dating.reason) == ("2015-06-09", "the start of a live broadcast")


def test_a_doubtful_first_of_january_counts_as_its_year():
    stated = Statement(Field.RECORDING_DATE, "2013-01-01", "2013-01-01", DOUBTFUL_DAY)
    assert date_video([stated, *claims("Talk 28.03.2013")]).date == PartialDate(2013, 3, 28)


@dataclass(frozen=True)
class Stored:
    source: str
    field: str = "recording_date"
    raw: str = "2013"
    value: str = "2013"
    precision: str = "year"
    basis: str = ""


def test_sources_that_say_the_same_are_all_used_in_one_order():
    first, second = Stored("a"), Stored("b")
    assert date_video([second, first, second]).used == (first, second)


DATES = ["2012", "2013", "2013-01", "2013-01-28", "2013-01-29", "2013-12-31", "2014-01-01"]
TEXTS = ["2013", "© 2013", "28.01.2013", "14.03.2012", "Recorded 2012", "SDCC 2013", "May 2013"]
POOL = [
    *(claim(field, date) for field in (Field.UPLOAD_DATE, Field.RECORDING_DATE) for date in DATES),
    *(statement for text in TEXTS for statement in claims(text, text)),
]
EVIDENCE = st.lists(st.sampled_from(POOL), max_size=6)


@pytest.mark.parametrize("policy", [date_video, date_video_as_paper])
@given(evidence=EVIDENCE, data=st.data())
def test_order_and_repeats_make_no_difference(policy, evidence, data):
    assert policy(data.draw(st.permutations(evidence * 2))) == policy(evidence)


@given(EVIDENCE)
def test_a_date_is_the_first_option_has_evidence_and_is_not_after_the_upload(evidence):
    dating = date_video(evidence)
    assert len(set(options(dating))) == len(dating.options)
    assert not dating.disputed or (dating.date is None and len(dating.options) > 1)
    if dating.date:
        assert dating.options[0].date == dating.date
        assert dating.used
        assert set(dating.used) <= set(evidence)
        assert dating.upload is None or dating.date.first <= dating.upload.last
