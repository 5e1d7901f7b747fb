"""What a caller asks of an attack in either game, and how each game reads it."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from tapete_engine.base.frozen import MAX_TARGETS, Frozen, Id, Ids
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed
from tapete_engine.model.map import Square
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.referee.rulesets import other_games_field, refuse_other_games_fields
from tapete_engine.savage.attack.declare import Attack, declare_attack
from tapete_engine.savage.attack.request import SavageOptions
from tapete_engine.savage.targets import SavageTarget
from tapete_engine.special.attack.declare import declare_attack as declare_special
from tapete_engine.special.requests import SpecialOptions, SpecialScene
from tapete_engine.table.commands import Act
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


class AttackRequest(AttackAim, Act):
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
