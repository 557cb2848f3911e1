"""The team, and one's own account."""

from typing import Any

from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.models import User
from django.db.models import QuerySet
from rest_framework import mixins

from curation.api import filters
from curation.api.base import Listed, Resource, operation, route
from curation.api.serializers import team as shapes
from curation.models import Event, Invitation, Role, Token
from curation.team import accounts, login
from curation.team.roles import ANYONE, CURATORS, role_of


def _prove(view: Resource, password: str) -> None:
    """Or a leaked token could make a way in that outlasts its revocation."""
    if view.request.auth:
        login.confirm(view.user, password)


class Members(mixins.RetrieveModelMixin, Listed):
    """The team's accounts."""

    needs = CURATORS
    queryset = accounts.members()
    serializer_class = shapes.MemberSerializer

    @operation(shapes.MemberSerializer, takes=shapes.MemberChange)
    def partial_update(self, role: str = "", active: bool | None = None) -> User:
        """Changes a role, or disables an account."""
        member: User = self.get_object()
        active = member.is_active if active is None else active
        accounts.change_member(self.user, member, Role(role or role_of(member)), active)
        return member

    @route("post")
    @operation(shapes.SecretLink, 201, takes=shapes.Proof)
    def reset(self, password: str) -> dict[str, str]:
        """Ends a member's password, sessions and tokens. The link lets them set a new password."""
        member = self.get_object()
        _prove(self, password)
        return {"link": self.request.build_absolute_uri(accounts.reset_password(self.user, member))}


class Invitations(Listed):
    """The invitations that can still be used."""

    needs = CURATORS
    queryset = Invitation.objects.none()
    serializer_class = shapes.InvitationSerializer

    def get_queryset(self) -> QuerySet[Invitation]:
        return accounts.invitations()

    @operation(shapes.SecretLink, 201, takes=shapes.NewInvitation)
    def create(self, role: str, password: str) -> dict[str, str]:
        """Makes a link that creates one account."""
        _prove(self, password)
        return {"link": self.request.build_absolute_uri(accounts.invite(self.user, Role(role)))}

    @operation()
    def destroy(self) -> None:
        """Revokes an invitation."""
        accounts.revoke(self.user, self.get_object())


class Tokens(Listed):
    """Your own tokens. Each acts in your role."""

    needs = ANYONE
    queryset = Token.objects.none()
    serializer_class = shapes.TokenSerializer

    def get_queryset(self) -> QuerySet[Token]:
        return self.user.tokens.all()

    @operation(shapes.Secret, 201, takes=shapes.NewToken)
    def create(self, name: str, password: str) -> dict[str, Any]:
        """Makes a token."""
        _prove(self, password)
        token, secret = accounts.new_token(self.user, name)
        return {"id": token.pk, "name": token.name, "secret": secret}

    @operation()
    def destroy(self) -> None:
        """Revokes a token."""
        self.get_object().delete()


class Account(Resource):
    needs = ANYONE

    @route("get", detail=False)
    @operation(shapes.MemberSerializer)
    def me(self) -> User:
        """Who you are, and your role."""
        return self.user

    @route("post", detail=False)
    @operation(takes=shapes.NewPassword)
    def password(self, password: str, new_password: str) -> None:
        """Changes your password, which ends your other sessions."""
        login.change_password(self.user, password, new_password)
        if not self.request.auth:
            update_session_auth_hash(self.request, self.user)


class Events(Listed):
    """Changes to the team and to corpora's rules, newest first."""

    queryset = Event.objects.order_by("-pk")
    serializer_class = shapes.EventSerializer
    filterset_class = filters.Events
