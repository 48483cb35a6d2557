"""The `easy` and `normal` bots, which play by rules of thumb."""
