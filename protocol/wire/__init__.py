"""The messages that cross the game socket, with their encoding and their keys."""
