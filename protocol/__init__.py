"""This package holds what the host and the client share: the wire, the game and its audit."""
