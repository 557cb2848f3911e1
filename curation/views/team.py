"""The page on which curators invite people and set their roles."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from curation.errors import UserError
from curation.models import Invitation, Role
from curation.team import accounts
from curation.team.roles import CURATORS, needs, role_of
from curation.views.common import reporting, user_of


@needs(CURATORS)
@never_cache
def team(request: HttpRequest, link: str = "", about: str = "") -> HttpResponse:
    context = {
        "members": [(member, role_of(member)) for member in accounts.members()],
        "invitations": accounts.invitations().order_by("pk"),
        "roles": Role.values,
        "link": link and request.build_absolute_uri(link),
        "about": about,
    }
    return render(request, "accounts/team.html", context)


def _role(request: HttpRequest) -> Role:
    if (name := request.POST.get("role")) not in Role.values:
        raise UserError(f"The roles are {', '.join(Role.values)}.")
    return Role(name)


@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    with reporting(request):
        role = _role(request)
        return team(request, accounts.invite(user_of(request), role), f"makes one new {role}")
    return redirect("team")


@require_POST
def revoke_invitation(request: HttpRequest, pk: int) -> HttpResponse:
    if invitation := Invitation.objects.filter(pk=pk).first():
        accounts.revoke(user_of(request), invitation)
    return redirect("team")


@require_POST
def member(request: HttpRequest, pk: int) -> HttpResponse:
    curator, user = user_of(request), get_object_or_404(accounts.members(), pk=pk)
    with reporting(request):
        if "reset" in request.POST:
            link = accounts.reset_password(curator, user)
            return team(request, link, f"lets {user} choose a new password")
        role = _role(request)
        accounts.change_member(curator, user, role, "active" in request.POST)
        messages.success(request, f"Saved for {user}.")
        if user == curator and role != Role.CURATOR:
            return redirect("home")
    return redirect("team")


urlpatterns = [
    path("team/", team, name="team"),
    path("team/<int:pk>/", member, name="member"),
    path("team/invitations/", invite, name="invite"),
    path("team/invitations/<int:pk>/revoke/", revoke_invitation, name="revoke_invitation"),
]
