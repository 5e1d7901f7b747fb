"""The verbs `resolve-attack`, `apply-damage` and `chase-maneuver`."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from tapete_engine.base.frozen import MAX_TARGETS, Frozen, Id, Ids
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Malformed
from tapete_engine.dice.formula import Damage, parse_formula
from tapete_engine.model.map import Square
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.referee.approach import Assault, attack_the_nearest
from tapete_engine.referee.rulesets import NO_CHASES, other_games_field, refuse_other_games_fields
from tapete_engine.savage.attack.declare import Attack, declare_attack
from tapete_engine.savage.attack.request import SavageOptions
from tapete_engine.savage.attack.shots import roll_attack
from tapete_engine.savage.attack.targets import declared_crew
from tapete_engine.savage.chase.maneuvers import maneuver
from tapete_engine.savage.chase.request import ManeuverFields
from tapete_engine.savage.harm.outside import SavageDamage, VehicleTarget, apply_damage
from tapete_engine.savage.lookup import find_vehicle
from tapete_engine.savage.targets import SavageTarget
from tapete_engine.special import ruleset as special
from tapete_engine.special.attack.declare import declare_attack as declare_special
from tapete_engine.special.requests import SpecialDamage, SpecialOptions, SpecialScene
from tapete_engine.table.actions import Steps
from tapete_engine.table.commands import Act
from tapete_engine.table.map.board import board_of
from tapete_engine.table.play import Play


class Target(SpecialScene, SavageTarget):
    """A character or a vehicle, and how it stands towards the attacker."""

    @property
    def piece(self) -> str:
        return self.character or self.vehicle or ""


class _SpecialTarget(SpecialScene):
    character: Id


class AttackOptions(SpecialOptions, SavageOptions):
    """Each game takes its own options, and both take modifiers."""

    approach: bool = False
    """On a map, a melee attack first moves into reach of its first target, running if it must (M10)."""


class AttackAim(Frozen):
    at: Square | None = None
    """On a map, the square that an area attack is aimed at, in place of `targets` (M11)."""

    @model_validator(mode="after")
    def _is_aimed_one_way(self) -> Self:
        if self.at and vars(self)["targets"]:
            raise ValueError(Phrase("give `targets` or `at`, not both"))
        return self


class ResolveAttack(AttackAim, Act, tag="resolve_attack"):
    """An attack, with its damage and all that follows."""

    attacker: Id
    """A character's id."""
    weapon: Id | None = None
    """It can be left out when there is only one. Everybody also has `unarmed`."""
    targets: Annotated[tuple[Target, ...], Field(min_length=1, max_length=MAX_TARGETS)] = ()
    """The kill order, or everyone under an area attack. On a map, by default the nearest foe that can be attacked."""
    options: AttackOptions = AttackOptions()
    """How the attack is made. An option of the other game is refused."""
    bystanders: Ids = ()
    """Who may be struck by a stray shot (S34)."""

    @property
    def acting_character(self) -> str:
        return self.attacker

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

    def against(self, character: str) -> Self:
        return self.but(targets=(Target(character=character),))

    def declare(self, play: Play) -> None:
        """Checks it and pays for it, and rolls nothing."""
        if isinstance(sheet := play.find_actor(self.attacker), SpecialSheet):
            declare_special(play, sheet, self.weapon, self.special_targets(), self.options, self.at)
        else:
            self.declare_savage(play, sheet)

    def _require_aim(self) -> None:
        if not self.targets and not self.at:
            raise Malformed("invalid_request", Phrase("An attack needs `targets`, unless the attacker is on a map."))

    def declare_savage(self, play: Play, sheet: SavageSheet) -> Attack:
        self._require_aim()
        refuse_other_games_fields(self.options, SavageOptions, SpecialOptions, "savage")
        for target in self.targets:
            refuse_other_games_fields(target, SavageTarget, SpecialScene, "savage")
        return declare_attack(play, sheet, self.weapon, self.targets, self.options, self.bystanders, at=self.at)

    def special_targets(self) -> list[tuple[str, SpecialScene]]:
        self._require_aim()
        refuse_other_games_fields(self.options, SpecialOptions, SavageOptions, "special")
        for target in self.targets:
            refuse_other_games_fields(target, _SpecialTarget, SavageTarget, "special")
        if self.bystanders:
            raise other_games_field("bystanders", "special")
        named = [(target.character, target) for target in self.targets if target.character]
        if len(dict(named)) < len(self.targets):
            raise Malformed("invalid_request", Phrase("Each target needs a `character`, and none is listed twice."))
        return list(named)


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
