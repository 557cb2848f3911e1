"""Replies that the live services once gave, played back through the clients."""

import json

import pytest

from curation.entries import Field, Video
from curation.sources import OutOfQuota, Refused, TryAgain, sparql
from curation.sources.probes import PROBE_PERSON
from tests.curation.sources.reading import values
from tests.real_data import DATA, needs_real_data
from tests.standins import Answer
from tests.standins.server import json_answer

pytestmark = needs_real_data


def real(name, status=200):
    return Answer(status, (DATA / "responses" / f"{name}.json").read_bytes())


def test_a_google_person_has_ids_and_a_picture(ask):
    (person,) = ask("google", reply=real("google_kg/taylor_swift_a")).entries
    assert person.ids == ("google:/m/0dl567", "wikipedia:Taylor Swift")
    assert person.picture.startswith("http://t1.gstatic.com/")
    assert person.description.startswith("Singer-songwriter. Taylor Alison Swift is")


def test_a_google_person_may_have_no_article(ask):
    (person,) = ask("google", reply=real("google_kg/person_without_article")).entries
    assert (person.ids, person.description) == (("google:/m/0b6_g82",), "Author")


def test_a_band_is_no_google_person(ask):
    found = ask("google", reply=real("google_kg/led_zeppelin_2025")).entries
    assert "/m/04k05" not in [person.key for person in found]


def test_youtube_videos_have_upload_dates(ask):
    reply = real("youtube/videos_snippet_two")
    ids = [item["id"] for item in json.loads(reply.body)["items"]]
    found = {video.video: video for video in ask("youtube", ids, reply=reply).entries}
    assert all(video.available and video.title for video in found.values())
    assert values(found["D-lhorsDlUQ"], Field.UPLOAD_DATE) == ["2019-03-21"]


def test_an_unknown_youtube_id_is_unavailable(ask):
    reply = ask("youtube", ["gone"], reply=real("youtube/videos_unknown_id"))
    assert reply.entries == [Video("gone", available=False)]


@pytest.mark.parametrize(
    ("service", "step", "name", "status", "error"),
    [
        ("youtube", "videos", "youtube/error_quotaExceeded", 403, OutOfQuota),
        ("youtube", "videos", "youtube/error_keyInvalid_old", 400, Refused),
        ("youtube", "videos", "youtube/videos_contentDetails", 200, TryAgain),
        ("wikidata", "search", "wikidata/error_maxlag", 200, TryAgain),
        ("wikidata", "names", "wikidata/sparql_politicians_2018", 200, TryAgain),
    ],
)
def test_errors_and_answers_to_other_questions_raise(ask, service, step, name, status, error):
    with pytest.raises(error):
        ask(service, step=step, reply=real(name, status))


def test_every_wikidata_hit_is_followed_up(ask):
    reply = ask("wikidata", ["abc"], "search", real("wikidata/wbsearchentities_abc"))
    assert len(reply.follow_ups) == 7
    assert ("items", '["Q169889", "abc", 1, "ABC"]') in reply.follow_ups


def test_a_wikidata_result_is_complete(stand_ins):
    stand_ins.fail("wikidata", real("wikidata/sparql_one_item"))
    (row,) = sparql.select(stand_ins.access("wikidata"), "SELECT * {}")
    assert row["item"]["value"].endswith("/Q5981474")


def test_the_probe_agrees_with_its_item():
    (item,) = json.loads(real("wikidata/wbgetentities_Q42").body)["entities"].values()
    born, google = (
        item["claims"][p][0]["mainsnak"]["datavalue"]["value"] for p in ("P569", "P646")
    )
    assert (item["labels"]["en"]["value"], item["id"], google) == PROBE_PERSON[:3]
    assert PROBE_PERSON.born in born["time"]


@pytest.mark.parametrize(
    ("name", "count", "first"),
    [
        ("sparql_date_2025-09", 1, "1921-02-01"),
        ("sparql_date_2025-10", 1, "1921-02-01"),
        ("birthdates_john_adams", 2, "1735-10-19"),
        ("birthdates_charmed_cast", 10, "1968-07-27"),
    ],
)
def test_dbpedia_dates_are_read_once_each(ask, name, count, first):
    subject = {"type": "uri", "value": "http://dbpedia.org/resource/Ada_Vale"}
    detail = {"type": "uri", "value": "http://dbpedia.org/ontology/birthDate"}
    rows = [{"subject": subject, "fact": {"value": "person"}, "value": subject}] + [
        {"subject": subject, "fact": {"value": "property"}, "value": row["date"], "detail": detail}
        for row in json.loads(real(f"dbpedia/{name}").body)["results"]["bindings"]
    ]
    reply = ask("dbpedia", step="people", reply=json_answer({"results": {"bindings": rows}}))
    dates = values(reply.entries[0], Field.BIRTH_DATE)
    assert (len(dates), dates[0]) == (count, first)
