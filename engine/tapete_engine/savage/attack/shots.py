"""Rolls an attack, and settles its dice one by one (S32, S34)."""

from collections.abc import Iterable, Iterator

from tapete_engine.dice.traced import sum_of
from tapete_engine.savage.attack.area import BlastRolled
from tapete_engine.savage.attack.chi import ChiUse, UseChi, may_use_chi
from tapete_engine.savage.attack.declare import Attack
from tapete_engine.savage.attack.hits import after_miss, settle, strike_bystander
from tapete_engine.savage.attack.shared_roll import NextTarget
from tapete_engine.savage.attack.targets import Mark
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.results import SavageAttackResult
from tapete_engine.savage.rolls.dice import TARGET_NUMBER, TraitRoll, raises
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.play import Play


def has_fallen(play: Play, mark: Mark) -> bool:
    target = mark.blow.target
    return play.state.vehicles[target].wrecked if mark.blow.crew else sheet_of(play, target).is_down


def first_mark(play: Play, attack: Attack) -> int:
    standing = [index for index, mark in enumerate(attack.marks) if not has_fallen(play, mark)]
    in_order = attack.assigned is None and not attack.weapon.area and not attack.shares_roll
    return standing[0] if standing and in_order else 0


def wild_die_mends_a_miss(attack: Attack) -> bool:
    """In a burst down a kill order it replaces the first miss that it can (S32), and otherwise the lowest die (S3)."""
    return attack.assigned is None and attack.weapon.ranged and attack.roll.count > 1


def roll_attack(play: Play, attack: Attack) -> Steps:
    """The roll is shown against the first target that it will meet."""
    first = first_mark(play, attack)
    mark = attack.spot.mark if attack.spot else attack.marks[first]
    target = None if attack.spot else mark.blow.target
    needed = TARGET_NUMBER if attack.most_hits else mark.target_number
    spec = attack.roll.but(modifiers=(*attack.roll.modifiers, *mark.modifiers), target_number=needed, target=target)
    then = BlastRolled(attack=attack) if attack.weapon.area else _AttackRolled(attack=attack, first_mark=first)
    return roll_trait(play, spec, then)


class _AttackRolled(AfterRoll, tag="roll.attack"):
    attack: Attack
    first_mark: int

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        attack = self.attack
        if attack.reported:
            play.report(SavageAttackResult(attacker=attack.attacker, critical_failure=roll.critical_failure))
        steps: Steps = (
            NextTarget(attack=attack, roll=roll)
            if attack.shares_roll
            else _NextShot(attack=attack, roll=roll, mark=self.first_mark),
        )
        if roll.critical_failure and attack.lashes_at is not None:
            steps = (_LashOut(attack=attack), *steps)
        for character, about, use in reversed(list(self._second_chances(roll))):
            if may_use_chi(play, attack, character, use):
                again = (_RollAfresh(attack=attack),)
                steps = (UseChi(character=character, about=about, use=use, if_used=again, if_kept=steps),)
        return steps

    def holds(self) -> Iterable[str]:
        return self.attack.holds()

    def _second_chances(self, roll: TraitRoll) -> Iterator[tuple[str, str, ChiUse]]:
        """Who would want the attack rolled again, and against whom: its maker if it misses, and those whom it hits."""
        attack = self.attack
        marks = attack.marks if attack.shares_roll or attack.assigned else (attack.marks[self.first_mark],)
        best = roll.best_natural + sum_of((*attack.roll.modifiers, *roll.bonus))
        hit = [mark for mark in marks if best + sum_of(mark.modifiers) >= mark.target_number]
        if roll.critical_failure or not hit:
            yield attack.attacker, marks[0].blow.target, "reroll"
        else:
            yield from ((mark.blow.target, attack.attacker, "deflect") for mark in hit)


class _OfAnAttack(Step):
    attack: Attack

    def holds(self) -> Iterable[str]:
        return self.attack.holds()


class _RollAfresh(_OfAnAttack, tag="attack_afresh"):
    def run(self, play: Play) -> Steps:
        return roll_attack(play, self.attack)


class _LashOut(_OfAnAttack, tag="lash_out"):
    """A critical failure strikes somebody else in reach."""

    def run(self, play: Play) -> Steps:
        return strike_bystander(play, self.attack, self.attack.marks[0], self.attack.lashes_at or ())


class _NextShot(Step, tag="next_shot"):
    attack: Attack
    roll: TraitRoll
    mark: int
    die: int = 0
    wild_spent: bool = False

    def run(self, play: Play) -> Steps:
        standing = self._current_mark(play)
        index = self.mark if standing is None else standing
        attack, roll, mark = self.attack, self.roll, self.attack.marks[index]
        modifiers = (*attack.roll.modifiers, *mark.modifiers, *roll.bonus)
        natural, by_wild = self._natural(needed=mark.target_number - sum_of(modifiers))
        total = natural + sum_of(modifiers)
        missed = roll.critical_failure or total < mark.target_number
        is_last = self.die + 1 == len(roll.dice)
        onward, wild_spent = attack if missed else attack.undoubled(), self.wild_spent or by_wild
        rest = () if is_last else (self.but(attack=onward, die=self.die + 1, mark=index, wild_spent=wild_spent),)
        if standing is None:
            # The bullets still fly when nobody is left to hit.
            return (*self._stray(play, mark), *rest) if missed else rest
        margin = None if missed else raises(total, mark.target_number)
        hit = settle(play, attack, mark, modifiers, total, margin, by_wild=by_wild)
        return (*self._stray(play, mark), *rest, *after_miss(play, attack, mark)) if missed else (*hit, *rest)

    def holds(self) -> Iterable[str]:
        return self.attack.holds(self.mark)

    def _current_mark(self, play: Play) -> int | None:
        """In a kill order, fire stays on a target until it falls. None when the list has ended."""
        if self.attack.assigned is not None:
            return self.attack.assigned[self.die]
        if self.die == 0:
            return self.mark
        marks = self.attack.marks
        return next((index for index in range(self.mark, len(marks)) if not has_fallen(play, marks[index])), None)

    def _natural(self, needed: int) -> tuple[int, bool]:
        """This die's result before modifiers, and whether it is the Wild Die's."""
        roll, own = self.roll, self.roll.dice[self.die].total
        if not wild_die_mends_a_miss(self.attack):
            return (roll.wild.total, True) if roll.wild and roll.replaced == self.die else (own, False)
        if roll.wild and not self.wild_spent and not roll.critical_failure and own < needed <= roll.wild.total:
            return roll.wild.total, True
        return own, False

    def _stray(self, play: Play, mark: Mark) -> Steps:
        """A miss with a natural 1, or 2 in a burst or with shot, strikes a bystander (S34)."""
        attack, weapon = self.attack, self.attack.weapon
        if attack.lashes_at is not None and self.roll.critical_failure:
            return ()
        scatters = weapon.ranged and (weapon.shot or len(self.roll.dice) > 1)
        if self.roll.dice[self.die].faces[0] > 1 + scatters or not (weapon.ranged or play.rules.melee_bystanders):
            return ()
        return strike_bystander(play, attack, mark, (*attack.bystanders, *mark.melee))
