"""This program runs atheris on the parser named first, and hands libFuzzer the other arguments.

It is a process of its own because libFuzzer ends the process when it stops.
"""

import sys

import atheris

with atheris.instrument_imports(include=["tichu"], exclude=["tichu.engine.bots"]):
    from tests.fuzz.targets import TARGETS, warm_up

if __name__ == "__main__":
    program, parser, *flags = sys.argv
    warm_up(parser)
    atheris.Setup([program, *flags], TARGETS[parser])
    atheris.Fuzz()
