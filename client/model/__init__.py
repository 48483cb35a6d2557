"""This package decides what a player sees and may do. It knows no keys, cells or HTML."""
