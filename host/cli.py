"""This module is the `tichu-host` command."""

import sys
from collections.abc import Sequence

from tichu.protocol.runtime.cli import run_command


def main(argv: Sequence[str] | None = None) -> int:
    def run() -> int:
        # These are imported in here, so that a Ctrl-C while they load ends the program quietly.
        from tichu.host.server.flags import parse
        from tichu.host.server.run import run_host

        return run_host(parse(argv))

    return run_command(run, argv)


if __name__ == "__main__":
    sys.exit(main())
