"""An effect: one thing that an Edge, a condition, an injury or a modifier does, as data."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from tapete_engine.base.frozen import Bonus, Name
from tapete_engine.base.guarded import Plain
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.traits import TraitName
from tapete_engine.model.savage.vocabulary import PERKS, Penalty, Perk, checked_fact

Does = Literal["add", "step", "cancel", "reroll", "die", "grant"]
Facts = Annotated[tuple[Annotated[Name, AfterValidator(checked_fact)], ...], Field(max_length=8)]
_DAMAGE_DICE = (4, 6, 8, 10, 12)


class Effect(Plain):
    """One thing that an Edge or a condition does."""

    does: Does = "add"
    """`add` the value; `step` a die by that many sizes; `cancel` up to that many points of penalties; give a free
    `reroll`; add a damage `die` with that many sides; or `grant` a perk."""
    applies_to: Annotated[tuple[TraitName, ...], Field(min_length=1, max_length=50)]
    """What it bears on: any of these traits, scopes or, for `grant`, perks. `GET /v1/rulesets` lists them.
    The names of perks are the engine's own, and may change. To borrow a built-in behaviour, use `includes`."""
    value: Bonus = 1
    """Negative for a penalty."""
    when: Facts = ()
    """What must all be true of the roll, such as `ranged`, `not:moved` or `foe:undead`."""
    penalties: Annotated[tuple[Penalty, ...], Field(max_length=20)] = ()
    """Those that `cancel` works on; with none, any."""
    group: Name | None = None
    """Of the bonuses of one group only the highest counts, and of its penalties the worst. With none, it adds up."""
    for_followers: bool = False
    """It bears on those whom the bearer's leadership reaches, and not on the bearer (S53)."""

    @model_validator(mode="after")
    def _fits_what_it_does(self) -> Self:
        if self.does == "grant" and (unknown := sorted(set(self.applies_to) - PERKS)):
            raise ValueError(Phrase("{perk!r} is no perk that can be granted", perk=unknown[0]))
        if self.does == "die" and self.value not in _DAMAGE_DICE:
            raise ValueError(Phrase("a damage die has 4, 6, 8, 10 or 12 sides"))
        if self.does in ("cancel", "grant") and self.value < 1:
            raise ValueError(Phrase("what is cancelled or granted is at least 1"))
        return self


# The catalogue's shorthand. Several scopes or facts are written with spaces between them.


def _written(does: Does, applies_to: str, value: int, when: str, **rest: object) -> Effect:
    fields = {"does": does, "applies_to": applies_to.split(), "value": value, "when": when.split()}
    return Effect.model_validate(fields | rest)


def add(applies_to: str, value: int, when: str = "", *, group: str | None = None) -> Effect:
    return _written("add", applies_to, value, when, group=group)


def step(applies_to: str, sizes: int, when: str = "") -> Effect:
    return _written("step", applies_to, sizes, when)


def cancel(applies_to: str, points: int, *penalties: Penalty, when: str = "") -> Effect:
    return _written("cancel", applies_to, points, when, penalties=penalties)


def free_reroll(applies_to: str, when: str = "") -> Effect:
    return _written("reroll", applies_to, 1, when)


def damage_die(applies_to: str, sides: int, when: str = "") -> Effect:
    return _written("die", applies_to, sides, when)


def grant(perk: Perk, value: int = 1, when: str = "") -> Effect:
    return _written("grant", perk, value, when)


def for_followers(effect: Effect) -> Effect:
    return effect.but(for_followers=True)
