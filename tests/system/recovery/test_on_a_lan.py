"""Hosts that move, vanish and return, among laptops in network namespaces."""

import signal

import pytest

from tests.support.namespaces import Lan
from tests.support.processes import complaint, next_line
from tests.system.recovery.lan_game import CODE, Room
from tichu.protocol.joining.discovery import ANNOUNCEMENT_PORT, DISCOVERY_PORT


def test_a_guest_finds_the_host_again_at_a_new_address_and_port(tmp_path):
    with Lan() as lan:
        room = Room(lan, tmp_path, ["Ana", "Ben"])
        host = room.host("Ana", "--rounds", 2, "--bots", 3)
        room.join("Ben", CODE)
        room.wait_for(5)
        host.kill()
        host.wait()
        room.laptops["Ana"].move_to("10.77.0.99")
        host = room.host("Ana", "--resume", "--port", 47900)
        assert not room.finish(host, "host").game.voids


@pytest.mark.parametrize(
    "dropped",
    [
        [f"udp dport {DISCOVERY_PORT}", "meta pkttype broadcast"],
        [f"udp dport {DISCOVERY_PORT}", f"udp dport {ANNOUNCEMENT_PORT} meta pkttype host"],
        [f"udp dport {ANNOUNCEMENT_PORT}"],
    ],
    ids=["announced to the guest", "announced to all", "searched for"],
)
def test_each_way_to_learn_of_the_hosts_new_address_is_enough(tmp_path, dropped):
    with Lan() as lan:
        room = Room(lan, tmp_path, ["Ana", "Ben"])
        room.host("Ana", "--rounds", 50, "--bots", 3)
        room.join("Ben", CODE)
        room.wait_for(5)
        for laptop in room.laptops.values():
            for packets in dropped:
                laptop.firewall(f"{packets} drop")
        room.laptops["Ana"].move_to("10.77.0.99")
        room.wait_for(room.progress("host") + 20)


def test_a_guest_on_the_dead_hosts_own_laptop_follows_the_game_to_another(tmp_path):
    with Lan() as lan:
        room = Room(lan, tmp_path, ["Ana", "Ben"])
        host = room.host("Ana", "--rounds", 2, "--bots", 2)
        for name in room.laptops:
            room.join(name, CODE)
        room.wait_for(5)
        host.kill()
        host.wait()
        assert len(room.finish(room.host("Ben", "--take-over")).successions) == 1


def test_the_old_host_cannot_split_the_table_and_its_player_gets_her_seat_back(tmp_path):
    with Lan() as lan:
        room = Room(lan, tmp_path, ["Ana", "Ben", "Cleo"])
        old = room.host("Ana", "--rounds", 3, "--bots", 1)
        for name in room.laptops:
            room.join(name, CODE)
        first = next_line(room.guests["Ben"])
        ana = room.guests["Ana"]
        ana.kill()  # her lid closes, with the host asleep under it
        ana.wait()
        old.send_signal(signal.SIGSTOP)
        room.laptops["Ana"].cut_off()

        new = room.host("Ben", "--take-over")
        assert "goes on here, with 2 of its 3 people" in new.stderr.readline()
        room.laptops["Ana"].reconnect()
        old.send_signal(signal.SIGCONT)
        assert "This game has moved on to Ben's laptop" in complaint(old)
        assert "has moved on to Ben's laptop" in complaint(room.start_host("Ana", "--resume"))

        room.join("Ana")
        audit = room.finish(new)
        assert list(audit.game.results[0].totals) == first["total"]
        assert len(audit.game.voids) <= 1 and not audit.proxy_moves
        assert [each.by_majority for each in audit.successions] == [True]
