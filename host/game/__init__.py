"""This package runs the games in progress: deals, moves, timers and the chain. It has no I/O."""
