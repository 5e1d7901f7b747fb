"""The modifiers of an attack, each a small named rule that yields `(source, value)`."""

from collections.abc import Callable
from typing import NamedTuple

from tapete_engine.base.names import fold
from tapete_engine.dice.traced import Modifiers, labelled
from tapete_engine.model.savage.chase import Group
from tapete_engine.model.savage.sheet import Location, SavageSheet
from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.model.savage.weapon import UNARMED, SavageWeapon
from tapete_engine.savage.attack.request import SavageOptions, SavageTarget
from tapete_engine.savage.chase.handling import is_moving
from tapete_engine.savage.effects.facts import from_request, of_distance, of_foe, true_of
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.effects.weighing import Effects, Facts, Pairs
from tapete_engine.savage.lookup import sheet_of, vehicle_under
from tapete_engine.savage.rolls.modifiers import facts_of, scopes_of, sight
from tapete_engine.savage.stats import SCALE_BONUS, opening
from tapete_engine.savage.turns.economy import turn_of
from tapete_engine.table.play import Play

_LIGHT = {"dim": -2, "dark": -4, "pitch": -6}
_CALLED_SHOT: dict[Location, int] = {"head": 4, "vitals": 4, "arm": 2, "leg": 2, "eye": 6}
_AIM_OFFSET = 4


class Attacker(NamedTuple):
    play: Play
    sheet: SavageSheet
    weapon: SavageWeapon
    options: SavageOptions
    rate: int
    group: Group | None
    effects: Effects
    facts: Facts
    """What is true of the attack, whoever its target is."""


class Aimed(NamedTuple):
    """An attacker and one of their targets."""

    by: Attacker
    target: SavageSheet | Vehicle
    scene: SavageTarget
    distance: float | None
    group: Group | None
    """The target's chase group, unless the attacker is in it too."""
    crew_cover: int
    the_drop: bool

    def facts(self, other_party: SavageSheet | Vehicle) -> Facts:
        """What is true of the attack on this target, for whoever faces that other party."""
        known = true_of(the_drop=self.the_drop, unaware=not self.scene.aware) | of_distance(self.distance)
        return self.by.facts | known | of_foe(self.by.play.state, other_party)


def attack_facts(play: Play, sheet: SavageSheet, weapon: SavageWeapon, options: SavageOptions, rate: int) -> Facts:
    turn = turn_of(play, sheet.id)
    plain = true_of(
        melee=not weapon.ranged,
        ranged=weapon.ranged,
        thrown=weapon.is_thrown,
        area=weapon.area,
        unarmed=weapon is UNARMED,
        single_shot=weapon.ranged and rate == 1,
        wild_attack=options.wild_attack,
        called_shot=options.called_shot,
        pitch_dark=options.light == "pitch",
        moved=options.moved or options.running or (turn and (turn.squares_moved or turn.run is not None)),
    )
    named = {f"weapon:{fold(name)}" for name in (weapon.id, weapon.label)}
    declared = from_request(play.state, (), options.declared_modifiers())
    return plain | named | declared | facts_of(play, sheet, weapon.attack_skill)


def range_band(weapon: SavageWeapon, distance: float | None) -> int:
    """0 for short, 1 for medium, 2 for long, 3 beyond (S23)."""
    return sum(distance > limit for limit in weapon.range) if weapon.range and distance is not None else 0


def stance(it: Attacker) -> Pairs:
    """S24, S26, S28, S54."""
    if it.options.wild_attack:
        yield "wild_attack", 2
    if it.options.off_hand and not it.effects.perk("either_hand", it.facts):
        yield "off_hand", -2
    if it.options.aim == "bonus":
        yield "aim", 2


def recoil(it: Attacker) -> Pairs:
    """S31, S58."""
    if it.weapon.ranged and it.rate > 1 and not it.options.bipod and not it.effects.perk("no_recoil", it.facts):
        yield "recoil", -2


def surroundings(it: Attacker) -> Pairs:
    """S35, C11, C12, C18."""
    if it.options.light:
        yield "light", _LIGHT[it.options.light]
    vehicle = vehicle_under(it.play.state, it.sheet.id) if it.weapon.ranged else None
    unstable = it.weapon.ranged and (it.options.unstable_platform or (vehicle is not None and is_moving(vehicle)))
    if unstable and not it.effects.perk("stable_platform", it.facts) and not (it.group and it.group.steady):
        yield "unstable_platform", -2
    if it.group:
        yield "own_evasion", -it.group.evading


def distance(it: Aimed) -> Pairs:
    """S23, S45."""
    if it.by.weapon.ranged:
        yield "range", -2 * min(2, range_band(it.by.weapon, it.distance))
        yield from sight(it.by.play, it.by.sheet, it.distance, it.by.facts)


def precision(it: Aimed) -> Pairs:
    """A called shot and cover, less what aiming cancels (S25, S28, S30). Prone and Dodge do not add to cover."""
    called = _CALLED_SHOT[it.by.options.called_shot] if it.by.options.called_shot else 0
    cover = max(it.scene.cover, it.crew_cover)
    other = ("cover", 0)
    if isinstance(it.target, SavageSheet):
        other = effects_of(it.by.play.state, it.target).labelled_perk("counts_as_cover", it.facts(it.by.sheet))
    yield "called_shot", -called
    yield ("cover", -cover) if cover >= other[1] else (other[0], -other[1])
    if it.by.options.aim == "offset":
        yield "aim", min(_AIM_OFFSET, called + max(0, cover - other[1]))


def gang_up(it: Aimed) -> Pairs:
    """From 0 to +4, and the Stunned do not count (S27, S58)."""
    if it.by.weapon.ranged:
        return
    state = it.by.play.state

    def counting(characters: tuple[str, ...]) -> int:
        if not characters:
            return 0
        sheets = (sheet_of(it.by.play, one) for one in set(characters) - {it.by.sheet.id, it.target.id})
        return sum(not effects_of(state, sheet).barred_by("gang_up") for sheet in sheets)

    net = it.scene.gang_up + counting(it.scene.adjacent_foes) - counting(it.scene.adjacent_allies)
    blocked = effects_of(state, it.target).perk("ignored_gang_up")
    yield "gang_up", max(0, min(4, net) - blocked)


def advantage(it: Aimed) -> Pairs:
    """The Drop, Vulnerable and holding steady do not add up (S29, S38, C12)."""
    if it.the_drop:
        yield "the_drop", 4
    elif (vulnerable := opening(it.by.play.state, it.target))[1]:
        yield vulnerable
    elif it.group and it.group.steady:
        yield "steady_target", 2


def size_and_evasion(it: Aimed) -> Pairs:
    """S35, C11. A shot at a vehicle takes its scale bonus, and never a penalty (C18)."""
    if isinstance(it.target, Vehicle) and it.by.weapon.ranged:
        yield "scale", max(0, SCALE_BONUS[it.target.scale])
    else:
        yield "scale", SCALE_BONUS[it.target.scale] - SCALE_BONUS[it.by.sheet.scale]
    if it.group:
        yield "evasion", -it.group.evading


def edges(it: Aimed) -> Pairs:
    """What the attacker has against this very target, and what the target has against attacks."""
    by = it.by
    yield from by.effects.added_for_target(scopes_of(by.sheet, by.weapon.attack_skill, "attack"), it.facts(it.target))
    yield from effects_of(by.play.state, it.target).added(("attacks_against",), it.facts(by.sheet))


_FOR_EVERY_TARGET: tuple[Callable[[Attacker], Pairs], ...] = (stance, recoil, surroundings)
_FOR_ONE_TARGET: tuple[Callable[[Aimed], Pairs], ...] = (
    distance,
    precision,
    gang_up,
    advantage,
    size_and_evasion,
    edges,
)


def attack_modifiers(it: Attacker) -> Modifiers:
    return labelled(pair for rule in _FOR_EVERY_TARGET for pair in rule(it))


def target_modifiers(it: Aimed) -> Modifiers:
    """A blast is aimed at a spot, so only its range counts (S33)."""
    found = labelled(pair for rule in ((distance,) if it.by.weapon.area else _FOR_ONE_TARGET) for pair in rule(it))
    # A count with nobody named is only the caller's word.
    return tuple(one.but(declared=one.source == "gang_up") for one in found) if it.scene.gang_up else found


def damage_modifiers(it: Attacker) -> Pairs:
    """S13, S24, S25, S53."""
    if it.options.wild_attack:
        yield "wild_attack", 2
    if it.options.called_shot in ("head", "vitals", "eye"):
        yield "called_shot", 4
    yield from it.effects.added(damage_scopes(it.weapon), it.facts)


def damage_scopes(weapon: SavageWeapon) -> tuple[str, ...]:
    return ("damage", "ranged_damage" if weapon.ranged else "melee_damage")
