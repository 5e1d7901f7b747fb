"""What a hit does to its target (F14, F21, F28 to F31)."""

from collections.abc import Iterable

from tapete_engine.base.frozen import Id
from tapete_engine.model.conditions import Condition
from tapete_engine.model.special.attributes import Attribute
from tapete_engine.model.special.gear import SpecialWeapon
from tapete_engine.model.special.orders import HitLocation
from tapete_engine.special.checks.dice import side_check
from tapete_engine.special.checks.spec import sheet_spec
from tapete_engine.special.events.rolls import LocationHit
from tapete_engine.special.gear import disarm
from tapete_engine.special.harm import hurt
from tapete_engine.special.lookup import sheet_of
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.conditions import add_condition, replace_condition, set_condition
from tapete_engine.table.play import Play

DISINTEGRATES_AT = 5
_CRIPPLES = {"arm": "strength", "leg": "agility"}


class HitLands(Step, tag="hit_lands"):
    target: Id
    damage: int
    weapon: SpecialWeapon
    critical: bool
    disarms: bool
    location: HitLocation | None
    damage_only: bool

    def run(self, play: Play) -> Steps:
        before = sheet_of(play, self.target)
        if self.location not in (None, "body"):
            play.emit(LocationHit(target=self.target, location=self.location))
        death = hurt(play, self.target, self.damage, "hit")
        hp = sheet_of(play, self.target).hp
        if self.disarms:
            disarm(play, self.target)
        if self.damage_only or before.has("dead") or (hp == before.hp and not play.rules.effects_without_damage):
            return death
        disintegrates = self.critical and self.weapon.tag("disintegrate") is not None and hp <= DISINTEGRATES_AT
        if disintegrates and not play.state.is_player_character(self.target):
            play.note("ash", self.target)
        if not death:
            self._strike_location(play)
            self._burn_and_poison(play, disintegrates=disintegrates)
            self._knock_down(play)
        return death

    def _strike_location(self, play: Play) -> None:
        if self.location == "weapon":
            disarm(play, self.target)
        elif self.location in _CRIPPLES:
            self._afflict(play, "crippled", _CRIPPLES[self.location])

    def _burn_and_poison(self, play: Play, *, disintegrates: bool) -> None:
        burn = self.weapon.tag("burn")
        if burn or disintegrates:
            turns = max(burn.value(1), 1) if burn else 1
            add_condition(play, self.target, "burning", value=self.weapon.fixed_damage, turns=turns)
        if poison := self.weapon.tag("poison"):
            self._poison(play, poison.value(0), max(poison.value(1, place=1), 1))

    def _poison(self, play: Play, damage: int, turns: int) -> None:
        """Of two doses, the one that has more damage to come counts (F30)."""
        had = sheet_of(play, self.target).condition("poisoned")
        if had and had.value and (had.turns is None or had.value * had.turns > damage * turns):
            self._afflict(play, "poisoned", "endurance", value=had.value, turns=had.turns)
        else:
            self._afflict(play, "poisoned", "endurance", **({"value": damage, "turns": turns} if damage else {}))

    def _afflict(self, play: Play, name: str, attribute: str, **details: int | None) -> None:
        """Whatever the condition already hinders stays hindered."""
        had = sheet_of(play, self.target).condition(name)
        traits = tuple(dict.fromkeys((*(had.traits if had else ()), attribute)))[-20:]
        worse = Condition.model_validate({"name": name, "traits": traits, **details})
        if had and had.source is None:
            replace_condition(play, self.target, had, worse)
        else:
            set_condition(play, self.target, worse)

    def _knock_down(self, play: Play) -> None:
        sheet = sheet_of(play, self.target)
        if not self.weapon.tag("knockdown") or sheet.is_down or sheet.has("prone"):
            return
        better: Attribute = "strength" if sheet.attributes.strength >= sheet.attributes.endurance else "endurance"
        spec = sheet_spec(sheet, better, "knockdown").adding(disadvantages=["critical"] * self.critical)
        if not side_check(play, spec, play.rules.knockdown_check_target):
            add_condition(play, self.target, "prone")

    def holds(self) -> Iterable[str]:
        return (self.target,)
