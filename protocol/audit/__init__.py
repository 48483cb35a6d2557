"""The checks by which a guest follows a game without trusting its host."""
