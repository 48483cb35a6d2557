"""This package has the sentences that several screens share, and translates all sentences."""
