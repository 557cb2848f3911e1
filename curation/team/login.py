"""Logging in, at a pace that makes guessing useless."""

from datetime import timedelta
from typing import Any

from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm, SetPasswordForm
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.utils import timezone

from curation.db import writing
from curation.errors import Forbidden, UserError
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


def confirm(user: User, password: str) -> None:
    """It counts as a try at logging in, so that it is no faster way to guess."""
    if not password:
        raise Forbidden("This takes your password.")
    form = LoginForm(data={"username": user.username, "password": password})
    if not form.is_valid():
        wrong = form.has_error("__all__", "invalid_login") or not form.non_field_errors()
        raise Forbidden("That is not your password." if wrong else form.non_field_errors()[0])


class PasswordForm(PasswordChangeForm):
    def clean_old_password(self) -> str:
        old: str = self.cleaned_data["old_password"]
        try:
            confirm(self.user, old)
        except Forbidden as error:
            raise ValidationError(str(error)) from error
        return old


def change_password(user: User, old: str, new: str) -> None:
    confirm(user, old)
    form = SetPasswordForm(user, {"new_password1": new, "new_password2": new})
    if not form.is_valid():
        raise UserError(" ".join(str(each) for faults in form.errors.values() for each in faults))
    form.save()
