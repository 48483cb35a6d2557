"""Hints during a game and reviews after it, both from the strongest bot's judgement."""
