"""This package computes the standings and ratings that `tichu stats` shows, from records."""
