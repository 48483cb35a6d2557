"""Whole games between laptops that have no address typed, and no route out."""

import signal
import struct
import sys
from collections import defaultdict

from tests.support.lan_game import finish, start_guest, start_host
from tests.support.namespaces import Lan, require
from tests.support.processes import PATIENCE

NAMES = ["Annabelle", "Bartholomew", "Clementine", "Dimitrios"]
CHAT = "the dragon is up my sleeve"
GAME_PORT = 47800


def tcp_streams(capture):
    """The bytes of each direction of each connection in a pcap file, by their two ends."""
    pieces, first, at = defaultdict(dict), {}, 24
    while at < len(capture):
        [length] = struct.unpack_from("=I", capture, at + 8)
        ip, at = capture[at + 16 + 14 : at + 16 + length], at + 16 + length
        if ip[9] == 6:
            source, target, sequence, _, words, flags = struct.unpack_from("!HHIIBB", ip, 20)
            ends = (ip[12:20], source, target)
            if flags & 2:  # SYN
                first[ends] = sequence + 1
            elif data := ip[20 + 4 * (words >> 4) :]:
                pieces[ends][(sequence - first[ends]) % 2**32] = data
    streams = defaultdict(bytearray)
    for ends, each in pieces.items():
        for offset, data in sorted(each.items()):
            assert offset <= len(streams[ends]), "the capture has a gap"
            streams[ends][offset : offset + len(data)] = data
    return streams


def zmtp_commands(stream):
    """The name that each frame after ZeroMQ's greeting begins with."""
    assert stream[12:32].rstrip(b"\0") == b"CURVE"
    at = 64
    while at < len(stream):
        body = at + (9 if stream[at] & 2 else 2)
        yield bytes(stream[body + 1 : body + 1 + stream[body]])
        at = body + int.from_bytes(stream[at + 1 : body])


def test_four_guests_find_the_host_and_play_with_nothing_in_clear(tmp_path):
    with Lan() as lan:
        table, *laptops = [lan.laptop() for _ in range(5)]
        assert not table.run(require("ip"), "route", "show", "default").stdout
        with (tmp_path / "capture").open("wb") as file:
            flags = ["-i", "eth0", "--immediate-mode", "-B", 65536, "-w", "-"]
            ours = "ip and portrange 47799-47801"
            tcpdump = table.start(require("tcpdump"), *flags, ours, stdout=file)
        assert any("listening" in line for line in tcpdump.stderr)

        host, code = start_host(table, tmp_path / "host")
        talked = laptops[0].run(
            sys.executable, "-m", "tests.support.chatting_spectator", code, "Evangeline", CHAT
        )
        assert talked.returncode == 0, talked.stderr
        guests = [
            start_guest(laptop, tmp_path / name, code, name)
            for laptop, name in zip(laptops, NAMES, strict=True)
        ]
        record = finish(host, guests).read_bytes()
        tcpdump.send_signal(signal.SIGINT)
        tcpdump.wait(PATIENCE)

    capture = (tmp_path / "capture").read_bytes()
    assert b"tichu?" in capture and capture.count(b"Knock") >= 5
    # The record shows how names and cards would look if they were sent in clear.
    for telltale in [b"cards", *map(str.encode, NAMES)]:
        assert telltale in record and telltale not in capture
    assert not any(text.encode() in capture for text in (CHAT, "Evangeline", code))
    game = [stream for ends, stream in tcp_streams(capture).items() if GAME_PORT in ends]
    assert sum(map(len, game)) > len(record)
    names = {name for stream in game for name in zmtp_commands(stream)}
    assert names == {b"HELLO", b"WELCOME", b"INITIATE", b"READY", b"MESSAGE"}


def test_among_several_hosts_each_guest_reaches_the_one_with_their_code(tmp_path):
    with Lan() as lan:
        upstairs, downstairs = lan.laptop(), lan.laptop()
        places = {"Annabelle": (upstairs, 47800), "Bartholomew": (downstairs, 47800)}
        hosts = {
            name: start_host(laptop, tmp_path / f"{name}'s", "--bots", 3, "--port", port)
            for name, (laptop, port) in (places | {"Clementine": (downstairs, 47802)}).items()
        }
        guests = {
            name: start_guest(lan.laptop(), tmp_path / name, code.title().replace("-", " "), name)
            for name, (_, code) in hosts.items()
        }
        for name, (host, _) in hosts.items():
            record = finish(host, [guests[name]]).read_bytes()
            assert [each for each in NAMES if each.encode() in record] == [name]
