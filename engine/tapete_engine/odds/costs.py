"""What an attack would use up, found by declaring it. It needs none of the target's numbers, so they may be secret."""

from typing import Annotated

from tapete_engine.base.access import Tailored
from tapete_engine.base.guarded import Guarded
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.special.attributes import Attribute
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.referee.approach import as_it_would_be_made
from tapete_engine.referee.attack_request import AttackRequest
from tapete_engine.savage.attack.weapons import weapons_in_reach
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.special.attack.declare import DeclaredAttack, declare_attack, require_usable
from tapete_engine.special.attack.weapon import ammunition_to_fire, may_spend_more
from tapete_engine.special.gear import points_to_use
from tapete_engine.special.stats import action_points
from tapete_engine.special.turns.points import too_few_points
from tapete_engine.table.play import Play


class PlannedCheck(Guarded):
    """The check that a special attack would make."""

    attribute: Annotated[Attribute, Tailored()]
    """The one that it adds (F13)."""
    modifier: Annotated[int, Tailored()]
    """All that is added to the dice, the attribute included."""
    skilled: Annotated[bool, Tailored()]
    """The attacker has the weapon's skill (F8)."""
    advantages: Annotated[tuple[str, ...], Tailored()]
    """Their sources, as in `check_rolled`."""
    disadvantages: Annotated[tuple[str, ...], Tailored()]
    """Their sources, as in `check_rolled`."""


class AttackCost(Guarded):
    """What an attack would use up."""

    ammo_spent: Annotated[int, Tailored()] = 0
    """Whatever the dice show."""
    ammo_left: Annotated[int | None, Tailored()] = None
    """After that. Null if the weapon's is not counted."""
    may_spend_more: Annotated[bool, Tailored()] = False
    """Special: the rolls can cost more ammunition."""
    check: Annotated[PlannedCheck | None, Tailored()] = None
    """Special: what would be rolled."""


def attack_cost(play: Play, command: AttackRequest, times: int) -> AttackCost:
    sheet = play.find_actor(command.attacker)
    command, _ = as_it_would_be_made(play, command)
    if isinstance(sheet, SpecialSheet):
        return _special_cost(play, sheet, command, times)
    weapons = [command.declare_savage(play, sheet_of(play, sheet.id)).weapon for _ in range(times)]
    after = {held.weapon.id: held.weapon.ammo for held in weapons_in_reach(play, sheet_of(play, sheet.id))}
    had, left = weapons[0].ammo, after.get(weapons[0].id)
    return AttackCost() if had is None or left is None else AttackCost(ammo_spent=had - left, ammo_left=left)


def _special_cost(play: Play, sheet: SpecialSheet, command: AttackRequest, times: int) -> AttackCost:
    made, spec = declare_attack(play, sheet, command.weapon, command.special_targets(), command.options, command.at)
    check = PlannedCheck(
        attribute=made.weapon.attack_attribute,
        modifier=spec.bonus,
        skilled=spec.skilled,
        advantages=spec.advantages,
        disadvantages=spec.disadvantages,
    )
    if times > 1:
        _require_repeatable(play, sheet, made, times)
    if (ammo := made.weapon.ammo) is None:
        return AttackCost(check=check)
    spent = min(ammo, times * ammunition_to_fire(made))
    return AttackCost(ammo_spent=spent, ammo_left=ammo - spent, may_spend_more=may_spend_more(made), check=check)


def _require_repeatable(play: Play, sheet: SpecialSheet, made: DeclaredAttack, times: int) -> None:
    """The last of them must be possible, if the dice cost nothing more."""
    used = made.weapon
    ammo = used.ammo and max(0, used.ammo - (times - 1) * ammunition_to_fire(made))
    require_usable(play, sheet.but(last_weapon=used.id), used.but(state="equipped", ammo=ammo))
    unpacking = points_to_use(used, 0)
    points, left = unpacking + times * (made.points - unpacking), action_points(sheet, play.rules)
    if points > left:
        raise Illegal("no_actions_left", too_few_points(sheet, points, left))
