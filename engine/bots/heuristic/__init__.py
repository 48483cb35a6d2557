"""This package holds the `easy` and `normal` bots, which play by rules of thumb."""
