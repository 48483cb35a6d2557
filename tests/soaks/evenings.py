"""Many simulated evenings of careless people: python -m tests.soaks.evenings --evenings 5000"""

import argparse
import sys
import traceback
from collections import Counter

from tests.soaks.simulate import share_repeated_work
from tests.system.simulator.evenings import simulate_evening


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--evenings", type=int, default=5000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    args = parser.parse_args()
    share_repeated_work()
    total = Counter(evenings=0, failed=0)
    for done, seed in enumerate(range(args.first, args.first + args.evenings), 1):
        try:
            total.update(simulate_evening(seed))
        except Exception:
            traceback.print_exc()
            total["failed"] += 1
        if done % 100 == 0 or done == args.evenings:
            print(", ".join(f"{count} {what}" for what, count in total.items()), flush=True)
    return bool(total["failed"])


if __name__ == "__main__":
    sys.exit(main())
