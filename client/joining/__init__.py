"""This package gets a guest to a table: it finds a host, pairs with it, and diagnoses failures."""
