"""A guest's way to a table: finding a host, pairing with it, and diagnosing failures."""
