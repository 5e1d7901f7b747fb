"""The modifiers of an attack, each a small named rule that yields `(source, value)`."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from tapete_engine.dice.traced import Modifier, Modifiers, labelled
from tapete_engine.model.savage.chase import Group
from tapete_engine.model.savage.sheet import Location, SavageSheet
from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.model.savage.weapon import SavageWeapon
from tapete_engine.savage.attack.facts import target_facts
from tapete_engine.savage.attack.request import SavageOptions
from tapete_engine.savage.body import SCALE_BONUS, scale_of
from tapete_engine.savage.driving.handling import is_moving
from tapete_engine.savage.effects.burden import weapon_shortfall
from tapete_engine.savage.effects.facts import of_foe, of_sources
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.effects.weighing import Effects, Facts, Pairs
from tapete_engine.savage.lookup import sheet_of, vehicle_under
from tapete_engine.savage.rolls.dice import RollSpec
from tapete_engine.savage.rolls.modifiers import scopes_of, sight, trait_spec
from tapete_engine.savage.stats import opening
from tapete_engine.savage.targets import SavageTarget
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
    turn_penalties: Modifiers = ()
    centre: float | None = None
    """How far the centre of suppressive fire is, which sets the range for all under it."""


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
        by, state = self.by, self.by.play.state
        known = target_facts(
            state, by.sheet, self.target, self.distance, the_drop=self.the_drop, unaware=not self.scene.aware
        )
        bearer = self.target if other_party is by.sheet else by.sheet
        return by.facts | known | of_foe(state, other_party) | of_sources(bearer, other_party.id)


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
    """Above rate 1, and in any suppressive fire (S31, S58, T17)."""
    sustained = it.weapon.ranged and (it.rate > 1 or it.options.suppress)
    if sustained and not it.options.bipod and not it.effects.perk("no_recoil", it.facts):
        yield "recoil", -2


def extra_rounds(it: Attacker) -> Pairs:
    """What more rounds at one target add, to hit and to damage alike (T21)."""
    if it.options.double_tap:
        yield "double_tap", 1
    if it.options.three_round_burst:
        yield "three_round_burst", 1


def handling(it: Attacker) -> Pairs:
    """What the weapon itself does to the roll (T19, T20, T22)."""
    weapon = it.weapon
    if weapon.is_shotgun:
        yield "shotgun", 2
    if weapon.snapfire and weapon.ranged and "moved" in it.facts:
        yield "snapfire", -2
    if weapon.min_strength and weapon.ranged and not weapon.is_thrown:
        yield "min_strength", -weapon_shortfall(it.effects, it.sheet, weapon)
    if weapon.improvised:
        yield "improvised", -2
    if it.options.sweep and not weapon.two_handed:
        yield "sweep", -2


def lighting(it: Attacker) -> Pairs:
    """S35."""
    if it.options.light:
        yield "light", _LIGHT[it.options.light]


def own_evasion(it: Attacker) -> Pairs:
    """C11."""
    if it.group:
        yield "own_evasion", -it.group.evading


def surroundings(it: Attacker) -> Pairs:
    """S35, C11, C12, C18."""
    yield from lighting(it)
    vehicle = vehicle_under(it.play.state, it.sheet.id) if it.weapon.ranged else None
    unstable = it.weapon.ranged and (it.options.unstable_platform or (vehicle is not None and is_moving(vehicle)))
    if unstable and not it.effects.perk("stable_platform", it.facts) and not (it.group and it.group.steady):
        yield "unstable_platform", -2
    yield from own_evasion(it)


def distance(it: Aimed) -> Pairs:
    """S23, S45."""
    if it.by.weapon.ranged:
        squares = it.distance if it.by.centre is None else it.by.centre
        yield "range", (-1 if it.by.effects.perk("sees_far") else -2) * min(2, range_band(it.by.weapon, squares))
        yield from sight(it.by.play, it.by.sheet, squares, it.by.facts)


def precision(it: Aimed) -> Pairs:
    """A called shot and cover, less what aiming cancels (S25, S28, S30). Prone and Dodge do not add to cover."""
    called = _CALLED_SHOT[it.by.options.called_shot] if it.by.options.called_shot else 0
    cover = max(it.scene.cover, it.crew_cover)
    other = ("cover", 0)
    if isinstance(it.target, SavageSheet) and (theirs := effects_of(it.by.play.state, it.target)).may_grant(
        "counts_as_cover"
    ):
        other = theirs.labelled_perk("counts_as_cover", it.facts(it.by.sheet))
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
        state = it.by.play.state
        theirs = it.target.scale if isinstance(it.target, Vehicle) else scale_of(state, it.target)
        yield "scale", SCALE_BONUS[theirs] - SCALE_BONUS[scale_of(state, it.by.sheet)]
    if it.group:
        yield "evasion", -it.group.evading


def edges(it: Aimed) -> Pairs:
    """What the attacker has against this very target, and what the target has against attacks."""
    by = it.by
    if by.effects.asks_of_targets:
        yield from by.effects.added_for_target(_scopes(by), it.facts(it.target))
    if (theirs := effects_of(by.play.state, it.target)).bears_on("attacks_against"):
        yield from theirs.added(("attacks_against",), it.facts(by.sheet))


_FOR_EVERY_TARGET: tuple[Callable[[Attacker], Pairs], ...] = (stance, recoil, extra_rounds, handling, surroundings)
_FOR_ONE_TARGET: tuple[Callable[[Aimed], Pairs], ...] = (
    distance,
    precision,
    gang_up,
    advantage,
    size_and_evasion,
    edges,
)


def attack_roll(it: Attacker, foe: str | None = None) -> RollSpec:
    """With the modifiers that hold for every target."""
    own = labelled(pair for rule in _FOR_EVERY_TARGET for pair in rule(it))
    return trait_spec(
        it.play,
        it.sheet,
        it.weapon.attack_skill,
        "attack",
        (*it.turn_penalties, *own, *it.options.declared_modifiers()),
        foe=foe,
        facts=it.facts,
        count=1 if it.options.suppress else it.rate,
        important=it.options.important,
    )


def target_modifiers(it: Aimed) -> Modifiers:
    """A blast is aimed at a spot, so only its range counts (S33). Under suppressive fire, so does one's guard (T17)."""
    by = it.by
    rules = (distance,) if by.weapon.area else (distance, precision, edges) if by.options.suppress else _FOR_ONE_TARGET
    found = labelled(pair for rule in rules for pair in rule(it))
    if by.effects.any_that("cancel"):
        # A casting roll has had its own penalties cancelled already.
        own = labelled(lighting(by)) if "power" in by.facts else attack_roll(by).modifiers
        penalties = (*own, *_left_by_aiming(found))
        found += labelled(by.effects.cancelled(_scopes(by), it.facts(it.target), penalties))
    # A count with nobody named is only the caller's word.
    return tuple(one.but(declared=one.source == "gang_up") for one in found) if it.scene.gang_up else found


def _left_by_aiming(modifiers: Modifiers) -> Iterator[Modifier]:
    """What aiming has taken off cover and a called shot (S28) cannot be cancelled again."""
    offset = sum(one.value for one in modifiers if one.source == "aim")
    for one in modifiers:
        taken = min(offset, -one.value) if one.source in ("called_shot", "cover") else 0
        offset -= taken
        yield one.but(value=one.value + taken)


def _scopes(it: Attacker) -> tuple[str, ...]:
    return scopes_of(it.sheet, it.weapon.attack_skill, "attack")
