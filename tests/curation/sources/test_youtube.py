import pytest

from curation.entries import Field, Statement, Video
from curation.sources import TryAgain
from tests.curation.sources.reading import values
from tests.standins import Upload
from tests.standins.server import json_answer

ID = "aaaaaaaaaa1"


@pytest.fixture
def video(fetch):
    return lambda **facts: fetch("youtube", [ID], videos=[Upload(ID, **facts)])[0]


def test_a_video_has_its_text_and_dates(video):
    found = video(
        title="Talk\x00 2013",
        description="Recorded 28.01.2013",
        published="2014-01-01T00:00:00.000Z",
        recorded="2013-01-28T00:00:00Z",
        live=("2013-12-31T22:00:00Z", "2013-12-31T23:00:00Z"),
    )
    assert found == Video(
        ID,
        title="Talk 2013",
        description="Recorded 28.01.2013",
        statements=[
            Statement(Field.UPLOAD_DATE, "2014-01-01T00:00:00.000Z", "2014-01-01", "day"),
            Statement(Field.RECORDING_DATE, "2013-01-28T00:00:00Z", "2013-01-28", "day"),
            Statement(Field.RECORDING_DATE, "2013-12-31T22:00:00Z", "2013-12-31", "day", "live"),
        ],
    )


def test_fifty_ids_share_a_call_and_omitted_ones_are_unavailable(fetch, stand_ins):
    ids = [f"{number:011}" for number in range(101)]
    found = fetch("youtube", ids, videos=[Upload(video) for video in ids[1:]])
    assert [entry.video for entry in found] == ids
    assert [entry for entry in found if not entry.available] == [Video(ids[0], available=False)]
    assert len(stand_ins.requests["youtube"]) == 3


@pytest.mark.parametrize(
    ("duration", "expected"),
    [("PT1H1M50S", ["2020-05-01"]), ("P1DT2S", ["2020-05-01"]), ("PT1H", []), ("", [])],
)
def test_a_broadcast_longer_than_its_video_may_be_a_premiere(video, duration, expected):
    found = video(live=("2020-05-01T18:00:00Z", "2020-05-01T19:02:00Z"), duration=duration)
    assert values(found, Field.RECORDING_DATE) == expected


def test_the_epoch_is_no_recording_date(video):
    assert values(video(recorded="1970-01-01T00:00:00Z"), Field.RECORDING_DATE) == [""]


@pytest.mark.parametrize(
    "items",
    [
        {},
        None,
        [{"id": ID}],
        [{"id": ID, "snippet": {"publishedAt": "soon"}}],
        [{"id": "another", "snippet": {"publishedAt": "2014-01-01T00:00:00Z"}}],
    ],
)
def test_an_odd_reply_makes_no_video_unavailable(ask, items):
    with pytest.raises(TryAgain):
        ask("youtube", [ID], reply=json_answer({"items": items}))


def test_too_many_ids_are_the_callers_mistake(ask):
    with pytest.raises(ValueError, match="at most 50"):
        ask("youtube", [str(number) for number in range(51)])
