"""What holds for every endpoint: tokens, refusals and pages."""

from itertools import pairwise

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from curation.models import Conflict, Speaker


@pytest.mark.parametrize(("scheme", "status"), [("Bearer", 200), ("Token", 200), ("Basic", 401)])
def test_a_token_is_sent_as_bearer_or_token(api, client, scheme, status):
    sent = {"Authorization": f"{scheme} {api.secret}"}
    assert client.get("/api/speakers/", headers=sent).status_code == status


@pytest.mark.parametrize("secret", ["", "vxl_wrong", "é"])
def test_a_wrong_token_is_refused_even_beside_a_session(web, secret):
    response = web.get("/api/speakers/", headers={"Authorization": f"Bearer {secret}"})
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


def test_a_token_opens_no_page(api):
    assert api.raw.get("/account/").status_code == 302


def test_a_session_needs_the_csrf_token(curator):
    client = Client(enforce_csrf_checks=True)
    client.force_login(curator)
    assert client.post("/api/imports/sample/").status_code == 403


@pytest.mark.parametrize(
    "body",
    [
        r'{"guidelines": "a\u0000"}',
        r'{"guidelines": "\ud83d"}',
        r'{"\u0000": 1}',
        '{"guidelines": 1e999}',
        '{"guidelines": NaN}',
        '{"guidelines": 99999999999999999999}',
        f'{{"guidelines": {"9" * 5000}}}',
        "[" * 100_000,
        "[" * 900 + "]" * 900,
        "[]",
        "null",
        b"\xff",
    ],
    ids=lambda body: repr(body[:24]),
)
def test_a_body_that_cannot_be_stored_is_refused(api, ingest, body):
    ingest("speakers.csv", "speaker_id,name\na,Ada Vale\n")
    response = api.raw.patch("/api/corpora/talks/", body, "application/json")
    assert response.status_code == 400
    assert response.json()["detail"]


def test_a_query_that_cannot_be_looked_for_is_refused(api, talks):
    for query in ("q=%00", "over=-1e999999", "up_to=1e30", "over=nan", "tier=x", "cursor=x"):
        assert api.get(f"corpora/talks/ages/?{query}", 400)["detail"]
    api.get("corpora/talks%00/", 400)
    api.get(f"decisions/?conflict={10**30}", 400)
    api.get(f"speakers/{10**30}/", 404)
    api.get("corpora/nowhere/ages/", 404)


def test_a_refusal_names_the_field(api, talks):
    refusal = api.post("corpora/talks/audits/", 400, field="gender")
    assert refusal["detail"] == "size: This field is required."
    assert list(refusal["fields"]) == ["size"]


LISTS = [
    "speakers/?",
    "conflicts/?",
    "conflicts/?order=queue&corpus=sample",
    "corpora/sample/ages/?",
    "corpora/sample/appearances/?",
    "imports/?",
    "formats/?",
]


def test_pages_give_every_row_once_in_both_directions(api, sample):
    for path in LISTS:
        whole = api.get(f"{path}&limit=1000")["results"]
        pages = [api.get(f"{path}&limit={len(whole) // 4 + 1}")]
        while pages[-1]["next"]:
            pages.append(api.get(pages[-1]["next"]))
        assert len(pages) > 1
        assert [row for page in pages for row in page["results"]] == whole
        assert pages[0]["previous"] is None
        for before, page in pairwise(pages):
            assert api.get(page["previous"]) == before

    queue = [(-row["priority"], row["id"]) for row in api.all("conflicts/", order="queue", limit=3)]
    assert queue == sorted(queue)
    assert len(queue) == Conflict.objects.filter(state="open").count()


def test_a_row_that_leaves_the_list_moves_no_other_across_pages(api, talks):
    page = api.get("speakers/", limit=1)
    Speaker.objects.filter(pk=page["results"][0]["id"]).update(listed=False)
    assert len(api.get(page["next"])["results"]) == 1
    api.get(page["next"].replace("speakers", "jobs"), 400)


def test_a_longer_page_takes_no_more_queries_and_none_counts_or_skips(api, sample, token_of):
    for conflict in api.all("conflicts/", kind="birth_year"):
        api.decide(conflict, action="cannot_tell")
    for name in ("ana", "ben"):
        token_of(name)
        api.post("imports/sample/", 202)
    for path in [*LISTS, "decisions/?", "jobs/?", "team/?"]:
        taken = []
        for limit in (1, 100):
            with CaptureQueriesContext(connection) as queries:
                rows = api.get(f"{path}&limit={limit}")["results"]
            taken.append(len(queries))
            assert not [q for q in queries if "OFFSET" in q["sql"] or "COUNT(*)" in q["sql"]]
        assert len(rows) > 1, path
        assert taken[0] == taken[1], path
