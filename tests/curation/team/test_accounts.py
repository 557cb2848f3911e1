from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from curation.models import Event, Invitation, LoginAttempt, Token
from curation.team import accounts, login
from curation.team.roles import role_of
from tests.reviewing import client_of, messages
from tests.workspace import PASSWORD

NEW = "a quite new phrase"

pytestmark = pytest.mark.django_db


def sign_up(url, username):
    return Client().post(url, {"username": username, "password1": NEW, "password2": NEW})


def logs_in(username, password):
    return Client().post("/login/", {"username": username, "password": password}).status_code == 302


def invite(web, role):
    return web.post("/team/invitations/", {"role": role}).context["link"]


def test_the_first_link_makes_one_curator():
    url = f"/setup/{accounts.first_account_token()}/"
    assert sign_up("/setup/guessed/", "eve").status_code == 404
    sign_up(url, "carla")
    assert sign_up(url, "eve").status_code == 404
    assert role_of(User.objects.get()) == "curator"


@pytest.mark.parametrize("role", ["viewer", "annotator", "curator"])
def test_an_invitation_makes_one_account_in_its_role(web, role):
    link = invite(web, role)
    assert link.split("/")[-2] not in str(Invitation.objects.values())
    assert sign_up(link, "CARLA").status_code == 200
    sign_up(link, "ana")
    assert role_of(User.objects.get(username="ana")) == role
    assert sign_up(link, "eve").status_code == 404


def test_an_expired_or_revoked_invitation_makes_none(web):
    expired = invite(web, "viewer")
    Invitation.objects.update(expires_at=timezone.now())
    revoked = invite(web, "viewer")
    web.post(f"/team/invitations/{Invitation.objects.latest('pk').pk}/revoke/")
    assert [sign_up(link, "eve").status_code for link in (expired, revoked)] == [404, 404]
    assert "Revoked an invitation" in web.get("/events/").text


def test_a_former_curators_invitations_end_with_the_role(web, member):
    other = member("olga", "curator")
    link = invite(client_of(other), "curator")
    web.post(f"/team/{other.pk}/", {"role": "viewer", "active": "on"})
    assert sign_up(link, "olga2").status_code == 404
    assert Event.objects.filter(username="carla", summary="Made olga viewer")


@pytest.mark.parametrize("change", [{"role": "viewer", "active": "on"}, {"role": "curator"}])
def test_the_last_curator_stays_one(web, curator, change):
    assert "no curator" in messages(web.post(f"/team/{curator.pk}/", change, follow=True))
    assert web.get("/team/").status_code == 200


def test_a_disabled_account_is_logged_out(web, member):
    user = member("ana")
    client, (_, secret) = client_of(user), accounts.new_token(user, "notebook")
    web.post(f"/team/{user.pk}/", {"role": "annotator"})
    assert client.get("/jobs/").status_code == 302
    assert not logs_in("ana", PASSWORD)
    assert accounts.owner_of(secret) is None


def test_a_reset_ends_the_old_access_and_its_link_works_once(web, member):
    user = member("ana")
    old, (_, secret) = client_of(user), accounts.new_token(user, "notebook")
    link = web.post(f"/team/{user.pk}/", {"reset": ""}).context["link"]
    assert old.get("/jobs/").status_code == 302
    assert not logs_in("ana", PASSWORD)
    assert accounts.owner_of(secret) is None
    new = Client()
    new.post(new.get(link)["Location"], {"new_password1": NEW, "new_password2": NEW})
    assert logs_in("ana", NEW)
    assert "no longer works" in Client().get(link, follow=True).text


def test_changing_a_password_takes_the_old_one(member):
    client = client_of(member("vic", "viewer"))
    change = {"new_password1": NEW, "new_password2": NEW}
    client.post("/account/", change | {"old_password": "a guess"})
    assert not logs_in("vic", NEW)
    client.post("/account/", change | {"old_password": PASSWORD})
    assert logs_in("vic", NEW)
    assert client.get("/account/").status_code == 200


def test_the_account_page_is_no_faster_way_to_guess_a_password(member):
    client = client_of(member("vic", "viewer"))
    change = {"new_password1": NEW, "new_password2": NEW}
    for _ in range(login.TRIES):
        said = client.post("/account/", change | {"old_password": "a guess"}).text
        assert "That is not your password." in said
    assert "Too many tries" in client.post("/account/", change | {"old_password": PASSWORD}).text
    assert User.objects.get(username="vic").check_password(PASSWORD)


def test_a_token_is_shown_once_and_only_its_owner_revokes_it(web, member):
    client = client_of(member("ana"))
    secret = client.post("/account/tokens/", {"name": "notebook"}).context["secret"]
    assert secret not in client.get("/account/").text + str(Token.objects.values())
    revoke = f"/account/tokens/{Token.objects.get().pk}/revoke/"
    web.post(revoke)
    assert accounts.owner_of(secret).username == "ana"
    client.post(revoke)
    assert accounts.owner_of(secret) is None


def test_guessing_is_stopped_for_a_while(member):
    member("ana")
    member("ben")
    assert not any(logs_in("ana", f"guess {n}") for n in range(login.TRIES))
    assert not logs_in("ana", PASSWORD)
    assert all(logs_in("ben", PASSWORD) for _ in range(login.TRIES + 1))
    LoginAttempt.objects.update(created_at=timezone.now() - timedelta(minutes=login.MINUTES))
    assert logs_in("ana", PASSWORD)
