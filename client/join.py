"""This module is the `tichu-join` command, which joins a table and starts a front end."""

import sys
from collections.abc import Sequence

from tichu.protocol.runtime.cli import run_command


def main(argv: Sequence[str] | None = None) -> int:
    def run() -> int:
        # This is imported in here, so that a Ctrl-C while it loads ends the program quietly.
        from tichu.client.joining.run import parse_flags, run_guest

        return run_guest(parse_flags(argv))

    return run_command(run, argv)


if __name__ == "__main__":
    sys.exit(main())
