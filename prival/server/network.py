from ipaddress import IPv4Address, ip_address

import ifaddr

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun")


def lan_addresses() -> list[str]:
    """This machine's addresses, the likeliest home network first. Reads the interfaces; contacts nothing."""
    ranked = {
        (adapter.nice_name.lower().startswith(_VIRTUAL), not address.ip.startswith("192.168."), address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
        and not (IPv4Address(address.ip).is_loopback or IPv4Address(address.ip).is_link_local)
    }
    return [address for *_, address in sorted(ranked)]


def reachable_addresses(interface: str) -> list[str]:
    """Where other devices can find a server that listens on this interface."""
    if ip_address(interface).is_unspecified:
        return lan_addresses()
    return [] if ip_address(interface).is_loopback else [interface]
