"""Carries frames between two tap devices, late: for kernels that have no netem."""

import fcntl
import os
import select
import struct
import sys
import time
from collections import deque

TUNSETIFF, IFF_TAP, IFF_NO_PI = 0x400454CA, 0x0002, 0x1000


def attach(name):
    tap = os.open("/dev/net/tun", os.O_RDWR)
    fcntl.ioctl(tap, TUNSETIFF, struct.pack("16sH22x", name.encode(), IFF_TAP | IFF_NO_PI))
    return tap


def carry(one, other, delay):
    under_way = deque()
    while True:
        wait = max(under_way[0][0] - time.monotonic(), 0) if under_way else None
        for tap in select.select([one, other], [], [], wait)[0]:
            target = other if tap == one else one
            under_way.append((time.monotonic() + delay, target, os.read(tap, 65536)))
        while under_way and under_way[0][0] <= time.monotonic():
            os.write(*under_way.popleft()[1:])


if __name__ == "__main__":
    *names, milliseconds = sys.argv[1:]
    taps = [attach(name) for name in names]
    print("ready", flush=True)
    carry(*taps, float(milliseconds) / 1000)
