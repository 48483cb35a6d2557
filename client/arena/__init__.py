"""This package runs the matches of `tichu arena`, which compares two teams of bots."""
