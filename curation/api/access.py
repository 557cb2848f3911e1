"""Who is asking, and whether their role allows it."""

from django.contrib.auth.models import User
from rest_framework import authentication, exceptions, permissions
from rest_framework.request import Request

from curation.team.accounts import owner_of
from curation.team.roles import needs_of, require


class BearerToken(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, str] | None:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() not in ("bearer", "token"):
            return None
        if secret.isascii() and (user := owner_of(secret.strip())):
            return user, "token"
        raise exceptions.AuthenticationFailed("That token is unknown, or was revoked.")

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class HasRole(permissions.BasePermission):
    """A view sets `needs`, and an action passes it to `@action`, where the default is wrong."""

    def has_permission(self, request: Request, view: object) -> bool:
        if not isinstance(request.user, User):
            return False
        require(request.user, needs_of(view).role_for(request.method))
        return True
