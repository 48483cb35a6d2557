"""Many simulated games with faults: python -m tests.soaks.simulate --games 10000"""

import argparse
import gc
import sys
import traceback
from collections import Counter
from functools import lru_cache
from multiprocessing import Pool
from types import SimpleNamespace

from tests.system.simulator.simulation import simulate
from tichu.protocol.game import chain
from tichu.protocol.wire import crypto, messages


def share_repeated_work():
    """Every laptop checks the same signatures and decodes the same bytes; once will do."""
    gc.set_threshold(50_000)
    verifier = crypto._verifier
    crypto._verifier = lru_cache(64)(
        lambda key: SimpleNamespace(verify=lru_cache(512)(verifier(key).verify))
    )
    for codec in (chain.BODIES, chain.SECRETS, chain.INTENTS, chain.ENTRIES, messages.TO_GUEST):
        codec.decode = lru_cache(4096)(codec.decode)


def attempt(seed):
    try:
        return Counter(simulate(seed))
    except Exception:
        traceback.print_exc()
        return Counter(failed=1)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, help="processes (one for each core)")
    args = parser.parse_args()
    total = Counter(games=0, failed=0)
    with Pool(args.jobs, share_repeated_work) as pool:
        seeds = range(args.first, args.first + args.games)
        for done, tally in enumerate(pool.imap(attempt, seeds, chunksize=10), 1):
            total.update(tally)
            if done % 250 == 0 or done == args.games:
                print(", ".join(f"{count} {what}" for what, count in total.items()), flush=True)
    return bool(total["failed"])


if __name__ == "__main__":
    sys.exit(main())
