"""The verbs `resolve-attack`, `apply-damage` and `chase-maneuver`."""

from tapete_engine.base.frozen import Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Malformed
from tapete_engine.dice.formula import Damage, parse_formula
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.referee.approach import Assault, attack_the_nearest
from tapete_engine.referee.attack_request import AttackRequest
from tapete_engine.referee.rulesets import NO_CHASES, refuse_other_games_fields
from tapete_engine.savage.attack.shots import roll_attack
from tapete_engine.savage.attack.targets import declared_crew
from tapete_engine.savage.chase.maneuvers import maneuver
from tapete_engine.savage.chase.request import ManeuverFields
from tapete_engine.savage.harm.outside import SavageDamage, VehicleTarget, apply_damage
from tapete_engine.savage.lookup import find_vehicle
from tapete_engine.special import ruleset as special
from tapete_engine.special.requests import SpecialDamage
from tapete_engine.table.actions import Steps
from tapete_engine.table.commands import Act
from tapete_engine.table.map.board import board_of
from tapete_engine.table.play import Play


class ResolveAttack(AttackRequest, tag="resolve_attack"):
    """An attack, with its damage and all that follows."""

    def begin(self, play: Play) -> Steps:
        sheet = play.find_actor(self.attacker)
        finds_its_way = not self.at and (self.options.approach or not self.targets)
        if finds_its_way and (board := board_of(play.state, sheet.id)):
            assault = Assault(play, board, self)
            if not self.targets:
                return attack_the_nearest(assault)
            if route := assault.route():
                return assault.begin(route)
        if isinstance(sheet, SpecialSheet):
            return special.attack(play, sheet, self.weapon, self.special_targets(), self.options, self.at)
        return roll_attack(play, self.declare_savage(play, sheet))


class DamageFields(SpecialDamage, SavageDamage):
    damage: Damage
    """A number, or dice such as `3d6`, which ace in the savage ruleset."""


class ApplyDamage(DamageFields, VehicleTarget, Act, tag="apply_damage"):
    """Damage from a fall, a trap or a front end's own roll. A player may apply it only to their own characters."""

    target: Id | None = None
    """The id of the character who takes it. Give this or a `vehicle`."""

    @property
    def acting_character(self) -> str | None:
        return self.target

    def begin(self, play: Play) -> Steps:
        damage = parse_formula(self.damage)
        if damage.strength or (damage.fixed < 0 and not damage.dice):
            raise Malformed(
                "invalid_request", Phrase("damage: a number from 0 up, or dice; there is no Strength to add here.")
            )
        if self.vehicle is not None and self.target is None:
            play.require_gm(Phrase("apply damage to a vehicle"))
            refuse_other_games_fields(self, SavageDamage, SpecialDamage, "savage")
            vehicle = find_vehicle(play, self.vehicle)
            crew = declared_crew(play, vehicle, self.driver, self.occupants, self.strikes)
            return apply_damage(play, vehicle.id, crew, damage, self)
        if self.target is None or self.vehicle or self.driver or self.occupants or self.strikes:
            raise Malformed("invalid_request", Phrase("Name either a `target`, or a `vehicle` with its crew."))
        sheet = play.find_actor(self.target)
        if isinstance(sheet, SpecialSheet):
            refuse_other_games_fields(self, SpecialDamage, SavageDamage, "special")
            return special.apply_damage(play, sheet, damage, self)
        refuse_other_games_fields(self, SavageDamage, SpecialDamage, "savage")
        return apply_damage(play, sheet.id, None, damage, self)


class ChaseManeuver(ManeuverFields, Act, tag="chase_maneuver"):
    """One group's maneuver, made by its leader. A passenger may Force with another skill."""

    @property
    def acting_character(self) -> str | None:
        """Unless it is named, it is only known once the group is found."""
        return self.character

    def begin(self, play: Play) -> Steps:
        if play.state.system != "savage":
            raise Illegal("wrong_system", NO_CHASES)
        return maneuver(play, self)
