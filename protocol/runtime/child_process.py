"""This module names the environment variables that the host sets for the clients that it starts.

Secrets go through the environment because other users of a computer can read a command line.
"""

TICKET_VARIABLE = "TICHU_TICKET"  # proves to the host that it started this client
CODE_VARIABLE = "TICHU_CODE"  # the table's join code
TETHER_VARIABLE = "TICHU_TETHER"  # the descriptor of a pipe that closes when the host ends
