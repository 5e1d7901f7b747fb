"""Web Push: a notice encrypted for one browser (RFC 8291), under the server's own key (RFC 8292). Slow to import."""

import json
import time
from datetime import datetime
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid, VapidException, b64urlencode
from pydantic import HttpUrl
from pywebpush import WebPusher

from tapete_service.webhooks.targets import PushKeys, Target

# For how long a push service keeps a notice for a phone that is off, unless its deadline comes first.
_KEPT_SECONDS = 2 * 86_400
_SIGNATURE_SECONDS = 12 * 3_600


class Pusher:
    def __init__(self, private_key: str) -> None:
        self._vapid = Vapid.from_raw(private_key.encode())
        # Or it would refuse a server whose name has no dot.
        self._vapid.conf["no-strict"] = True
        point = self._vapid.public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.public_key: str = b64urlencode(point)

    def can_reach(self, endpoint: HttpUrl, keys: PushKeys) -> bool:
        """Whether a notice could be made for this subscription. Nothing is sent."""
        try:
            self.encrypted(keys, "{}")
            self._vapid.sign({"aud": _origin(str(endpoint)), "sub": ""})
        except (ValueError, VapidException):
            return False
        return endpoint.username is None and endpoint.password is None

    @staticmethod
    def encrypted(keys: PushKeys, notice: str) -> bytes:
        body: bytes = WebPusher({"endpoint": "", "keys": keys.model_dump()}).encode(notice.encode())["body"]
        return body

    def headers(self, target: Target, notice: str) -> dict[str, str]:
        now = time.time()
        claims = {"aud": _origin(target.url), "sub": target.contact, "exp": int(now) + _SIGNATURE_SECONDS}
        deadline = json.loads(notice)["deadline"]
        left = datetime.fromisoformat(deadline).timestamp() - now if deadline else _KEPT_SECONDS
        kept = int(min(max(left, 0), _KEPT_SECONDS))
        return {**self._vapid.sign(claims), "Content-Encoding": "aes128gcm", "TTL": str(kept), "Urgency": "high"}


def _origin(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}"
