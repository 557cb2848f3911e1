import socket
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from curation.sources import SERVICES, OutOfQuota, Refused, TryAgain
from tests.standins import PASSING, Answer

SLOW = ("hang", "trickle")
TOO_BIG = ("timeout", "partial", "max_rows")


@pytest.mark.parametrize(
    ("service", "fault"),
    [(service, fault) for service in SERVICES for fault in PASSING[service] if fault not in SLOW],
)
def test_a_passing_fault_is_one_request_to_try_again(ask, stand_ins, service, fault):
    with pytest.raises(TryAgain) as raised:
        ask(service, reply=fault)
    assert raised.value.too_big == fault.startswith(TOO_BIG)
    assert len(stand_ins.requests[service]) == 1


@pytest.mark.parametrize("fault", [fault for fault in PASSING["wikidata"] if fault not in SLOW])
def test_a_passing_fault_in_a_search_is_to_try_again(ask, fault):
    with pytest.raises(TryAgain):
        ask("wikidata", step="search", reply=fault)


@pytest.mark.parametrize("fault", SLOW)
@pytest.mark.parametrize(("service", "too_big"), [("dbpedia", True), ("youtube", False)])
def test_a_slow_reply_times_out(ask, service, too_big, fault):
    with pytest.raises(TryAgain, match="seconds") as raised:
        ask(service, reply=fault, timeout=0.2)
    assert raised.value.too_big == too_big


@pytest.mark.parametrize("service", SERVICES)
@pytest.mark.parametrize(
    ("status", "header", "after"),
    [
        (429, "1000", 1000),
        (500, "7", 7),
        (503, "Wed, 21 Oct 2015 07:28:00 GMT", 0),
        (429, "-5", None),
        (429, "soon", None),
    ],
)
def test_retry_after_is_passed_on(ask, service, status, header, after):
    with pytest.raises(TryAgain) as raised:
        ask(service, reply=Answer(status, headers={"Retry-After": header}))
    assert raised.value.after == after


def test_retry_after_may_be_a_date(ask):
    later = datetime.now(UTC) + timedelta(seconds=600)
    with pytest.raises(TryAgain) as raised:
        ask("wikidata", reply=Answer(429, headers={"Retry-After": f"{later:%a, %d %b %Y %T} GMT"}))
    assert 500 < raised.value.after <= 600


@pytest.mark.parametrize(
    ("service", "fault", "advice"),
    [
        ("wikidata", "banned", "banned"),
        ("wikidata", "bad_query", "Parse error"),
        ("dbpedia", "not_found", "Check the endpoint"),
        ("youtube", "bad_key", "Enter a valid one"),
        ("youtube", "bad_key_old", "Enter a valid one"),
        ("google", "bad_key_details", "Enter a valid one"),
        ("youtube", "restricted_key", "restrictions"),
        ("youtube", "disabled", "Enable it"),
        ("google", "suspended", "is barred"),
    ],
)
def test_a_refusal_says_what_to_do(ask, service, fault, advice):
    with pytest.raises(Refused, match=advice):
        ask(service, reply=fault)


@pytest.mark.parametrize(("service", "fault"), [("youtube", "quota"), ("google", "quota_429")])
def test_a_spent_quota_says_when_it_resets(ask, service, fault):
    before = datetime.now(UTC)
    with pytest.raises(OutOfQuota) as raised:
        ask(service, reply=fault)
    assert before < raised.value.resets_at < before + timedelta(hours=26)


@pytest.mark.parametrize("service", SERVICES)
def test_a_closed_port_is_to_try_again(stand_ins, service):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        endpoint = f"http://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(TryAgain, match="connection"):
            SERVICES[service].check(replace(stand_ins.access(service), endpoint=endpoint))


@pytest.mark.parametrize("service", SERVICES)
@pytest.mark.parametrize("form", ["", "{file}", "{host}", "http://{host}x", "http://{host}/a b"])
def test_an_endpoint_is_a_web_address(stand_ins, tmp_path, service, form):
    host = stand_ins.servers[service].url.removeprefix("http://")
    endpoint = form.format(file=(tmp_path / "reply.json").as_uri(), host=host)
    with pytest.raises(Refused, match="http or https"):
        SERVICES[service].check(replace(stand_ins.access(service), endpoint=endpoint))


def test_a_moved_query_endpoint_says_where_to(ask, stand_ins):
    moved = stand_ins.access("dbpedia").endpoint + "?new"
    stand_ins.fail("dbpedia", "html", on=2)
    with pytest.raises(Refused, match="redirects to"):
        ask("dbpedia", reply=Answer(301, headers={"Location": moved}))
