"""This module defines the one kind of error that a user is meant to read."""


class UserError(Exception):
    """A `UserError` gives a cause and a next step in one sentence. The command exits with 1."""
