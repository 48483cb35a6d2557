"""This package draws the table, and reads the keys by which cards are chosen."""
