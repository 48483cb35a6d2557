"""This package holds what host and client need from the operating system, and no protocol."""
