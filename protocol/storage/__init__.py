"""This package keeps the host's and the guests' keys, journals and memberships on disk."""
