import logging
import traceback
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from curation.entries import Person
from curation.sources import SERVICES, Refused, ServiceError
from curation.sources.google_api import next_quota_reset
from tests.standins import KEY, LASTING, Answer, Human
from tests.standins.server import json_answer


def test_results_are_ranked_records_without_claims(fetch):
    people = [
        Human("Ada Vale", "female", "1765", google="/g/11b", title="", sitelinks=2),
        Human("Ada Vale", google="/m/0band", human=False, title="", sitelinks=50),
        Human(
            "Ada Vale",
            google="/m/0a",
            occupations=("actor",),
            description="Ada Vale is an Italian actor.",
            picture="Ada.jpg",
            sitelinks=9,
        ),
    ]
    first, second = fetch("google", ["Ada Vale"], people)
    assert first == Person(
        key="/m/0a",
        name="Ada Vale",
        ids=("google:/m/0a", "wikipedia:Ada Vale"),
        description="Actor. Ada Vale is an Italian actor.",
        url="https://www.google.com/search?kgmid=/m/0a",
        picture="https://pictures.invalid/m/0a",
        searched="Ada Vale",
        rank=1,
    )
    assert (second.ids, second.rank, second.statements) == (("google:/g/11b",), 2, [])


def test_a_result_is_made_safe_to_store_and_show(ask):
    result = {
        "@id": "kg:/m/0a",
        "@type": ["Person"],
        "name": "Ada\x00 Vale\ud83d",
        "image": {"contentUrl": "javascript:alert(1)"},
        "detailedDescription": {"url": "javascript:alert(1)"},
    }
    (person,) = ask("google", reply=json_answer({"itemListElement": [{"result": result}]})).entries
    assert (person.name, person.picture, person.ids) == ("Ada Vale", "", ("google:/m/0a",))


def test_a_name_too_long_for_a_url_is_still_asked(fetch):
    name = "Ä" * 400
    assert [person.name for person in fetch("google", [name], [Human(name)])] == [name]


@pytest.mark.parametrize("service", ["google", "youtube"])
def test_the_key_travels_in_a_header(ask, stand_ins, service):
    ask(service)
    (request,) = stand_ins.requests[service]
    assert request.headers["X-Goog-Api-Key"] == KEY
    assert KEY not in str(request.parameters) + repr(stand_ins.access(service))


@pytest.mark.parametrize("fault", [*LASTING["google"], "drop", "html", "backend_error"])
def test_no_error_or_log_holds_the_key(ask, caplog, fault):
    caplog.set_level(logging.DEBUG)
    with pytest.raises(ServiceError) as raised:
        ask("google", reply=fault)
    assert KEY not in "".join(traceback.format_exception(raised.value)) + caplog.text
    assert raised.value.__context__ is None


@pytest.mark.parametrize("key", ["", "secret\nkey", "secret…", "secret-but-wrong"])
def test_a_bad_key_is_refused_and_not_repeated(stand_ins, key):
    with pytest.raises(Refused, match="key") as raised:
        SERVICES["youtube"].check(replace(stand_ins.access("youtube"), key=key))
    assert "secret" not in str(raised.value)


def test_the_key_does_not_follow_a_redirect(ask, stand_ins):
    elsewhere = Answer(302, headers={"Location": stand_ins.access("youtube").endpoint})
    with pytest.raises(Refused, match="moved"):
        ask("google", reply=elsewhere)
    assert not stand_ins.requests["youtube"]


@pytest.mark.parametrize(
    ("now", "reset"),
    [
        ((2027, 1, 2, 7, 59), (2027, 1, 2, 8)),
        ((2027, 1, 2, 8, 0), (2027, 1, 3, 8)),
        ((2027, 3, 14, 9, 0), (2027, 3, 15, 7)),
    ],
)
def test_the_quota_resets_at_pacific_midnight(now, reset):
    assert next_quota_reset(datetime(*now, tzinfo=UTC)) == datetime(*reset, tzinfo=UTC)
