"""Losing wounds, and natural healing (S46, S49)."""

from collections.abc import Iterable

from tapete_engine.base.frozen import Id
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.events.sheets import RestCounted, WoundsChanged
from tapete_engine.savage.harm.injuries import end_healed_injuries
from tapete_engine.savage.harm.survival import DAY
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.rolls.dice import TraitRoll
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.conditions import end_conditions
from tapete_engine.table.play import Play
from tapete_engine.table.state import TableState

_DAYS_OF_REST = 5
# However far the clock jumps, a creature regenerates no more often than this.
_MOST_ROUNDS = 50


def heal_wounds(play: Play, character: str, wounds: int, *, down_to: int = 0) -> None:
    """The newest heal first, and take their injuries with them (S46). Any healing ends incapacitation by wounds."""
    sheet = sheet_of(play, character)
    if not wounds or sheet.has("dead"):
        return
    left = max(down_to, sheet.wounds - wounds)
    play.emit(
        WoundsChanged(
            character=character,
            change=-max(1, sheet.wounds - left),
            wounds=left,
            wounded_at=sheet.wounded_at[:left],
            rested_since=sheet.rested_since,
            lasting_wounds=min(sheet.lasting_wounds, left),
        )
    )
    end_healed_injuries(play, character)
    if sheet.has("failing_heart"):
        end_conditions(play, character, "bleeding_out")
    elif not sheet.has("exhausted"):
        end_conditions(play, character, "incapacitated", "bleeding_out")


class Rest(Step, tag="rest"):
    """A Vigor roll for each full five days that the clock has passed, or fewer for some (S49)."""

    character: Id

    def run(self, play: Play) -> Steps:
        sheet = sheet_of(play, self.character)
        effects = effects_of(play.state, sheet)
        due = sheet.rested_since + DAY * max(1, _DAYS_OF_REST - effects.perk("heals_days_sooner"))
        if effects.perk("mended_by_repair"):
            return ()
        if not sheet.wounds or due > play.state.clock or sheet.has("dead", "bleeding_out"):
            return ()
        if sheet.has("incapacitated") and not sheet.wild_card:
            return ()
        play.emit(RestCounted(character=sheet.id, rested_since=due))
        spec = trait_spec(play, sheet, "vigor", "natural_healing", role="vigor")
        return (*roll_trait(play, spec, _Rested(character=sheet.id)), self)

    def holds(self) -> Iterable[str]:
        return (self.character,)


class _Rested(AfterRoll, tag="roll.natural_healing"):
    character: Id

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        heal_wounds(play, self.character, roll.degree)
        return ()


def can_regenerate(state: TableState, sheet: SavageSheet) -> bool:
    """The blow that felled it counts as one more wound to close."""
    felled = sheet.has("incapacitated") and not sheet.has("exhausted")
    if sheet.wounds + felled <= sheet.lasting_wounds or sheet.has("dead"):
        return False
    return bool(effects_of(state, sheet).perk("regenerates"))


class Regenerate(Step, tag="regenerate"):
    """The natural healing roll, for each of these rounds, even of the incapacitated."""

    character: Id
    rounds: int = 1

    def run(self, play: Play) -> Steps:
        sheet = sheet_of(play, self.character)
        if self.rounds < 1 or not can_regenerate(play.state, sheet):
            return ()
        spec = trait_spec(play, sheet, "vigor", "natural_healing", role="vigor")
        rest = self.but(rounds=min(self.rounds, _MOST_ROUNDS) - 1)
        return (*roll_trait(play, spec, _Regenerated(character=sheet.id)), rest)

    def holds(self) -> Iterable[str]:
        return (self.character,)


class _Regenerated(AfterRoll, tag="roll.regeneration"):
    character: Id

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        heal_wounds(play, self.character, roll.degree, down_to=sheet_of(play, self.character).lasting_wounds)
        return ()
