"""Every URL, for each role and for no login. A new URL is covered without being listed."""

import re
import uuid

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from tests.reviewing import client_of

ROLES = [None, "viewer", "annotator", "curator"]


def api(names, read, write):
    return {f"api-{name}": (read, write) for name in names.split()}


# The least role that may read, and that may change. All others are (viewer, curator).
OPEN = (None, None)
EXCEPTIONS = {
    **dict.fromkeys(["healthz", "setup", "join", "reset", "login"], OPEN),
    **dict.fromkeys(["logout", "account", "tokens", "revoke_token"], ("viewer", "viewer")),
    **dict.fromkeys(["review", "undo", "lookup", "speaker"], ("viewer", "annotator")),
    **dict.fromkeys(["team", "bulk", "preview"], ("curator", "curator")),
    "model": ("viewer", "viewer"),
    **api("model-predict", "viewer", "viewer"),
    **api("token-list token-detail account-me account-password", "viewer", "viewer"),
    **api("conflict-decide conflict-note conflict-lookup queue-next", "viewer", "annotator"),
    **api("decision-undo speaker-corrections", "viewer", "annotator"),
    **api("member-list member-detail member-reset queue-bulk", "curator", "curator"),
    **api("invitation-list invitation-detail", "curator", "curator"),
    **api("upload-detail upload-preview upload-import", "curator", "curator"),
}
ARGUMENTS = {"corpus": "sample", "token": "a" * 32, "batch": uuid.uuid4()}


def routes(patterns=None, names=()):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        own = (*names, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, own)
        else:
            yield each.name, reverse(each.name, kwargs={n: ARGUMENTS.get(n, 999999) for n in own})


def refused(response):
    to_login = response.status_code == 302 and re.match(r"/login/\?next=", response["Location"])
    return response.status_code in (401, 403) or bool(to_login)


def test_every_exception_names_a_url():
    assert set(EXCEPTIONS) <= {name for name, _ in routes()}


@pytest.mark.parametrize("role", ROLES)
def test_each_url_admits_exactly_the_roles_that_it_should(sample, member, role):
    user = member("somebody", role) if role else None
    client, wrong = client_of(user) if user else Client(), []
    for name, url in routes():
        read, write = EXCEPTIONS.get(name, ("viewer", "curator"))
        changes = ["post", "delete", *["put", "patch"] * url.startswith("/api/")]
        for method, least in (("get", read), *((each, write) for each in changes)):
            response = getattr(client, method)(url)
            too_low = ROLES.index(role) < ROLES.index(least)
            if response.status_code != 405 and refused(response) != too_low:
                wrong.append((method, name, response.status_code))
            if user and name == "logout":
                client.force_login(user)
    assert not wrong


def test_the_api_answers_no_login_with_a_status_and_not_a_redirect(db, client):
    urls = [url for name, url in routes() if url.startswith("/api/") and name != "api-docs"]
    assert {client.get(url).status_code for url in urls} == {401}


def test_a_form_from_another_site_is_refused(curator):
    client = Client(enforce_csrf_checks=True)
    client.force_login(curator)
    assert client.post("/imports/sample/").status_code == 403


def test_a_null_character_is_refused(sample, web):
    assert web.get("/corpora/sample%00/").status_code == 400
    assert web.get("/corpora/sample/conflicts/?subset=%00").status_code == 400
    assert web.post("/corpora/sample/quality/", {"guidelines": "\0"}).status_code == 400
