"""The BrettspielWelt log format."""
