"""This package loads finished games, and steps through their rounds."""
