"""Stepping through rounds that have been played."""
