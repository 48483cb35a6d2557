"""This package holds the checks that let a guest follow a game without trusting its host."""
