"""A power on a weapon, such as Smite: it lasts for one load, and goes where the weapon goes."""

from tapete_engine.base.names import fold
from tapete_engine.model.conditions import Condition
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.weapon import SavageWeapon
from tapete_engine.savage.events.powers import RunningPowerSet
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.upkeep.running_powers import end_if_on_nobody, is_of, running_power
from tapete_engine.table.conditions import end_conditions_where, set_condition
from tapete_engine.table.play import Play

LOOSE_ROUNDS = 20


def _fact(weapon: str) -> str:
    return f"weapon:{fold(weapon)}"


def _powers_on(sheet: SavageSheet, weapon: str) -> list[Condition]:
    chosen = (one for one in sheet.conditions if one.enchantment and one.traits == (weapon,))
    return [one for one in chosen if any(_fact(weapon) in effect.when for effect in one.effects)]


def _takes_loose_rounds(weapon: SavageWeapon) -> bool:
    return weapon.reload == "free" or weapon.capacity == 1


def load_of(sheet: SavageSheet, weapon_id: str) -> int | None:
    """The rounds that a power on it is good for; None if none are counted. An empty gun's are its next load."""
    weapon = next((one for one in sheet.weapons if one.id == weapon_id), None)
    if weapon is None or not weapon.ranged or weapon.is_thrown:
        return None
    return LOOSE_ROUNDS if _takes_loose_rounds(weapon) else weapon.ammo or weapon.capacity or None


def spend_load(play: Play, character: str, weapon: SavageWeapon, rounds: int) -> None:
    for condition in _powers_on(sheet_of(play, character), weapon.id):
        if condition.value and condition.value > rounds:
            set_condition(play, character, condition.but(value=condition.value - rounds))
        elif condition.value and condition.enchantment:
            end_conditions_where(play, character, condition.is_same)
            end_if_on_nobody(play, condition.enchantment)


def discard_load(play: Play, character: str, weapon: SavageWeapon) -> None:
    """It is being reloaded, and the rounds that were in it go."""
    if weapon.ammo and not _takes_loose_rounds(weapon):
        spend_load(play, character, weapon, max(weapon.ammo, weapon.capacity or 0))


def follow_weapon(play: Play, giver: str, weapon: str, receiver: str, new_id: str) -> None:
    """Of a pile, the enchanted one is the last to go."""
    sheet = sheet_of(play, giver)
    if any(one.id == weapon and one.quantity != 0 for one in sheet.weapons):
        return
    for condition in _powers_on(sheet, weapon):
        effects = tuple(
            effect.but(when=tuple(_fact(new_id) if fact == _fact(weapon) else fact for fact in effect.when))
            for effect in condition.effects
        )
        end_conditions_where(play, giver, condition.is_same)
        set_condition(play, receiver, condition.but(traits=(new_id,), effects=effects))
        _retarget(play, condition, giver, receiver)


def _retarget(play: Play, moved: Condition, giver: str, receiver: str) -> None:
    """The giver stays a target while anything else of that casting is on them, such as a Glow."""
    left_by = moved.enchantment
    caster = play.state.characters.get(left_by.caster or "") if left_by else None
    if left_by and isinstance(caster, SavageSheet) and (running := running_power(caster, left_by.running_power or "")):
        stays = any(is_of(one, caster.id, running.id) for one in sheet_of(play, giver).conditions)
        targets = tuple(dict.fromkeys(one for one in (*running.targets, receiver) if stays or one != giver))
        play.emit(RunningPowerSet(character=caster.id, snapshot=running.but(targets=targets), reason="counted"))
