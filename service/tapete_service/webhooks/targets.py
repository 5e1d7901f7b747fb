"""What a seat asks of a webhook, and how that is stored."""

import re
from typing import Annotated, Literal, Self

from pydantic import Field, HttpUrl, StringConstraints, model_validator

from tapete_engine.base.frozen import Frozen
from tapete_engine.base.phrase import Phrase
from tapete_service.text import Language

WebhookFormat = Literal["events", "discord", "slack", "text", "push"]
Occasion = Literal["everything", "my_turn"]
View = Literal["own", "spectator"]

_USER_IDS = {"discord": re.compile("[0-9]{1,20}"), "slack": re.compile("[UW][A-Z0-9]{2,20}")}


class PushKeys(Frozen):
    """The `keys` of a browser's `PushSubscription`, as its `toJSON()` gives them."""

    p256dh: Annotated[str, StringConstraints(pattern="^[A-Za-z0-9_-]{87}=?$")]
    """The browser's public key, in base64url."""
    auth: Annotated[str, StringConstraints(pattern="^[A-Za-z0-9_-]{22}(==)?$")]
    """Its authentication secret, in base64url."""


class NewWebhook(Frozen):
    """Where to post, what, and when."""

    url: Annotated[HttpUrl, Field(repr=False)]
    """A public https address, or one in a network that the operator lists. For `push`, the subscription's endpoint."""
    format: WebhookFormat = "events"
    """`events` posts signed JSON. `discord`, `slack` and `text` post words, and `push` is Web Push."""
    on: Occasion | None = None
    """`my_turn` posts only when the seat gets a turn or a decision. By default `everything`, which `push` cannot be."""
    view: View | None = None
    """Whose view is posted. By default the seat's `own` for `events` and `push`, and a `spectator`'s for the rest."""
    lang: Language | None = None
    """The language of the words; by default, the request's."""
    mention: Annotated[str, StringConstraints(max_length=21)] | None = None
    """With `my_turn`, the id of the Discord or Slack user to ping."""
    brief: bool = False
    """For words on `everything`: a line for each turn, or for each target of a mob, with no dice."""
    keys: PushKeys | None = None
    """For `push`, which needs them."""

    @model_validator(mode="after")
    def _fits_its_format(self) -> Self:
        if (self.format == "push") != (self.keys is not None):
            raise ValueError(Phrase("`keys` goes with the format `push`, which needs it"))
        if self.format == "push" and self.on == "everything":
            raise ValueError(Phrase("the format `push` is only for `my_turn`"))
        if self.brief and (self.format in ("events", "push") or self.on == "my_turn"):
            raise ValueError(Phrase("`brief` is only for words, on `everything`"))
        if self.mention is not None:
            if self.on != "my_turn" or self.format not in _USER_IDS:
                raise ValueError(Phrase("`mention` is only for `my_turn`, on Discord or Slack"))
            if not _USER_IDS[self.format].fullmatch(self.mention):
                raise ValueError(Phrase("`mention` takes a user's id, not a name: digits on Discord, U… on Slack"))
        return self

    def target(self, seat: str, language: Language, host: str) -> "Target":
        return Target(
            url=str(self.url),
            format=self.format,
            on=self.on or ("my_turn" if self.format == "push" else "everything"),
            view=self.view or ("own" if self.format in ("events", "push") else "spectator"),
            lang=self.lang or language,
            mention=self.mention,
            brief=self.brief,
            keys=self.keys,
            seat=seat,
            contact=f"https://{host}" if self.format == "push" else None,
        )


class Target(Frozen):
    """A `NewWebhook` with its defaults filled in. It never changes."""

    url: Annotated[str, Field(repr=False)]
    format: WebhookFormat
    on: Occasion
    view: View
    lang: Language
    mention: str | None
    brief: bool = False
    keys: Annotated[PushKeys | None, Field(repr=False)]
    seat: str
    """Whose log and turns it follows: its maker's, or that of the seat that the maker acted as."""
    contact: str | None
    """A push service asks who is sending. This is the server, by the name that the browser knew it by."""
