"""What Hindrances set off."""

from collections.abc import Iterable

from tapete_engine.base.frozen import Id
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.durations import CONDITION_LAPSED, impose
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.harm.blow import Blow
from tapete_engine.savage.harm.characters import HURT
from tapete_engine.savage.harm.survival import tire
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.rolls.dice import RollSpec, TraitRoll
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.reroll import ROLL_SETTLED, AfterRoll, roll_trait
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.conditions import add_condition
from tapete_engine.table.play import Play


@ROLL_SETTLED.on("breaks_things")
def _break_it(play: Play, sheet: SavageSheet, spec: RollSpec, roll: TraitRoll) -> Steps:
    if "breaks_things" in spec.perks and roll.critical_failure:
        play.note("broken_device", sheet.id)
    return ()


@HURT.on("wears_glasses")
def _lose_glasses(play: Play, sheet: SavageSheet, blow: Blow, wounds: int) -> Steps:
    if wounds and not sheet.has("bad_eyes") and play.chance.roll("confirm", 6).total % 2:
        add_condition(play, sheet.id, "bad_eyes")
        impose(play, sheet.id, "distracted")
        if effects_of(play.state, sheet).perk("wears_glasses") > 1:
            impose(play, sheet.id, "vulnerable")
    return ()


@CONDITION_LAPSED.on("craves")
def _crave(play: Play, sheet: SavageSheet, condition: str, times: int) -> Steps:
    return (_Craving(character=sheet.id, days=times),) if condition == "deprived" else ()


class _Craving(Step, tag="craving"):
    """A Vigor roll for each day deprived."""

    character: Id
    days: int

    def run(self, play: Play) -> Steps:
        sheet = sheet_of(play, self.character)
        if not self.days or sheet.has("exhausted", "dead"):
            return ()
        spec = trait_spec(play, sheet, "vigor", "resist_fatigue", role="vigor")
        return (*roll_trait(play, spec, _Craved(character=sheet.id)), self.but(days=self.days - 1))

    def holds(self) -> Iterable[str]:
        return (self.character,)


class _Craved(AfterRoll, tag="roll.craving"):
    character: Id

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return not roll.succeeded

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        if not roll.succeeded:
            tire(play, self.character, 1)
        return ()
