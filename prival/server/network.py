"""This machine's addresses. It reads the interfaces, and contacts nothing."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, ip_address

import ifaddr

# Linux and macOS name an adapter by its kind, and Windows by its maker.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|lx[cd]br|vmnet|vbox|u?tun|tap|wg|zt|ppp)"
    r"|virtual|vmware|hyper-v|vpn|wireguard|wintun|tunnel|tailscale|zerotier|hamachi",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Network:
    address: str
    adapter: str

    @property
    def is_virtual(self) -> bool:
        return bool(_VIRTUAL.search(self.adapter))


def networks() -> list[Network]:
    """The likeliest home network first."""
    found = {
        each.ip: Network(each.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not (IPv4Address(each.ip).is_loopback or IPv4Address(each.ip).is_link_local)
    }
    return sorted(
        found.values(), key=lambda each: (each.is_virtual, not each.address.startswith("192.168."), each.address)
    )


def lan_addresses() -> list[str]:
    return [each.address for each in networks()]


def reachable_addresses(interface: str) -> list[str]:
    """Where other devices can find a server that listens on this interface."""
    if ip_address(interface).is_unspecified:
        return lan_addresses()
    return [] if ip_address(interface).is_loopback else [interface]
