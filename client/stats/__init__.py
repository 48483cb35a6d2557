"""`tichu stats`: figures from the records on this laptop."""
