"""Reading takes a viewer and changing takes a curator, unless a view says otherwise."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from django.contrib.auth.models import User

from curation.errors import Forbidden
from curation.models import Role

View = TypeVar("View", bound=Callable[..., Any])


class Needs(NamedTuple):
    read: Role = Role.VIEWER
    write: Role = Role.CURATOR

    def role_for(self, method: str | None) -> Role:
        return self.read if method in ("GET", "HEAD", "OPTIONS") else self.write


ANYONE = Needs(write=Role.VIEWER)
ANNOTATORS = Needs(write=Role.ANNOTATOR)
CURATORS = Needs(read=Role.CURATOR)


def needs(roles: Needs) -> Callable[[View], View]:
    def mark(view: View) -> View:
        vars(view)["needs"] = roles
        return view

    return mark


def needs_of(view: object) -> Needs:
    return getattr(view, "needs", Needs())


def role_of(user: User) -> Role:
    if user.is_superuser:
        return Role.CURATOR
    return Role(user.membership.role) if hasattr(user, "membership") else Role.VIEWER


def has_role(user: User, role: Role) -> bool:
    return Role.values.index(role_of(user)) >= Role.values.index(role)


def require(user: User, role: Role) -> None:
    if not has_role(user, role):
        raise Forbidden(f"This takes the {role} role, and yours is {role_of(user)}.")
