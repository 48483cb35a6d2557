"""The games in progress: the deal, the moves and their timing, and the chain. No I/O."""
