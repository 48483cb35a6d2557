"""What host and guests keep on disk: keys, journals and memberships."""
