"""Above the games: who is known, who sits where, and telling everyone so. No I/O."""
