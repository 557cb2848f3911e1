class UserError(Exception):
    """An expected failure. Its message is for the user, and says what to do about it."""

    status = 400


class Forbidden(UserError):  # noqa: N818
    """The user's role does not allow it."""

    status = 403


class StalePage(UserError):  # noqa: N818
    """What the user acted on has changed since they saw it."""

    status = 409
