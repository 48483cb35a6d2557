"""This module lists this machine's IPv4 networks."""

from ipaddress import IPv4Address, IPv4Interface

from tichu.engine.values import frozen

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"

# Linux, macOS, Windows and common tools give these names to VPNs and virtual adapters, which do not
# lead to the other players' laptops.
_TUNNELS = ("tun", "utun", "tap", "wg", "ppp", "ipsec", "zt", "nordlynx", "cscotun")
_TUNNEL_WORDS = ("vpn", "tunnel", "wireguard", "tailscale", "zerotier", "anyconnect", "warp")
_VIRTUAL = ("docker", "br-", "virbr", "vmnet", "vboxnet", "lxc", "lxd", "podman", "cni")
_VIRTUAL_WORDS = ("hyper-v", "virtualbox", "vmware", "vethernet")


@frozen
class Interface:
    """An `Interface` is one IPv4 address of a network adapter, with its netmask."""

    name: str
    ip: IPv4Interface

    @property
    def address(self) -> str:
        return str(self.ip.ip)

    @property
    def broadcast(self) -> str:
        return str(self.ip.network.broadcast_address)

    @property
    def tunnel(self) -> bool:
        return self._name_matches(_TUNNELS, _TUNNEL_WORDS)

    @property
    def virtual(self) -> bool:
        return self._name_matches(_VIRTUAL, _VIRTUAL_WORDS)

    def _name_matches(self, prefixes: tuple[str, ...], words: tuple[str, ...]) -> bool:
        name = self.name.lower()
        return name.startswith(prefixes) or any(word in name for word in words)


def interfaces() -> list[Interface]:
    """Return all interfaces but loopback, with the likeliest to reach other players first."""
    import ifaddr

    try:
        adapters = ifaddr.get_adapters()
    except OSError:
        return []
    found = [
        Interface(adapter.nice_name, IPv4Interface((ip.ip, ip.network_prefix)))
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not is_loopback(ip.ip)
    ]
    return sorted(found, key=lambda each: (each.tunnel or each.virtual, each.ip.is_link_local))


def local_addresses() -> list[str]:
    """Return the addresses at which other machines may reach this one, the likeliest first."""
    return [interface.address for interface in interfaces()]


def is_loopback(address: str) -> bool:
    return IPv4Address(address).is_loopback


def is_this_machine(address: str) -> bool:
    return is_loopback(address) or address in local_addresses()
