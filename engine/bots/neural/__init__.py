"""This package holds the `hard` bot, which needs numpy for its networks and its search."""
