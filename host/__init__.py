"""`tichu-host`: the lobby, the tables, their timers and the sockets."""
