"""This package gives hints during a game and reviews after it, using the strongest bot."""
