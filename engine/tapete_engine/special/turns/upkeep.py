"""What passing turns do: burns and poison tick, and weapons cool (F25, F29, F30)."""

from collections.abc import Iterable
from typing import Literal

from tapete_engine.base.frozen import Id
from tapete_engine.model.conditions import Condition
from tapete_engine.model.special.settings import SpecialSettings
from tapete_engine.special.custom import as_defined
from tapete_engine.special.gear import change_gear
from tapete_engine.special.harm import hurt
from tapete_engine.special.lookup import ordered_fight_of, sheet_of
from tapete_engine.special.turns.points import remember_weapon
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.conditions import (
    count_down,
    end_conditions_where,
    pass_rounds,
    pass_time,
    replace_condition,
    set_condition,
)
from tapete_engine.table.flow import WhenFree, together
from tapete_engine.table.play import Play
from tapete_engine.table.state import TableState

Lingering = Literal["burning", "poisoned"]
LINGERING: tuple[Lingering, ...] = ("burning", "poisoned")


def with_usual_effect(condition: Condition, rules: SpecialSettings) -> Condition:
    """A burn or poison with no `value` hurts for a turn, as a weapon's would. A poison that only hinders stays so."""
    if condition.name not in LINGERING or condition.value is not None:
        return condition
    if condition.name == "poisoned":
        if condition.traits:
            return condition
        condition = condition.but(traits=("endurance",))
    has_an_end = condition.ends or condition.until is not None
    return condition.but(value=rules.default_burn_damage, turns=condition.turns or (None if has_an_end else 1))


def imposed(state: TableState, condition: Condition) -> Condition:
    """A new condition, with what its giver left out filled in."""
    return with_usual_effect(as_defined(state.rules, condition, state.clock), state.rules)


class _Tick(Step, tag="tick"):
    """A burn goes out with its last turn. Poison stops hurting then, and its victim stays Poisoned."""

    character: Id
    name: Lingering
    turns: int

    def run(self, play: Play) -> Steps:
        for written in sheet_of(play, self.character).conditions:
            if written.name == self.name and (usual := with_usual_effect(written, play.rules)) != written:
                replace_condition(play, self.character, written, usual)
        sheet = sheet_of(play, self.character)
        ticking = [one for one in sheet.conditions if one.name == self.name and one.value is not None]
        if not ticking or sheet.has("dead"):
            return ()
        damage = max((one.value or 0) * min(self.turns, one.turns or self.turns) for one in ticking)
        death = hurt(play, sheet.id, damage, self.name, ignores_dr=True) if damage > 0 else ()
        for one in ticking:
            if one.turns and one.turns > self.turns:
                set_condition(play, sheet.id, one.but(turns=one.turns - self.turns))
            elif one.turns and self.name == "poisoned":
                set_condition(play, sheet.id, one.but(value=None, turns=None))
            elif one.turns:
                end_conditions_where(play, sheet.id, one.__eq__)
        return death

    def holds(self) -> Iterable[str]:
        return (self.character,)


def ticks(play: Play, character: str, turns: int = 1) -> Steps:
    sheet = sheet_of(play, character)
    due = tuple(_Tick(character=character, name=name, turns=turns) for name in LINGERING if sheet.has(name))
    return (WhenFree(character=character, then=due),) if due else ()


def cool_weapons(play: Play, character: str, turns: int = 1) -> None:
    for weapon in sheet_of(play, character).weapons:
        if weapon.overheated:
            left = max(weapon.overheated - turns, 0)
            change_gear(play, character, weapon.id, "cooling" if left else "cooled", overheated=left)


def wear_off(play: Play, character: str, turns: int = 1) -> None:
    """A condition's `turns` pass as its bearer's turns end. Those of a burn or a poison go as it hurts."""
    for one in sheet_of(play, character).conditions:
        if one.name not in LINGERING:
            count_down(play, character, one, "turns", turns)


def advance_clock(play: Play, seconds: int) -> None:
    """For those outside a turn order, time stands in for turns."""
    length, before = play.rules.turn_seconds, play.state.clock
    turns = (before + seconds) // length - before // length
    pass_time(play, seconds)
    outside = [one for one in play.state.characters if turns and not ordered_fight_of(play, one)]
    for character in outside:
        cool_weapons(play, character, turns)
        wear_off(play, character, turns)
        pass_rounds(play, character, turns)
        remember_weapon(play, character, None)
    if branches := [due for character in outside if (due := ticks(play, character, turns))]:
        play.spawn(together(branches))
