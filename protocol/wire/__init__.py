"""This package defines the messages of the game socket, with their encoding and their keys."""
