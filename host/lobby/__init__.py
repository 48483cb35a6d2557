"""This package tracks who is known, who is present and who sits where. It has no I/O."""
