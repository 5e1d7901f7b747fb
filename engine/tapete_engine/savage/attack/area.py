"""Area attacks (S33)."""

from collections.abc import Iterable

from tapete_engine.dice.traced import kept_total
from tapete_engine.savage.attack.declare import Attack
from tapete_engine.savage.attack.modifiers import range_band
from tapete_engine.savage.attack.targets import Mark
from tapete_engine.savage.events.rolls import BlastDeviated, ShotOutcome
from tapete_engine.savage.harm.blow import evade_spec
from tapete_engine.savage.harm.damage import RollDamage
from tapete_engine.savage.lookup import savage
from tapete_engine.savage.results import SavageAttackResult, Shot, report_harm, report_shot
from tapete_engine.savage.rolls.dice import TraitRoll
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.table.actions import Option, Step, Steps, together
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question, options


class BlastRolled(AfterRoll, tag="roll.blast"):
    attack: Attack

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        attack = self.attack
        play.report(SavageAttackResult(attacker=attack.attacker, critical_failure=roll.critical_failure))
        if roll.succeeded:
            return _engulf(play, attack, attack.marks, roll.total, "raise" if roll.raises else "hit")
        for mark in attack.marks:
            report_shot(play, Shot(target=mark.blow.target, total=roll.total, outcome="miss"))
        if not attack.weapon.ranged:
            return ()
        self._deviate(play)
        return (UnderBlast(attack=attack, total=roll.total),)

    def holds(self) -> Iterable[str]:
        return self.attack.holds()

    def _deviate(self, play: Play) -> None:
        weapon, distance = self.attack.weapon, self.attack.marks[0].distance
        dice = [play.chance.roll("deviation", 6) for _ in range(1 if weapon.is_thrown else 2)]
        squares: float = kept_total(dice) * min(3, 1 + range_band(weapon, distance))
        clock = play.chance.roll("deviation", 12)
        play.emit(
            BlastDeviated(
                attacker=self.attack.attacker,
                dice=(*dice, clock),
                squares=squares if distance is None else min(squares, distance / 2),
                clock_direction=clock.total,
            )
        )


class UnderBlast(Question, tag="under_blast"):
    """The GM says who is under a blast that deviated."""

    attack: Attack
    total: int

    def prompt(self, play: Play) -> Prompt:
        offered = (*options("nobody", "same_targets"), Option(id="these", takes="characters"))
        return Prompt(None, offered, about=self.attack.attacker)

    def answered(self, play: Play, choice: Choice) -> Steps:
        if choice.option == "nobody":
            return ()
        marks = self.attack.marks
        if choice.option == "these":
            marks = tuple(self._mark(savage(play.find_free(one)).id) for one in dict.fromkeys(choice.characters))
        if result := play.result(SavageAttackResult):
            caught = {mark.blow.target for mark in marks}
            play.report(result.but(shots=tuple(shot for shot in result.shots if shot.target not in caught)))
        return _engulf(play, self.attack, marks, self.total, "hit")

    def holds(self) -> Iterable[str]:
        return self.attack.holds()

    def _mark(self, character: str) -> Mark:
        first = self.attack.marks[0]
        unlisted = first.but(blow=first.blow.but(target=character, crew=None, cover_armor=0), the_drop=False)
        return next((mark for mark in self.attack.marks if mark.blow.target == character), unlisted)


def _engulf(play: Play, attack: Attack, marks: tuple[Mark, ...], total: int, outcome: ShotOutcome) -> Steps:
    """Each victim gets a separate damage roll, and they answer in any order."""
    branches: list[Steps] = []
    for mark in marks:
        slot = report_shot(play, Shot(target=mark.blow.target, total=total, outcome=outcome))
        hit = RollDamage(spec=attack.damage_against(mark, raised=outcome == "raise"), blow=mark.blow.but(slot=slot))
        branches.append((_Evade(hit=hit) if mark.may_evade else hit,))
    return together(branches, (mark.blow.target for mark in marks))


class _Evade(Step, tag="evade_blast"):
    hit: RollDamage

    def run(self, play: Play) -> Steps:
        spec = evade_spec(play, self.hit.blow.target)
        return roll_trait(play, spec, _Evaded(hit=self.hit)) if spec else (self.hit,)

    def holds(self) -> Iterable[str]:
        return self.hit.holds()


class _Evaded(AfterRoll, tag="roll.evade"):
    hit: RollDamage

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return not roll.succeeded

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        if not roll.succeeded:
            return (self.hit,)
        report_harm(play, self.hit.blow.slot, outcome="miss")
        return ()
