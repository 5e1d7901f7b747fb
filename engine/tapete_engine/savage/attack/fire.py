"""How a weapon is used: its rate, its ammunition, and the special ways to fire or swing it."""

from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.weapon import SavageWeapon
from tapete_engine.savage.attack.request import SavageOptions
from tapete_engine.savage.economy import first_time_this_turn, turn_of
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.effects.ways import faster_shots, knows_way, ways_of
from tapete_engine.savage.effects.wielding import facts_of_weapon
from tapete_engine.table.play import Play

ROUNDS_FOR_RATE = (0, 1, 5, 10, 20, 40, 50)
_SLUGS = "2d10"


def loaded(weapon: SavageWeapon, options: SavageOptions) -> SavageWeapon:
    """A shotgun fires shot, or slugs that do the same at any range (T19)."""
    if not weapon.is_shotgun:
        return weapon
    return weapon.but(damage=_SLUGS, shot=False) if options.slugs else weapon.but(shot=True)


def require_able(play: Play, sheet: SavageSheet, weapon: SavageWeapon, options: SavageOptions) -> None:
    """Each special way to attack needs its kind of weapon, and some need a perk (T17, T19, T21)."""
    for way, fits in ways_of(weapon).items():
        if getattr(options, way):
            play.require(fits, "not_applicable", Phrase("{weapon} does not allow {way}.", weapon=weapon.label, way=way))
            lacking = Phrase("{who} has no Edge in force that allows {way}.", who=sheet.label, way=way)
            play.require(knows_way(effects_of(play.state, sheet), weapon, way), "requirement_unmet", lacking)
    if options.sweep:
        again = Phrase("{who} has already made a sweep this turn.", who=sheet.label)
        play.require(first_time_this_turn(play, sheet.id, "sweep"), "once_a_turn", again)


def rate_of(play: Play, sheet: SavageSheet, weapon: SavageWeapon, options: SavageOptions) -> int:
    """The rate of fire (S31), or in melee the dice of Frenzy, once a turn (S54)."""
    turn = turn_of(play, sheet.id)
    if weapon.area or options.sweep:
        most, rate = 1, options.rof or 1
    elif weapon.ranged:
        rate = options.rof or (weapon.rof if options.suppress else 1)
        most = weapon.rof + (rate > weapon.rof and _fires_faster(play, sheet, weapon))
    else:
        effects = effects_of(play.state, sheet)
        may_frenzy = effects.may_grant("melee_dice") and not (turn and "frenzy" in turn.once_only)
        most = max(1, effects.perk("melee_dice", facts_of_weapon(effects, weapon))) if may_frenzy else 1
        rate = options.rof or most
        if rate > 1:
            first_time_this_turn(play, sheet.id, "frenzy")
    if rate > most:
        high = Phrase(
            "Rate {rate} is too high: {weapon} allows {most} here.", rate=rate, weapon=weapon.label, most=most
        )
        play.refuse_unless_forced("not_applicable", high)
    return rate


def _fires_faster(play: Play, sheet: SavageSheet, weapon: SavageWeapon) -> bool:
    """Uses up one of the turn's shots at rate +1, if any is left."""
    shots = faster_shots(effects_of(play.state, sheet), weapon)
    return any(first_time_this_turn(play, sheet.id, f"faster_shot_{shot}") for shot in range(shots))


def rounds_used(weapon: SavageWeapon, options: SavageOptions, rate: int) -> int:
    """By the rate (S31), and more for each special way to fire (T17, T19, T21)."""
    if not weapon.ranged:
        return 1
    tripled, doubled = options.suppress or options.three_round_burst, options.double_tap or options.both_barrels
    return ROUNDS_FOR_RATE[min(rate, 6)] * (3 if tripled else 1) * (2 if doubled else 1)
