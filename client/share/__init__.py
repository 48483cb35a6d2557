"""Handing the program to a laptop that has only Python."""
