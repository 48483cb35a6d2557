"""This machine's IPv4 networks."""

from ipaddress import IPv4Address, IPv4Interface

from tichu.engine.values import frozen

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"

# How the three systems and the common tools name adapters that lead to no other laptop nearby.
_TUNNELS = ("tun", "utun", "tap", "wg", "ppp", "ipsec", "zt", "nordlynx", "cscotun")
_TUNNEL_WORDS = ("vpn", "tunnel", "wireguard", "tailscale", "zerotier", "anyconnect", "warp")
_VIRTUAL = ("docker", "br-", "virbr", "vmnet", "vboxnet", "lxc", "lxd", "podman", "cni")
_VIRTUAL_WORDS = ("hyper-v", "virtualbox", "vmware", "vethernet")


@frozen
class Interface:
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
        return self._named(_TUNNELS, _TUNNEL_WORDS)

    @property
    def virtual(self) -> bool:
        return self._named(_VIRTUAL, _VIRTUAL_WORDS)

    def _named(self, beginnings: tuple[str, ...], words: tuple[str, ...]) -> bool:
        name = self.name.lower()
        return name.startswith(beginnings) or any(word in name for word in words)


def interfaces() -> list[Interface]:
    """All but loopback, the likeliest to be the room's network first."""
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
    """Where other machines may reach this one, the likeliest first."""
    return [interface.address for interface in interfaces()]


def is_loopback(address: str) -> bool:
    return IPv4Address(address).is_loopback


def is_this_machine(address: str) -> bool:
    return is_loopback(address) or address in local_addresses()
