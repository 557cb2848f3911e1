"""The first account. There is no default password."""

from django.contrib.auth.models import User
from django.utils.crypto import salted_hmac


def first_account_token() -> str:
    """The secret in the link that `serve` prints. Empty once there is an account."""
    if User.objects.exists():
        return ""
    return salted_hmac("first account", "", algorithm="sha256").hexdigest()[:32]
