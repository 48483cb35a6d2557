"""All that touches the world: sockets, the disk, the clock, processes and the terminal."""
