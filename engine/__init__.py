"""The rules of Tichu as pure logic: no I/O, no clock, no ambient randomness."""
