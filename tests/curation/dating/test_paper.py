import pytest

from curation.dating import date_video_as_paper
from curation.values.partial_date import PartialDate
from tests.curation.dating.claims import claims


@pytest.mark.parametrize("description", ["At the 2013 final", "© 2013 Example", "14 May 2013"])
def test_the_upload_year_in_both_texts_is_the_recording_year(description):
    evidence = claims("Talk 28.01.2013", description, "2013-06-01")
    dating = date_video_as_paper(evidence)
    assert (dating.date, dating.title_only) == (PartialDate(2013), False)
    assert set(dating.used) == set(evidence)


@pytest.mark.parametrize("description", ["", "https://example.org/2013/", "120135", "28/01/13"])
def test_the_title_alone_is_marked(description):
    dating = date_video_as_paper(claims("Talk 2013", description, "2013-06-01"))
    assert (dating.date, dating.title_only) == (PartialDate(2013), True)


@pytest.mark.parametrize(
    "evidence",
    [
        claims("Talk", "In 2013", "2013-06-01"),
        claims("Talk 20130128", "In 2013", "2013-06-01"),
        claims("Recorded 1998", "Recorded 1998", "2013-06-01"),
        claims("Talk 2013", "In 2013"),
        claims(upload="2013-06-01", stated=["2013-01-28"]),
    ],
)
def test_nothing_else_dates_a_video(evidence):
    assert date_video_as_paper(evidence).date is None


def test_disagreeing_evidence_is_no_dispute():
    dating = date_video_as_paper(claims("Talk 2013", "In 2013", "2013-06-01", ["2001", "2019"]))
    assert (dating.date, dating.disputed) == (PartialDate(2013), False)
