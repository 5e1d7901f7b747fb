"""Events that tell of powers."""

from typing import Annotated, Any, Literal

from tapete_engine.base.access import Mention, Public, SecretOf, Subject
from tapete_engine.base.frozen import Id
from tapete_engine.base.guarded import Inside
from tapete_engine.dice.traced import Die, Modifiers, only_declared
from tapete_engine.model.map import Square
from tapete_engine.model.savage.encounter import SavageEncounter, TurnUsage
from tapete_engine.model.savage.powers.running import RunningPower
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.events.rolls import ShotOutcome
from tapete_engine.table.event import EncounterEvent, Event, SheetEvent, SheetNumbersEvent

Ending = Literal["lapsed", "dropped", "backlash", "dispelled", "incapacitated", "removed"]


class PowerDeclared(Event):
    """A character begins to cast (P3)."""

    type: Literal["power_declared"] = "power_declared"
    caster: Annotated[Id, Subject()]
    """A character's id."""
    power: Annotated[str, Public()]
    """Its English name."""
    name: Annotated[str | None, Public()] = None
    """What its caster calls it, if that is a name of their own."""
    targets: Annotated[tuple[Id, ...], Mention()] = ()
    """The ids of those whom it is meant for."""
    at_square: Annotated[Square | None, Public()] = None
    """On a map, the square that it is aimed at."""
    choice: Annotated[str | None, Public()] = None
    """The word, trait, Edge or power that the caster chose."""
    power_modifiers: Annotated[tuple[str, ...], SecretOf("caster")] = ()
    """Those of P16 and the power's own. Empty when the caster's numbers are secret."""
    cost: Annotated[int | None, SecretOf("caster")] = None
    """What a success will cost, after Shorting. Null when the caster's numbers are secret."""


class PowerResolved(Event):
    """The casting total was judged against one target who has a modifier of their own (P12)."""

    type: Literal["power_resolved"] = "power_resolved"
    caster: Annotated[Id, Subject()]
    """A character's id."""
    target: Annotated[Id, Subject()]
    """The id of the character or vehicle."""
    modifiers: Annotated[Modifiers, SecretOf("caster"), SecretOf("target", instead=only_declared)] = ()
    """Those that count against this target alone. Empty when either's numbers are secret."""
    total: Annotated[int, Public()]
    """The casting total, with those."""
    outcome: Annotated[ShotOutcome, Public()]
    """Against 4. The target may still resist."""


class CastingFailed(Event):
    """A casting came to worse than a failed roll, or to no roll."""

    type: Literal["casting_failed"] = "casting_failed"
    caster: Annotated[Id, Subject()]
    """A character's id."""
    reason: Annotated[Literal["backlash", "untouched", "dispelled"], Public()]
    """A critical failure (P6), a touch that missed (P7), or a Dispel from Hold."""


class RunningPowerSet(SheetNumbersEvent):
    """A power began to run, or what is left of it changed (P8). `character` is its caster."""

    type: Literal["running_power_set"] = "running_power_set"
    snapshot: Annotated[RunningPower, Inside()]
    """As the caster's `running_powers` now holds it."""
    reason: Annotated[Literal["started", "maintained", "counted"], Public()]
    """`counted` is bookkeeping: a round went by, or its targets changed."""
    times: Annotated[int, Public()] = 1
    """How many times over it was `maintained`. More than once takes a standing order, while the clock moves on."""

    def changes(self, sheet: SavageSheet) -> dict[str, Any]:
        by_id = {one.id: one for one in (*sheet.running_powers, self.snapshot)}
        return {"running_powers": tuple(by_id.values())}


class PowerEnded(SheetEvent):
    """A running power is over. `character` is its caster. Its conditions end in the events that follow."""

    type: Literal["power_ended"] = "power_ended"
    running_power: Annotated[Id | None, SecretOf("character")] = None
    """The id that it had in `running_powers`. Null when the caster's numbers are secret."""
    power: Annotated[str, Public()]
    """Its English name."""
    name: Annotated[str | None, Public()] = None
    """What its caster calls it, if that is a name of their own."""
    reason: Annotated[Ending, Public()]
    """`removed` is that its caster or its last target left the table."""

    def changes(self, sheet: SavageSheet) -> dict[str, Any]:
        return {"running_powers": tuple(one for one in sheet.running_powers if one.id != self.running_power)}


class PowerDiceRolled(Event):
    """Dice that say how much a power does to one target."""

    type: Literal["power_dice_rolled"] = "power_dice_rolled"
    target: Annotated[Id, Subject()]
    """A character's id."""
    measures: Annotated[Literal["points_drained", "squares_thrown"], Public()]
    """What `total` counts."""
    dice: Annotated[tuple[Die, ...], Public()]
    """They do not ace."""
    total: Annotated[int, Public()]
    """Their sum. A wall or an empty pool may cut it short."""


class AllyJoined(EncounterEvent):
    """A summoned ally shares its caster's action card (P17)."""

    type: Literal["ally_joined"] = "ally_joined"
    character: Annotated[Id, Subject()]
    """The ally's id."""
    combatant: Annotated[str, Public()]
    """The id of the caster's place among the encounter's `combatants`."""

    def changed(self, encounter: SavageEncounter) -> SavageEncounter:
        sharers = next(one.characters for one in encounter.combatants if one.id == self.combatant)
        turns = {**encounter.turns, self.character: TurnUsage()} if sharers[0] in encounter.turns else encounter.turns
        return encounter.with_combatant(self.combatant, characters=(*sharers, self.character)).but(turns=turns)
