"""A game as a chain of facts: its state, its fair deal, its record and the standings."""
