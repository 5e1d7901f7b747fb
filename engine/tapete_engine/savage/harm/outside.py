"""The savage side of `apply-damage`: damage that no attack of ours rolled."""

from tapete_engine.base.frozen import Count, Frozen, Id, Ids
from tapete_engine.dice.formula import Formula
from tapete_engine.dice.traced import labelled
from tapete_engine.model.savage.harms import HarmTraits, Poison
from tapete_engine.model.savage.orders import Direction
from tapete_engine.model.savage.sheet import Location
from tapete_engine.model.savage.vehicle import Crew
from tapete_engine.savage.harm.blow import Blow, DamageSpec
from tapete_engine.savage.harm.damage import RollDamage, strike
from tapete_engine.table.actions import Steps
from tapete_engine.table.play import Play
from tapete_engine.table.results import DamageResult


class SavageDamage(Frozen):
    ap: Count = 0
    """Armor piercing."""
    heavy: bool = False
    """It can harm heavy armor."""
    location: Location | None = None
    """Where it lands. This picks the armor and the side effects, and adds no damage."""
    collision: bool = False
    """A vehicle ran into something, which changes what a wreck does to those aboard (C22)."""
    bump: Direction | None = None
    """In a chase, which way the victim is Bumped."""
    traits: HarmTraits = ()
    """What the harm is, such as `fire` or `magic`, for a victim's immunities and weaknesses."""
    poison: Poison | None = None
    """A victim whom the damage Shakes or wounds is exposed to it (T11)."""


class VehicleTarget(Frozen):
    vehicle: Id | None = None
    """Savage: a vehicle's id, in place of a `target`. It is the GM's alone."""
    driver: Id | None = None
    """The id of the vehicle's driver. By default, the one that the table knows."""
    occupants: Ids | None = None
    """The ids of others aboard, besides those that the table knows."""
    strikes: Ids = ()
    """Whom the vehicle runs into if this wrecks it (C22)."""


def apply_damage(play: Play, target: str, crew: Crew | None, damage: Formula, how: SavageDamage) -> Steps:
    play.report(DamageResult(target=target, damage=0, wounds=0, soaked=0))
    blow = Blow(
        target=target,
        crew=crew,
        ap=how.ap,
        heavy=how.heavy,
        location=None if crew else how.location,
        collision=how.collision,
        bump=how.bump,
        traits=how.traits,
        poison=how.poison,
        slot=0,
    )
    if not damage.dice:
        return strike(play, blow, damage.fixed)
    return (RollDamage(spec=DamageSpec(sides=damage.sides, modifiers=labelled([("fixed", damage.fixed)])), blow=blow),)
