"""The guard on addresses, as a pure function: nothing here connects or looks a name up."""

import pytest
from pydantic import HttpUrl

from tapete_service.webhooks.addresses import Reach

NOT_PUBLIC = """
0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 100.100.100.200 127.0.0.1 127.255.0.9 168.63.129.16 169.254.169.254 172.16.0.1
172.31.255.255 192.0.0.192 192.0.2.1 192.88.99.1 192.168.1.1 198.18.0.1 198.51.100.1 203.0.113.1 224.0.0.1 240.0.0.1
255.255.255.255 :: ::1 ::10.0.0.1 ::8.8.8.8 ::ffff:127.0.0.1 ::ffff:169.254.169.254 64:ff9b::10.0.0.1 64:ff9b:1::1
100::1 2001::1 2001:db8::1 2002:7f00:1:: 3fff::1 fc00::1 fd00:ec2::254 fe80::1 fe80::1%eth0 fec0::1 ff02::1 ff0e::1
"""


@pytest.mark.parametrize("address", NOT_PUBLIC.split())
def test_an_address_that_is_not_public_is_refused(address):
    assert not Reach(()).allows("https", address)


@pytest.mark.parametrize("address", ["8.8.8.8", "172.32.0.1", "2606:4700::1", "::ffff:8.8.8.8", "64:ff9b::8.8.8.8"])
def test_a_public_address_needs_https(address):
    reach = Reach(["10.0.0.0/8"])
    assert (reach.allows("https", address), reach.allows("http", address)) == (True, False)


def test_a_listed_network_may_use_either_scheme_and_opens_no_other():
    reach = Reach(["10.2.0.0/16", "fd00:1::/64"])
    for scheme in ("http", "https"):
        assert all(reach.allows(scheme, one) for one in ("10.2.3.4", "::ffff:10.2.3.4", "fd00:1::9"))
        assert not any(reach.allows(scheme, one) for one in ("10.3.0.1", "127.0.0.1", "fd00:2::9"))


@pytest.mark.parametrize(
    "host",
    "127.1 2130706433 0x7f.0.0.1 0177.0.0.1 ①②⑦.0.0.1 127.0.0.1. [::ffff:7f00:1] a.example@10.0.0.1 "  # noqa: SIM905
    "localhost LOCALHOST. app.localhost database metadata.google.internal printer.local".split(),
)
def test_a_url_that_plainly_is_not_public_is_refused_however_it_is_spelled(host):
    assert "only public" in Reach(()).objection_to(HttpUrl(f"https://{host}/hook"))


def test_only_a_local_name_may_use_plain_http():
    reach = Reach(["10.0.0.0/8"])
    assert reach.objection_to(HttpUrl("http://bot:8080/")) is None
    assert reach.objection_to(HttpUrl("http://bot.games.svc.cluster.local/")) is None
    assert reach.objection_to(HttpUrl("https://hooks.example/")) is None
    assert "needs https" in reach.objection_to(HttpUrl("http://hooks.example/"))
    assert "only public" in reach.objection_to(HttpUrl("http://localhost/"))
