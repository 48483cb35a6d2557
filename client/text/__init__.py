"""Everything that the client says, in the player's language."""
