"""Who counts as one client."""

from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network


@lru_cache(maxsize=4096)
def client_of(host: str) -> str:
    """An IPv6 subscriber has a whole /64 to pick addresses from."""
    try:
        address = IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
