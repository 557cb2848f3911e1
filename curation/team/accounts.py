"""Making and changing accounts. There is no default password."""

import hashlib
import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode

from curation.db import writing
from curation.errors import UserError
from curation.models import Event, Hold, Invitation, LoginAttempt, Membership, Role, Token
from curation.team.roles import role_of

INVITATION_LASTS = timedelta(days=7)


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def log(user: User, summary: str) -> None:
    Event.objects.create(username=user.username, summary=summary)


def first_account_token() -> str:
    """The secret in the link that `serve` prints. Empty once there is an account."""
    if User.objects.exists():
        return ""
    return salted_hmac("first account", "", algorithm="sha256").hexdigest()[:32]


def members() -> QuerySet[User]:
    return User.objects.select_related("membership").order_by("username")


def invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now()).select_related("invited_by")


def invite(curator: User, role: Role) -> str:
    """Returns the link's path, which cannot be shown again."""
    secret = secrets.token_urlsafe(24)
    Invitation.objects.create(
        digest=_digest(secret),
        role=role,
        invited_by=curator,
        expires_at=timezone.now() + INVITATION_LASTS,
    )
    log(curator, f"Made an invitation for a new {role}")
    return reverse("join", args=[secret])


def revoke(curator: User, invitation: Invitation) -> None:
    invitation.delete()
    log(curator, f"Revoked an invitation for a new {invitation.role}")


def invitation_for(secret: str) -> Invitation | None:
    return invitations().filter(digest=_digest(secret)).first()


def join(user: User, invitation: Invitation | None) -> None:
    """Saves a new account. Without an invitation it is the first, and so a curator."""
    role = invitation.role if invitation else Role.CURATOR
    user.save()
    Membership.objects.create(user=user, role=role)
    if invitation:
        invitation.delete()
    log(user, f"Joined as {role}")


def change_member(curator: User, user: User, role: Role, active: bool) -> None:
    with writing():
        user.is_active, user.is_superuser = active, False
        user.save(update_fields=["is_active", "is_superuser"])
        user.membership = Membership.objects.update_or_create(user=user, defaults={"role": role})[0]
        if not any(role_of(each) == Role.CURATOR for each in members().filter(is_active=True)):
            raise UserError("That would leave no curator. Make somebody else a curator first.")
        if role != Role.CURATOR or not active:
            # Or a former curator could return through a link of their own.
            Invitation.objects.filter(invited_by=user).delete()
        Hold.objects.filter(user=user).delete()
        log(curator, f"Made {user} {role}" if active else f"Disabled the account {user}")


def reset_password(curator: User, user: User) -> str:
    """Ends the old password, sessions and tokens. Returns the path of a link to set a new one."""
    if user == curator:
        raise UserError("Change your own password on your account page.")
    with writing():
        user.set_unusable_password()
        user.save(update_fields=["password"])
        user.tokens.all().delete()
        LoginAttempt.objects.filter(username=user.username).delete()
        log(curator, f"Reset the password of {user}")
    uid = urlsafe_base64_encode(force_bytes(user.pk))
    return reverse("reset", args=[uid, default_token_generator.make_token(user)])


def new_token(user: User, name: str) -> tuple[Token, str]:
    """Returns the token's secret too, which cannot be shown again."""
    name, secret = name.strip()[:100] or "Unnamed", f"vxl_{secrets.token_urlsafe(32)}"
    return user.tokens.create(name=name, digest=_digest(secret)), secret


def owner_of(secret: str) -> User | None:
    return members().filter(tokens__digest=_digest(secret), is_active=True).first()
