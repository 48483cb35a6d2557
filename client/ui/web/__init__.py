"""This package is the web front end. A laptop runs each phone, whose page only draws."""
