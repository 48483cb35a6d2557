"""The one kind of error that a user is meant to read."""


class UserError(Exception):
    """Its text is one sentence with the cause and the next step. The command exits with 1."""
