"""Which addresses the server may call on a user's word. Nothing here connects, or looks a name up."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from pydantic import HttpUrl

from tapete_engine.base.phrase import Phrase

Address = IPv4Address | IPv6Address

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Some versions of Python take these for global: protocols' own, tunnels that hide an IPv4 address, examples, and the
# address at which Azure's machines reach their host.
_SPECIAL = tuple(
    map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "168.63.129.16/32", "2001::/23", "2002::/16", "3fff::/20"))
)
_LOCAL_ENDINGS = (".local", ".internal", ".lan", ".home.arpa", ".svc")


def is_public(address: Address) -> bool:
    if address in _NAT64:
        return is_public(IPv4Address(address.packed[-4:]))
    routed = address in _GLOBAL_UNICAST if address.version == 6 else not address.is_multicast
    return routed and address.is_global and not any(address in network for network in _SPECIAL)


class Reach:
    """Public addresses over https, and the networks that the operator lists over either scheme."""

    def __init__(self, networks: Iterable[str]) -> None:
        self._networks = tuple(map(ip_network, networks))

    def allows(self, scheme: str, host: str) -> bool:
        """`host` is an IP address."""
        address = ip_address(host)
        if isinstance(address, IPv6Address):
            address = address.ipv4_mapped or address
        return any(address in network for network in self._networks) or (scheme == "https" and is_public(address))

    def objection_to(self, url: HttpUrl) -> Phrase | None:
        """What can be told from the URL alone. Where a name leads is checked at each connection."""
        if self._may_allow(url.scheme, host := (url.host or "").strip("[]").rstrip(".")):
            return None
        if self._may_allow("https", host):
            return Phrase("url: a public address needs https.")
        return Phrase("url: this server calls only public addresses, and the networks that its operator lists.")

    def _may_allow(self, scheme: str, host: str) -> bool:
        if f".{host}".endswith(".localhost"):
            return self.allows(scheme, "127.0.0.1") or self.allows(scheme, "::1")
        try:
            return self.allows(scheme, host)
        except ValueError:
            is_local = "." not in host or host.endswith(_LOCAL_ENDINGS)
            return bool(self._networks) if is_local else scheme == "https"
