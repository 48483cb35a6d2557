"""This package holds the rules of Tichu as pure logic, with no I/O, clock or global randomness."""
