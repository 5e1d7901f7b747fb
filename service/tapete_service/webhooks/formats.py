"""What each kind of receiver takes: its body, its length, its rate, and how it says that it is gone."""

import html
import json
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tapete_service.text import Markup
from tapete_service.webhooks.pacing import Rate
from tapete_service.webhooks.targets import WebhookFormat

_SUPPRESS_EMBEDS = 1 << 2


class Service(NamedTuple):
    rate: Rate = Rate(1, 0)
    gone: tuple[int, ...] = (410,)
    content_type: str = "application/json"


SERVICES: dict[WebhookFormat, Service] = {
    "events": Service(),
    "discord": Service(Rate(5, 2), gone=(401, 404, 410)),
    "slack": Service(Rate(1, 1), gone=(403, 404, 410)),
    "text": Service(Rate(30, 5), content_type="text/plain; charset=utf-8"),
    "push": Service(gone=(404, 410), content_type="application/octet-stream"),
}


class Channel(NamedTuple):
    """A receiver of words."""

    markup: Markup
    room: int
    size: Callable[[str], int]
    body: Callable[[str, str | None], str]
    """From the words, and the user to mention."""

    def pieces(self, text: str) -> Iterator[str]:
        """As few as fit, cut between lines where that can be done."""
        lines: list[str] = []
        used = 0
        for line in (part for whole in text.split("\n") for part in self._parts(whole.rstrip())):
            if lines and used + self.size(line) > self.room:
                yield "\n".join(lines).rstrip()
                lines, used = [], 0
            if line or lines:
                lines.append(line)
                used += self.size(line) + 1
        if lines:
            yield "\n".join(lines).rstrip()

    def _parts(self, line: str) -> Iterator[str]:
        while len(line) > self.room or self.size(line) > self.room:
            part = line[: self.room]
            while (size := self.size(part)) > self.room:
                part = part[: len(part) * self.room // size]
            part = part.rpartition(" ")[0] or part
            # An escape stays with what it escapes.
            part = part[:-1] if (len(part) - len(part.rstrip("\\"))) % 2 else part
            yield part
            line = line[len(part) :].lstrip()
        yield line


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _discord(text: str, mention: str | None) -> str:
    allowed = {"parse": [], "users": [mention]} if mention else {"parse": []}
    content = f"<@{mention}> {text}" if mention else text
    return compact({"content": content, "allowed_mentions": allowed, "flags": _SUPPRESS_EMBEDS})


def _for_slack(text: str) -> str:
    return html.escape(text, quote=False).replace("@", "@\u200b")


def _slack(text: str, mention: str | None) -> str:
    """Slack's markup has no escape, so the words go as plain text, and a mention in a block of its own."""
    words = _for_slack(text)
    message = {"text": words, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
    if not mention:
        return compact(message)
    parts = ({"type": "mrkdwn", "text": f"<@{mention}>"}, {"type": "plain_text", "text": words, "emoji": False})
    blocks = [{"type": "section", "text": part} for part in parts]
    return compact(message | {"text": f"<@{mention}> {words}", "blocks": blocks})


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


CHANNELS: dict[WebhookFormat, Channel] = {
    # Of Discord's 2,000 characters, the rest is for a mention.
    "discord": Channel("markdown", 1_970, _utf16_length, _discord),
    "slack": Channel("plain", 3_000, lambda text: _utf16_length(_for_slack(text)), _slack),
    # ntfy turns 4,096 bytes into an attachment.
    "text": Channel("plain", 4_000, lambda text: len(text.encode()), lambda text, _: text),
}
