"""What a savage character carries besides weapons."""

from operator import not_
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from tapete_engine.base.frozen import Amount, Id, Name, Text
from tapete_engine.base.guarded import Plain
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.piece import require_unique
from tapete_engine.model.spot import LiesAt

MAX_ITEMS = 200
MAX_MONEY = 10**12


def _in_cents(amount: float) -> float:
    if round(amount, 2) != amount:
        raise ValueError(Phrase("money has at most two decimals"))
    return amount


WHOLE_CENTS = AfterValidator(_in_cents)
Money = Annotated[float, Field(ge=0, le=MAX_MONEY), WHOLE_CENTS]
Weight = Annotated[float, Field(ge=0, le=1_000_000)]


class SavageItem(Plain):
    """A thing, or a pile of things that are alike."""

    id: Id
    """Unique among the sheet's weapons and items."""
    name: Name | None = None
    """What it is called in text. The id stands in when there is none."""
    quantity: Amount = 1
    """How many there are. At 0 it cannot be used, given or dropped."""
    consumable: bool = False
    """Each use spends one."""
    state: Literal["equipped", "stowed", "dropped"] = "stowed"
    """An `equipped` thing is worn or in hand. Anybody within reach can pick up a `dropped` one."""
    lies_at: LiesAt = None
    """Its square, while it is `dropped` on a map. Left out if null."""
    weight: Weight | None = Field(default=None, exclude_if=lambda weight: weight is None)
    """Of one, in the table's own unit. No rule reads it. Left out if null."""
    notes: Text = Field(default="", exclude_if=not_)
    """Free text that no rule reads. Left out if empty."""

    @property
    def label(self) -> str:
        return self.name or self.id


def _unique(items: tuple[SavageItem, ...]) -> tuple[SavageItem, ...]:
    require_unique((item.id for item in items), "item")
    return items


Items = Annotated[tuple[SavageItem, ...], Field(max_length=MAX_ITEMS), AfterValidator(_unique)]
