"""How a guest finds a host and is let in."""
