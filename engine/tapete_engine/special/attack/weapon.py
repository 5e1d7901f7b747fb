"""What an attack does to its own weapon and wielder (F19, F21, F23, F25)."""

from collections.abc import Iterable

from tapete_engine.model.special.attributes import Attribute
from tapete_engine.special.attack.declare import DeclaredAttack
from tapete_engine.special.checks.arithmetic import PARTIAL
from tapete_engine.special.checks.dice import side_check
from tapete_engine.special.checks.spec import CheckSpec, sheet_spec
from tapete_engine.special.checks.verdict import Verdict
from tapete_engine.special.events.rolls import CheckPurpose
from tapete_engine.special.gear import change_gear, spend_ammo
from tapete_engine.special.harm import hurt
from tapete_engine.special.lookup import ordered_fight_of, sheet_of
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.play import Play


def ammunition_to_fire(made: DeclaredAttack) -> int:
    return bool(made.weapon.tag("reload")) + (made.fire == "volley")


def may_spend_more(made: DeclaredAttack) -> bool:
    """In its aftermath."""
    return made.fire == "auto" or bool(made.weapon.tag("scarce"))


class Aftermath(Step, tag="attack_aftermath"):
    attack: DeclaredAttack
    verdict: Verdict

    def run(self, play: Play) -> Steps:
        made = self.attack
        if made.weapon.ammo is not None:
            self._count_ammunition(play)
        if made.fire == "volley" and not side_check(play, self._spec(play, "reload"), play.rules.reload_check_target):
            change_gear(play, made.attacker, made.weapon.id, "emptied", needs_reload=True)
        return self._backfire(play) if made.weapon.tag("unstable") else ()

    def _spec(self, play: Play, purpose: CheckPurpose, attribute: Attribute | None = None) -> CheckSpec:
        made = self.attack
        return sheet_spec(sheet_of(play, made.attacker), attribute or made.weapon.attack_attribute, purpose)

    def _count_ammunition(self, play: Play) -> None:
        """Each tag spends its own. Automatic fire and a miss call for one Agility check between them."""
        made, verdict = self.attack, self.verdict
        auto, scarce = made.fire == "auto", made.weapon.tag("scarce")
        if scarce and verdict.outcome == "partial" and verdict.succeeded:
            spend_ammo(play, made.attacker, made.weapon.id)
        if auto and not side_check(play, self._spec(play, "ammunition"), play.rules.ammunition_check_target):
            spend_ammo(play, made.attacker, made.weapon.id)
        if scarce and (auto or verdict.missed):
            spec = self._spec(play, "scarce", "agility").adding(disadvantages=["scarce"])
            if not side_check(play, spec, PARTIAL):
                spend_ammo(play, made.attacker, made.weapon.id)

    def _backfire(self, play: Play) -> Steps:
        wielder, weapon, verdict = self.attack.attacker, self.attack.weapon, self.verdict
        if verdict.overheat:
            # The end of their next turn is the second from now, unless this is not their turn.
            fight = ordered_fight_of(play, wielder)
            change_gear(
                play, wielder, weapon.id, "overheated", overheated=2 if fight and fight.current == wielder else 1
            )
        hurts = verdict.missed or verdict.overheat == "take_damage"
        death = hurt(play, wielder, weapon.fixed_damage, "unstable") if hurts else ()
        if verdict.missed or verdict.overheat == "drop_weapon":
            change_gear(play, wielder, weapon.id, "dropped", state="dropped")
        return death

    def holds(self) -> Iterable[str]:
        return (self.attack.attacker,)
