"""This package is `tichu-host`: it runs the lobby and the tables, and serves them to guests."""
