"""What an attack would use up, found by declaring it. It needs none of the target's numbers, so they may be secret."""

from typing import Annotated

from tapete_engine.base.access import Tailored
from tapete_engine.base.guarded import Guarded
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.referee.approach import as_it_would_be_made
from tapete_engine.referee.attack_request import AttackRequest
from tapete_engine.savage.attack.weapons import weapons_in_reach
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.special.attack.declare import declare_attack
from tapete_engine.special.attack.weapon import ammunition_to_fire, may_spend_more
from tapete_engine.table.play import Play


class AttackCost(Guarded):
    """What an attack would use up."""

    ammo_spent: Annotated[int, Tailored()] = 0
    """Whatever the dice show."""
    ammo_left: Annotated[int | None, Tailored()] = None
    """After that. Null if the weapon's is not counted."""
    may_spend_more: Annotated[bool, Tailored()] = False
    """Special: the rolls can cost more ammunition."""


def attack_cost(play: Play, command: AttackRequest, times: int) -> AttackCost:
    sheet = play.find_actor(command.attacker)
    command, _ = as_it_would_be_made(play, command)
    if isinstance(sheet, SpecialSheet):
        made, _ = declare_attack(play, sheet, command.weapon, command.special_targets(), command.options, command.at)
        if (ammo := made.weapon.ammo) is None:
            return AttackCost()
        spent = min(ammo, times * ammunition_to_fire(made))
        return AttackCost(ammo_spent=spent, ammo_left=ammo - spent, may_spend_more=may_spend_more(made))
    weapons = [command.declare_savage(play, sheet_of(play, sheet.id)).weapon for _ in range(times)]
    after = {held.weapon.id: held.weapon.ammo for held in weapons_in_reach(play, sheet_of(play, sheet.id))}
    had, left = weapons[0].ammo, after.get(weapons[0].id)
    return AttackCost() if had is None or left is None else AttackCost(ammo_spent=had - left, ammo_left=left)
