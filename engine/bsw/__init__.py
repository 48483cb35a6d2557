"""This package reads and writes the game logs of BrettspielWelt (BSW).

Start at `reader.read_rounds` and `writer.write_round`.
"""
