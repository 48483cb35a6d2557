"""The `hard` bot: networks trained by self-play, and a search over guessed deals. Needs numpy."""
