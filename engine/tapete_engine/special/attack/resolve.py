"""An attack from its check to its damage (F13, F27)."""

from collections.abc import Iterable, Sequence

from tapete_engine.model.map import Square
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.special.attack.damage import DamageDice, damage_dice, share_of
from tapete_engine.special.attack.declare import DeclaredAttack, declare_attack
from tapete_engine.special.attack.hits import HitLands
from tapete_engine.special.attack.weapon import Aftermath, ammunition_to_fire
from tapete_engine.special.checks.arithmetic import dropped_index
from tapete_engine.special.checks.choices import roll_check
from tapete_engine.special.checks.verdict import Attempt, Stakes, Verdict
from tapete_engine.special.gear import spend_ammo, take_out
from tapete_engine.special.lookup import orders_of, sheet_of
from tapete_engine.special.requests import SpecialOptions, SpecialScene
from tapete_engine.special.results import Hit, SpecialAttackResult
from tapete_engine.special.turns.points import charge_points
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import end_conditions
from tapete_engine.table.events.rolls import AttackDeclared, DamageRolled
from tapete_engine.table.flow import WhenFree, together
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question, options


def attack(
    play: Play,
    sheet: SpecialSheet,
    weapon_id: str | None,
    targets: Sequence[tuple[str, SpecialScene]],
    declared: SpecialOptions,
    at: Square | None = None,
) -> Steps:
    made, spec = declare_attack(play, sheet, weapon_id, targets, declared, at)
    weapon = made.weapon
    take_out(play, sheet.id, weapon)
    play.emit(
        AttackDeclared(
            attacker=sheet.id,
            weapon=weapon.id,
            weapon_name=weapon.label,
            targets=made.targets,
            at_square=at,
            fire=made.fire,
        )
    )
    charge_points(play, sheet.id, made.points, weapon.id)
    spend_ammo(play, sheet.id, weapon.id, ammunition_to_fire(made))
    if made.ends_stealth:
        end_conditions(play, sheet.id, "sneaking")
    return roll_check(play, _AttackCheck(spec=spec, attack=made))


class _AttackCheck(Attempt, tag="attempt.attack"):
    attack: DeclaredAttack

    @property
    def stakes(self) -> Stakes:
        return Stakes(self.attack.weapon, self.attack.targets, self.attack.location)

    def report(self, play: Play, verdict: Verdict) -> None:
        told = verdict.model_dump(include={"total", "outcome", "succeeded", "xp"})
        play.report(SpecialAttackResult(attacker=self.attack.attacker, **told))

    def after(self, play: Play, verdict: Verdict) -> Steps:
        made = self.attack
        if not verdict.succeeded or not any(mark.thirds for mark in (*made.marks, *made.unseen)):
            return (Aftermath(attack=made, verdict=verdict),)
        sheet, extra = sheet_of(play, made.attacker), verdict.bonus == "extra_damage"
        dice = damage_dice(sheet, made.weapon, verdict.outcome, play.rules, extra_damage=extra)
        damage = _roll_damage(play, made, dice)
        if made.weapon.tag("light") and verdict.clean and len(made.marks) == 1 and damage < dice.highest:
            return (LightReroll(attack=made, verdict=verdict, dice=dice, damage=damage),)
        return _land(play, made, verdict, damage)


def _roll_damage(play: Play, made: DeclaredAttack, spec: DamageDice, *, reroll: bool = False) -> int:
    dice = [play.chance.roll("damage", sides) for sides in spec.sides]
    bonus = [play.chance.roll("bonus", sides) for sides in spec.bonus_sides]
    faces = [die.total for die in dice]
    if (dropped := dropped_index(faces, spec.drops_lowest)) is not None:
        dice[dropped] = dice[dropped].but(kept=False)
    total = spec.total(faces, [die.total for die in bonus])
    play.emit(
        DamageRolled(
            attacker=made.attacker,
            targets=(*made.targets, *(one.character for one in made.unseen)),
            dice=(*dice, *bonus),
            modifiers=spec.modifiers,
            total=total,
            reroll=int(reroll),
        )
    )
    return total


def _land(play: Play, made: DeclaredAttack, verdict: Verdict, damage: int) -> Steps:
    """A bonus's disarm and a precise location are for the first target that is hit."""
    reached = (one for one in (*made.marks, *made.unseen) if one.thirds and one.character in play.state.characters)
    shots = tuple(Hit(target=one.character, damage=share_of(damage, one.thirds)) for one in reached)
    if result := play.result(SpecialAttackResult):
        play.report(result.but(shots=shots))
    hits = (
        HitLands(
            target=shot.target,
            damage=shot.damage,
            weapon=made.weapon,
            critical=verdict.outcome == "critical",
            disarms=not index and verdict.bonus == "disarm",
            location=None if index else verdict.location,
            damage_only=made.damage_only,
        )
        for index, shot in enumerate(shots)
    )
    victims = () if made.fire == "single" else (shot.target for shot in shots)
    # Nobody asked whether the unseen were free when the attack began.
    in_turn = (hit if hit.target in made.targets else WhenFree(character=hit.target, then=(hit,)) for hit in hits)
    return together(((step,) for step in (*in_turn, Aftermath(attack=made, verdict=verdict))), victims)


class LightReroll(Question, tag="light_reroll"):
    attack: DeclaredAttack
    verdict: Verdict
    dice: DamageDice
    damage: int

    def prompt(self, play: Play) -> Prompt:
        made, order = self.attack, orders_of(play, self.attack.attacker).light_reroll
        rerolls = order == "if_below_average" and self.damage < self.dice.average
        ordered = None if order == "ask" else "reroll" if rerolls else "keep"
        details: dict[str, int | str] = {"damage": self.damage}
        return Prompt(made.attacker, options("keep", "reroll"), ordered, about=made.targets[0], details=details)

    def answered(self, play: Play, choice: Choice) -> Steps:
        damage = _roll_damage(play, self.attack, self.dice, reroll=True) if choice.option == "reroll" else self.damage
        return _land(play, self.attack, self.verdict, damage)

    def holds(self) -> Iterable[str]:
        return (self.attack.attacker, *self.attack.targets)
