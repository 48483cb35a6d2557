"""This package holds the language of a program, and the wording that host and client share."""
