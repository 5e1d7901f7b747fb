"""A listener on loopback for webhooks to post to, and stand-ins for the services, which refuse what those would."""

import base64
import json
import re
import secrets
import threading
import time
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import urlsplit

import http_ece
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from standardwebhooks import Webhook

from tests.support.programs import eventually
from tests.support.server import ok

LOOPBACK = {"webhook_networks": "127.0.0.0/8"}


class Post(NamedTuple):
    path: str
    headers: dict
    body: bytes
    at: float


class Listener(ThreadingHTTPServer):
    request_queue_size = 1_024

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.inboxes = {}
        self.socket = tls.wrap_socket(self.socket, server_side=True) if tls else self.socket
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        for inbox in self.inboxes.values():
            inbox.open.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A server that is killed leaves in mid-request."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        if len(body := self.rfile.read(length)) < length:
            return
        post = Post(self.path, {name.lower(): value for name, value in self.headers.items()}, body, time.time())
        status, headers = self.server.inboxes[urlsplit(self.path).path].take(post)
        self.send_response(status)
        for name, value in {"Content-Length": 0, **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


class Inbox:
    """One address, which takes signed events. `answers` are given first, and `open` is cleared to make it hang."""

    format = "events"

    def __init__(self, listener):
        path = f"/{secrets.token_hex(8)}"
        listener.inboxes[path] = self
        self.url = listener.url + path
        self.tried, self.accepted, self.refused, self.answers = [], [], [], deque()
        self.open = threading.Event()
        self.open.set()

    def request(self, **options):
        return {"url": self.url, "format": self.format, **options}

    def hook(self, seat, as_seat=None, **options):
        query = {"as_seat": as_seat} if as_seat else {}
        self.added = ok(seat.post("/webhooks", self.request(**options), **query), 201)
        self.seat, self.path = seat, f"/webhooks/{self.added['id']}"
        return self

    def state(self):
        return ok(self.seat.get(self.path))

    def take(self, post):
        self.tried.append(post)
        self.open.wait()
        with suppress(IndexError):
            return self.answers.popleft()
        if refusal := self.refusal(post):
            self.refused.append(refusal)
            return refusal, self.headers(post)
        self.accepted.append(post)
        return 200, self.headers(post)

    def headers(self, post):
        return {}

    def accepted_within(self, seconds, post):
        return [one for one in self.accepted if post.at - one.at < seconds]

    def refusal(self, post):
        return None

    def read(self, post):
        return Webhook(self.added["secret"]).verify(post.body, post.headers)

    def messages(self, count=0):
        """Once there are that many."""
        eventually(lambda: len(self.accepted) >= count or self.refused, 30)
        assert not self.refused
        return [self.read(post) for post in list(self.accepted)]

    def events(self):
        """With repeats dropped by id. A repeat has to be the same bytes."""
        first = {}
        for post in list(self.accepted):
            assert first.setdefault(post.headers["webhook-id"], post).body == post.body
        return [event for post in first.values() for event in json.loads(post.body)["data"]["events"]]

    def has_all_of(self, log):
        eventually(lambda: self.events()[-1:] == log[-1:])
        return self.events() == log


class Discord(Inbox):
    format = "discord"

    def refusal(self, post):
        if not post.headers["user-agent"].startswith("DiscordBot ("):
            return 403
        message = json.loads(post.body)
        mentions = message.get("allowed_mentions", {})
        if post.headers["content-type"] != "application/json" or (
            "users" in mentions.get("parse", ()) and "users" in mentions
        ):
            return 400
        if not 0 < len(message["content"].strip().encode("utf-16-le")) // 2 <= 2_000:
            return 400
        return 429 if len(self.accepted_within(2, post)) >= 5 else None

    def headers(self, post):
        """Discord publishes no figure but these. Five in two seconds is what it is known to give a webhook."""
        recent = self.accepted_within(2, post) or [post]
        return {"X-RateLimit-Remaining": max(0, 5 - len(recent)), "X-RateLimit-Reset-After": recent[0].at + 2 - post.at}

    def read(self, post):
        return json.loads(post.body)["content"]

    def pinged(self):
        """Without `allowed_mentions`, Discord pings whoever the words name."""
        found = []
        for message in (json.loads(post.body) for post in self.accepted):
            allowed = message.get("allowed_mentions", {"parse": ["users", "everyone"]})
            named = re.findall(r"<@[!&]?(\d+)>|@(everyone|here)", message["content"])
            found += [one or crowd for one, crowd in named if allowed.get("parse") or one in allowed.get("users", ())]
        return found


class Slack(Inbox):
    format = "slack"

    def refusal(self, post):
        message = json.loads(post.body)
        blocks = [block["text"]["text"] for block in message.get("blocks", ())]
        if not 0 < len(message["text"]) <= 4_000 or any(len(text) > 3_000 for text in blocks):
            return 400
        # One a second, with a short burst let through.
        return 429 if len(self.accepted_within(0.95, post)) >= 2 or len(self.accepted_within(5, post)) > 6 else None

    def read(self, post):
        return json.loads(post.body)["text"]

    def pinged(self):
        return [one for text in self.messages() for one in re.findall(r"<[@!]([^>]+)>", text)]


class Ntfy(Inbox):
    format = "text"

    def refusal(self, post):
        """Past its length ntfy makes an attachment, which is as good as lost."""
        if not 0 < len(post.body) < 4_096:
            return 413
        refilled = (post.at - self.accepted[0].at) / 5 if self.accepted else 0
        return 429 if len(self.accepted) >= 60 + refilled else None

    def read(self, post):
        return post.body.decode()


def _encoded(raw):
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def _decoded(text):
    return base64.urlsafe_b64decode(text + "==")


class PushService(Inbox):
    """And the browser behind it, which subscribed with `server_key`."""

    format = "push"

    def __init__(self, listener, server_key):
        super().__init__(listener)
        self._origin, self._server_key = listener.url, server_key
        self._private, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        public = self._private.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.keys = {"p256dh": _encoded(public), "auth": _encoded(self._auth)}

    def request(self, **options):
        return super().request(**{"keys": self.keys, **options})

    def refusal(self, post):
        token, key = re.fullmatch(r"vapid t=(.+), ?k=(.+)", post.headers["authorization"]).groups()
        signed, _, signature = token.rpartition(".")
        halves = (int.from_bytes(half) for half in (_decoded(signature)[:32], _decoded(signature)[32:]))
        public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decoded(self._server_key))
        public.verify(utils.encode_dss_signature(*halves), signed.encode(), ec.ECDSA(hashes.SHA256()))
        claims = json.loads(_decoded(signed.partition(".")[2]))
        is_current = 0 < claims["exp"] - post.at <= 86_400 and claims["sub"].startswith(("https://", "mailto:"))
        if key != self._server_key or claims["aud"] != self._origin or not is_current:
            return 403
        if post.headers["content-encoding"] != "aes128gcm" or not post.headers["ttl"].isdigit():
            return 400
        return 413 if len(post.body) > 4_096 else None

    def read(self, post):
        return json.loads(http_ece.decrypt(post.body, private_key=self._private, auth_secret=self._auth))


def browser_of(listener, server):
    return PushService(listener, ok(server.http.get("/v1/push-key"))["key"])
