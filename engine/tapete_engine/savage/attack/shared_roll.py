"""Judges one roll against each target in turn: a sweep, or suppressive fire (T17)."""

from collections.abc import Iterable

from tapete_engine.dice.traced import sum_of
from tapete_engine.savage.attack.declare import Attack
from tapete_engine.savage.attack.hits import after_miss, settle
from tapete_engine.savage.results import Shot, report_shot
from tapete_engine.savage.rolls.dice import TARGET_NUMBER, TraitRoll, raises
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.conditions import add_condition
from tapete_engine.table.flow import with_own_dice
from tapete_engine.table.play import Play


class NextTarget(Step, tag="next_target"):
    attack: Attack
    roll: TraitRoll
    mark: int = 0
    hits: int = 0

    def run(self, play: Play) -> Steps:
        attack, roll, mark = self.attack, self.roll, self.attack.marks[self.mark]
        modifiers = (*attack.roll.modifiers, *mark.modifiers, *roll.bonus)
        total, by_wild = roll.naturals[0] + sum_of(modifiers), roll.replaced == 0
        hit = not roll.critical_failure and total >= mark.target_number
        if attack.most_hits is None:
            margin = raises(total, mark.target_number) if hit else None
            steps = settle(play, attack, mark, modifiers, total, margin, by_wild=by_wild)
        elif hit and self.hits == attack.most_hits:
            report_shot(play, Shot(target=mark.blow.target, total=total, outcome="miss"))
            steps, hit = (), False
        else:
            steps = settle(play, attack, mark, modifiers, total, 0 if hit else None, by_wild=by_wild)
        if attack.most_hits and total >= TARGET_NUMBER and not roll.critical_failure and not mark.blow.crew:
            add_condition(play, mark.blow.target, "distracted", ends="end_of_next_turn")
        following = self.but(attack=attack.undoubled() if hit else attack, mark=self.mark + 1, hits=self.hits + hit)
        rest = (following,) if following.mark < len(attack.marks) else ()
        return (*with_own_dice(mark.blow.target, steps), *rest, *(() if hit else after_miss(play, attack, mark)))

    def holds(self) -> Iterable[str]:
        return self.attack.holds(self.mark)
