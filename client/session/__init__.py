"""This package is a guest's side of the protocol: it connects, follows the game and moves."""
