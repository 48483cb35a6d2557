"""This command changes and cuts the stored record at every byte, and expects a refusal each time.

python -m tests.fuzz.every_byte
"""

import sys
from collections import Counter
from random import Random

from tests.protocol.docs import RECORD
from tichu.protocol.game.record import BadRecord, audit_record


def refusal_of(data):
    try:
        audit_record(data)
    except BadRecord as refusal:
        return refusal.code
    return "NOT REFUSED"


def main():
    data, rng, codes = RECORD.read_bytes(), Random(0), Counter()
    for place in range(len(data)):
        other = bytes([data[place] ^ rng.randrange(1, 256)])
        codes["changed", refusal_of(data[:place] + other + data[place + 1 :])] += 1
        codes["cut", refusal_of(data[:place])] += 1
    for (how, code), count in sorted(codes.items()):
        print(f"{how:8}{code:14}{count:>7,}")
    return any(code == "NOT REFUSED" for _, code in codes)


if __name__ == "__main__":
    sys.exit(main())
