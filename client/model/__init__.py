"""What a player sees and may do. It knows no keys, terminal cells or HTML."""
