from django.test import Client

from curation.team.login import TRIES
from tests.curation.api.client import Api
from tests.reviewing import client_of
from tests.workspace import PASSWORD

NEW = "a walrus with a zither"


def test_a_token_alone_makes_no_other_way_in(api, member):
    reset = f"team/{member('ana').pk}/reset/"
    for path, body in (("tokens/", {}), ("invitations/", {"role": "curator"}), (reset, {})):
        api.post(path, 403, **body)
        api.post(path, 403, password="a guess", **body)
        api.post(path, 201, password=PASSWORD, **body)
    api.post("account/password/", 400, new_password=NEW)
    api.post("account/password/", 403, password="a guess", new_password=NEW)


def test_guessing_the_password_is_as_slow_as_at_the_login(api):
    for _ in range(TRIES):
        api.post("tokens/", 403, password="a guess")
    assert "Too many tries" in api.post("tokens/", 403, password=PASSWORD)["detail"]


def test_a_session_makes_a_token_that_only_its_owner_sees_or_revokes(api, member):
    response = client_of(member("vera", "viewer")).post(
        "/api/tokens/", {"name": "Notebook"}, "application/json"
    )
    assert "no-store" in response["Cache-Control"]
    vera, path = Api(response.json()["secret"]), f"tokens/{response.json()['id']}/"
    assert vera.get("account/me/")["role"] == "viewer"
    assert set(vera.one("tokens/")) == {"id", "name", "created_at"}
    api.send("delete", path, 404)
    vera.send("delete", path, 204)
    vera.get("account/me/", 401)


def test_a_new_password_keeps_only_the_session_that_set_it(member):
    ana = member("ana")
    here, there = client_of(ana), client_of(ana)
    for new, status in (("short", 400), (NEW, 204)):
        said = {"password": PASSWORD, "new_password": new}
        assert here.post("/api/account/password/", said, "application/json").status_code == status
    assert [each.get("/api/account/me/").status_code for each in (here, there)] == [200, 401]
    assert Client().login(username="ana", password=NEW)


def test_a_token_follows_its_owners_role_and_account(api, token_of):
    ana = token_of("ana")
    path = f"team/{ana.get('account/me/')['id']}/"
    ana.get("team/", 403)
    api.send("patch", path, 200, role="curator")
    assert [each["username"] for each in ana.all("team/")] == ["ana", "cleo"]
    assert api.send("patch", path, 200, active=False)["role"] == "curator"
    ana.get("account/me/", 401)
    api.send("patch", f"team/{api.get('account/me/')['id']}/", 400, role="viewer")


def test_an_invitation_works_until_it_is_revoked(api, client):
    link = api.post("invitations/", role="annotator", password=PASSWORD)["link"]
    assert client.get(link).status_code == 200
    api.send("delete", f"invitations/{api.one('invitations/')['id']}/", 204)
    assert client.get(link).status_code == 404
