"""`tichu-join` and `tichu`: the session, the screens and the tools."""
