"""A fight of the special ruleset: the initiative order, and the points left in the turn."""

from typing import Annotated, Literal, Self

from tapete_engine.base.access import GmOnly, Public, SecretOf
from tapete_engine.base.guarded import Inside, Plain
from tapete_engine.model.encounter import BaseCombatant, BaseEncounter


class InitiativeTerms(Plain):
    """What a combatant's place in the order rests on, besides the total (F9)."""

    modifier: int = 0
    """The `initiative_modifier` that it joined with."""
    advantage: bool = False
    """It joined with advantage on the initiative die."""
    disadvantage: bool = False
    """It joined with disadvantage on the initiative die."""
    reflexes: int = 0
    """Perception + Agility, which breaks a tie."""
    roll_off: tuple[int, ...] = ()
    """The dice that break a tie in both."""


class SpecialCombatant(BaseCombatant):
    """One character's place in the initiative order. Its `id` is the character's."""

    status: Annotated[Literal["waiting", "acting", "done"], Public()] = "done"
    """Where it stands in this round. Always `done` in a fight with no turn order."""
    initiative: Annotated[int | None, Public()] = None
    """The total that sets its place (F9); null until it is rolled."""
    initiative_terms: Annotated[InitiativeTerms, GmOnly()] = InitiativeTerms()
    """What else its place rests on. For all but the GM, every field has its default."""

    @property
    def rank(self) -> tuple[int, ...]:
        return (self.initiative or 0, self.initiative_terms.reflexes, *self.initiative_terms.roll_off)


class SpecialEncounter(BaseEncounter):
    """A fight, with or without a turn order."""

    system: Literal["special"] = "special"
    uses_initiative: Annotated[bool, Public()] = True
    """Without it, anyone acts in any order and no action points are counted."""
    combatants: Annotated[tuple[SpecialCombatant, ...], Inside()] = ()
    """In the order of their turns."""
    action_points: Annotated[int | None, SecretOf("acting")] = None
    """What the acting character has left. Null between turns, and when their numbers are secret."""

    @property
    def has_order(self) -> bool:
        return self.uses_initiative

    @property
    def characters(self) -> tuple[str, ...]:
        return tuple(one.id for one in self.combatants)

    @property
    def current(self) -> str | None:
        return self.acting[-1] if self.acting else None

    @property
    def acting_now(self) -> tuple[str, ...]:
        return self.acting

    def combatant(self, character: str) -> SpecialCombatant:
        return next(one for one in self.combatants if one.id == character)

    def with_combatant(self, character: str, **changes: object) -> Self:
        combatants = (one.but(**changes) if one.id == character else one for one in self.combatants)
        return self.but(combatants=tuple(sorted(combatants, key=lambda one: one.rank, reverse=True)))

    def between_turns(self) -> Self:
        return self.but(acting=(), action_points=None, deadline=None)
