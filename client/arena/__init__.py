"""`tichu arena`: one team of bots measured against another."""
