"""This package does the host's I/O: sockets, the disk, the clock, processes and the terminal."""
