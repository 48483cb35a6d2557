"""A seat for a phone: one ordinary session for each, shown on a web page that only draws."""
