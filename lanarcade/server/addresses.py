"""This machine's own addresses, read from its interfaces. No outside address is ever probed."""

import ipaddress

import ifaddr

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "tap", "wg", "tailscale", "zt")


def is_loopback(address: str) -> bool:
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address == "localhost"


def own_addresses(bound: str) -> list[str]:
    """Where a server bound to this address can be reached, the likeliest for a friend on the LAN first."""
    if bound not in ("", "0.0.0.0", "::"):
        return [bound]
    ranked = []
    for adapter in ifaddr.get_adapters():
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or "virtual" in name or "vpn" in name
        for ip in adapter.ips:
            address = ipaddress.ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
            unusable = address.version == 6 and (address.is_link_local or bound == "0.0.0.0")
            if not address.is_loopback and not unusable:
                ranked.append(((address.version, virtual, address.is_link_local), str(address)))
    return [address for _, address in sorted(ranked)] or ["127.0.0.1"]
