"""This package trains the networks of the `hard` bot by self-play.

Run it as `python -m tichu.client.training`. It is not needed to play.
"""
