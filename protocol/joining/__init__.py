"""This package lets a guest find a host on the network, and pair with it by the join code."""
