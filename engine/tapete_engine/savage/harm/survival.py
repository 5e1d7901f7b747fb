"""Wounds, fatigue, and the Vigor rolls that decide life and death (S38, S40, S43, S44)."""

from collections.abc import Iterable

from tapete_engine.base.frozen import Id
from tapete_engine.savage.bennies import orders_of
from tapete_engine.savage.events.rolls import Purpose
from tapete_engine.savage.events.sheets import FatigueChanged, WoundsChanged
from tapete_engine.savage.harm.drained_soul import drained_levels
from tapete_engine.savage.harm.dying import perish
from tapete_engine.savage.harm.injuries import roll_injury
from tapete_engine.savage.harm.landing import spare_wounds
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.rolls.dice import TraitRoll
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.reroll import AfterRoll, ordered_reroll, roll_trait
from tapete_engine.savage.stats import wound_limit
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.conditions import add_condition, end_conditions
from tapete_engine.table.play import Play

DAY = 86_400
MAX_FATIGUE = 2


def wound(play: Play, character: str, wounds: int, *, injures: bool = False, lasting: bool = False) -> Steps:
    """Wounds stop at the limit; one more incapacitates, and a Wild Card rolls Vigor at once (S40, S43, S46)."""
    sheet, clock = sheet_of(play, character), play.state.clock
    falls = wounds > spare_wounds(play.state, sheet) or (sheet.has("incapacitated") and not sheet.has("exhausted"))
    total = min(sheet.wounds + wounds, wound_limit(play.state, sheet))
    dated = (*sheet.wounded_at, *(clock,) * wounds)[-total:] if total else ()
    play.emit(
        WoundsChanged(
            character=character,
            change=wounds,
            wounds=total,
            wounded_at=dated,
            rested_since=clock,
            lasting_wounds=min(total + falls, sheet.lasting_wounds + wounds * lasting),
        )
    )
    if falls:
        end_conditions(play, character, "exhausted")
        add_condition(play, character, "incapacitated")
        return _vigor_roll(play, character, "incapacitation", _Incapacitated) if sheet.wild_card else ()
    if injures:
        roll_injury(play, character, ends_at_wounds=sheet.wounds)
    return ()


def tire(play: Play, character: str, levels: int) -> None:
    """−1, −2, then incapacitated (S38). Losing a level wakes someone whom fatigue alone had felled."""
    sheet = sheet_of(play, character)
    exhausted = sheet.has("exhausted")
    level = max(drained_levels(sheet), sheet.fatigue + exhausted + levels)
    if min(level, MAX_FATIGUE) != sheet.fatigue:
        play.emit(FatigueChanged(character=character, fatigue=min(level, MAX_FATIGUE)))
    if level > MAX_FATIGUE and not sheet.has("incapacitated"):
        add_condition(play, character, "exhausted")
        add_condition(play, character, "incapacitated")
    elif level <= MAX_FATIGUE and exhausted:
        end_conditions(play, character, "exhausted", "incapacitated")


class _Survival(AfterRoll):
    character: Id

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return not roll.raises

    def ordered(self, play: Play, character: str, roll: TraitRoll, rerolls: int) -> str | None:
        return ordered_reroll(orders_of(play, character).survival, failed=not roll.succeeded, may_spend=True)


def _vigor_roll(play: Play, character: str, purpose: Purpose, then: type[_Survival]) -> Steps:
    spec = trait_spec(play, sheet_of(play, character), "vigor", purpose, role="vigor")
    return roll_trait(play, spec, then(character=character))


class _Incapacitated(_Survival, tag="roll.incapacitation"):
    def kills(self, roll: TraitRoll) -> bool:
        return roll.critical_failure

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        if roll.critical_failure:
            return perish(play, self.character)
        if roll.succeeded:
            roll_injury(play, self.character, ends_at_wounds=0, until=play.state.clock + DAY if roll.raises else None)
        else:
            roll_injury(play, self.character)
            add_condition(play, self.character, "bleeding_out")
        return ()


class _Bled(_Survival, tag="roll.bleeding_out"):
    def kills(self, roll: TraitRoll) -> bool:
        return not roll.succeeded

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        if roll.raises:
            end_conditions(play, self.character, "bleeding_out")
        return () if roll.succeeded else perish(play, self.character)


class Bleed(Step, tag="bleed"):
    """A Vigor roll for each of these turns, while the character is still bleeding out (S44)."""

    character: Id
    turns: int = 1

    def run(self, play: Play) -> Steps:
        sheet = sheet_of(play, self.character)
        if self.turns < 1 or not sheet.has("bleeding_out") or sheet.has("dead"):
            return ()
        rolled = _vigor_roll(play, self.character, "bleeding_out", _Bled)
        return (*rolled, self.but(turns=self.turns - 1)) if self.turns > 1 else rolled

    def holds(self) -> Iterable[str]:
        return (self.character,)
