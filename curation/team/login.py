"""Logging in, at a pace that makes guessing useless."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import ValidationError
from django.utils import timezone

from curation.db import writing
from curation.models import LoginAttempt

TRIES = 10
MINUTES = 10


class LoginForm(AuthenticationForm):
    """Counts by name, since behind a proxy all requests come from one address."""

    def clean(self) -> dict[str, Any]:
        username = self.cleaned_data.get("username", "")
        tries = LoginAttempt.objects.filter(username=username)
        # Counted before the password is checked, so that parallel tries count too.
        with writing():
            since = timezone.now() - timedelta(minutes=MINUTES)
            LoginAttempt.objects.filter(created_at__lt=since).delete()
            if tries.count() >= TRIES:
                raise ValidationError(f"Too many tries. Wait {MINUTES} minutes.")
            LoginAttempt.objects.create(username=username)
        cleaned = super().clean()
        if self.get_user():
            tries.delete()
        return cleaned
