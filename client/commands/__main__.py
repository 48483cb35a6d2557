"""This module lets one of our programs start the `tichu` command."""

import sys

from tichu.client.commands import main

sys.exit(main())
