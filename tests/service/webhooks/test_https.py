"""A receiver on loopback that speaks TLS, with certificates made here."""

import ssl
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from tests.support.receivers import LOOPBACK, Inbox, Listener
from tests.support.server import Server, ok

pytestmark = pytest.mark.slow


def self_signed(path, host, days_left=1):
    """Writes the certificate and its key, and gives the certificate."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, path.stem)])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(9), now + timedelta(days_left))
    signed = builder.add_extension(x509.SubjectAlternativeName([host]), critical=False).sign(key, hashes.SHA256())
    certificate = signed.public_bytes(Encoding.PEM)
    path.write_bytes(certificate + key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    return certificate


def listener_with(certificate):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    return Listener(tls)


def test_only_a_trusted_current_certificate_for_that_host_gets_a_post(tmp_path, monkeypatch):
    here = x509.IPAddress(ip_address("127.0.0.1"))
    trusted = (
        self_signed(tmp_path / "good.pem", here),
        self_signed(tmp_path / "expired.pem", here, days_left=-1),
        self_signed(tmp_path / "anothers.pem", x509.DNSName("bot.example")),
    )
    self_signed(tmp_path / "unknown.pem", here)
    (tmp_path / "trusted.pem").write_bytes(b"".join(trusted))
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "trusted.pem"))
    with Server(tmp_path, **LOOPBACK) as server:
        gm = server.open_table()
        for name in ("expired", "anothers", "unknown"):
            with listener_with(tmp_path / f"{name}.pem") as listener:
                inbox = Inbox(listener).hook(gm)
                assert ok(gm.post(f"{inbox.path}/test"))["failure"]["reason"] == "certificate", name
                assert inbox.tried == []
                gm.request("DELETE", inbox.path)
        with listener_with(tmp_path / "good.pem") as listener:
            inbox = Inbox(listener).hook(gm)
            events = ok(gm.post("/roll", {"notation": "d6"}))["events"]
            assert inbox.messages(1)[0]["data"]["events"] == events
