"""The game logs of BrettspielWelt (BSW): `reader.read_rounds` and `writer.write_round`."""
