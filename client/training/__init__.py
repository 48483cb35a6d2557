"""Trains the networks of the `hard` bot by self-play: `python -m tichu.client.training`."""
