class UserError(Exception):
    """An expected failure. Its message is for the user, and says what to do about it."""
