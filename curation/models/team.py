"""Who may do what. Links and tokens are kept only as hashes."""

from django.conf import settings
from django.db import models


class Role(models.TextChoices):
    """Each role can do all that those before it can."""

    VIEWER = "viewer"
    ANNOTATOR = "annotator"
    CURATOR = "curator"


class Membership(models.Model):
    """An account without one is a viewer, and a superuser is always a curator."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="membership"
    )
    role = models.TextField(choices=Role)


class Invitation(models.Model):
    """A link that makes one account."""

    digest = models.CharField(max_length=64, unique=True)
    role = models.TextField(choices=Role)
    invited_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()


class Token(models.Model):
    """Lets a program use the API in its owner's role."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.TextField()
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)


class LoginAttempt(models.Model):
    """A recent try at a password that has not turned out to be right."""

    username = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)


class Event(models.Model):
    """A change to the team or to a corpus's rules. Decisions and jobs keep their own history."""

    username = models.TextField()
    summary = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)
