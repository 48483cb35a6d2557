"""This package is `tichu share`, which installs the program on a laptop that has only Python."""
