"""This module words the advice for guests who cannot connect, for the host and the doctor."""

import sys
import textwrap

from tichu.protocol.joining.beacon import DEFAULT_PORT, pairing_port
from tichu.protocol.joining.discovery import DISCOVERY_PORT
from tichu.protocol.joining.interfaces import Interface, interfaces
from tichu.protocol.runtime.qr_code import PHONE_PORT

SHARE_PORT = 47798
SYSTEMS = {"linux": "Linux", "darwin": "macOS", "win32": "Windows"}

NO_NETWORK = (
    "This laptop is on no network. Join the same Wi-Fi as the others, or a phone's hotspot: "
    "it needs no internet."
)
ISOLATION = (
    "Guest, hotel and café Wi-Fi often keeps laptops apart (client isolation), and no setting of "
    "yours changes that. Turn on a phone's hotspot and all join it: the game uses no mobile data."
)
MACOS_PERMISSION = (
    "On macOS, let your terminal use the local network: "
    "System Settings > Privacy & Security > Local Network."
)


def unreached_advice(port: int) -> list[str]:
    """Return advice for a host that nobody has reached, with the likeliest cause first."""
    networks = interfaces()
    if not networks:
        return [NO_NETWORK]
    address = shown_address(networks[0].address, port)
    return [
        f"Guests must be on the same network as this laptop ({networks[0].ip.network}). "
        f"If they are, let them try:\n  tichu-join --host {address}",
        *vpn_advice(networks),
        f"A firewall here may be in the way. {firewall_advice(sys.platform, port)}",
        *([MACOS_PERMISSION] if sys.platform == "darwin" else []),
        ISOLATION,
        f"To find out which it is, run this on a guest's laptop:\n  tichu doctor --host {address}",
    ]


def shown_address(address: str, port: int) -> str:
    """Return the address as a guest would type it."""
    return address if port == DEFAULT_PORT else f"{address}:{port}"


def vpn_advice(networks: list[Interface]) -> list[str]:
    if not (tunnels := sorted({network.name for network in networks if network.tunnel})):
        return []
    return [
        f"A VPN seems to be on here ({', '.join(tunnels)}). Turn it off for the evening, "
        "or switch on its setting for local network (LAN) access."
    ]


def firewall_advice(system: str, port: int) -> str:
    """Return how to open the firewall of a host whose `sys.platform` is `system`."""
    last = pairing_port(port)
    if system == "win32":
        return (
            "On Windows, set this Wi-Fi to Private (Settings > Network & internet), and tick "
            "Python under Windows Security > Firewall & network protection > "
            "Allow an app through firewall."
        )
    if system == "darwin":
        return (
            "On macOS, open System Settings > Network > Firewall > Options, turn off "
            '"Block all incoming connections", and allow Python.'
        )
    return (
        f"On Linux, open TCP {port}-{last} and UDP {DISCOVERY_PORT}. With ufw or firewalld:\n"
        f"  sudo ufw allow {port}:{last}/tcp && sudo ufw allow {DISCOVERY_PORT}/udp\n"
        f"  sudo firewall-cmd --add-port={port}-{last}/tcp --add-port={DISCOVERY_PORT}/udp\n"
        f"The page for phones needs TCP {PHONE_PORT} too, and tichu share TCP {SHARE_PORT}."
    )


def as_list(paragraphs: list[str], width: int = 80) -> str:
    """Format advice as a wrapped list. An indented line is a command, and stays whole."""
    width = max(30, min(width, 100)) - 3
    items = []
    for paragraph in paragraphs:
        lines = [
            part
            for line in paragraph.splitlines()
            for part in ([line] if line.startswith(" ") else _wrap(line, width))
        ]
        items.append("- " + "\n  ".join(lines))
    return "\n".join(items)


def _wrap(line: str, width: int) -> list[str]:
    return textwrap.wrap(line, width, break_on_hyphens=False, break_long_words=False)
