"""A guest's side of the protocol."""
