"""Rolls an attack, and settles its dice one by one (S32, S34)."""

from collections.abc import Iterable

from tapete_engine.dice.traced import sum_of
from tapete_engine.savage.attack.area import BlastRolled
from tapete_engine.savage.attack.declare import Attack
from tapete_engine.savage.attack.fanatics import land_hit
from tapete_engine.savage.attack.targets import Mark
from tapete_engine.savage.events.rolls import HitRedirected, ShotOutcome, ShotResolved
from tapete_engine.savage.harm.damage import RollDamage
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.results import SavageAttackResult, Shot, report_shot
from tapete_engine.savage.rolls.dice import TraitRoll, raises
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.play import Play


def has_fallen(play: Play, mark: Mark) -> bool:
    target = mark.blow.target
    return play.state.vehicles[target].wrecked if mark.blow.crew else sheet_of(play, target).is_down


def first_mark(play: Play, attack: Attack) -> int:
    standing = [index for index, mark in enumerate(attack.marks) if not has_fallen(play, mark)]
    return standing[0] if standing and attack.assigned is None and not attack.weapon.area else 0


def wild_die_mends_a_miss(attack: Attack) -> bool:
    """In a burst down a kill order it replaces the first miss that it can (S32), and otherwise the lowest die (S3)."""
    return attack.assigned is None and attack.weapon.ranged and attack.roll.count > 1


def roll_attack(play: Play, attack: Attack) -> Steps:
    """The roll is shown against the first target that it will meet."""
    first = first_mark(play, attack)
    mark = attack.spot.mark if attack.spot else attack.marks[first]
    target = None if attack.spot else mark.blow.target
    spec = attack.roll.but(
        modifiers=(*attack.roll.modifiers, *mark.modifiers), target_number=mark.target_number, target=target
    )
    then = BlastRolled(attack=attack) if attack.weapon.area else _AttackRolled(attack=attack, first_mark=first)
    return roll_trait(play, spec, then)


class _AttackRolled(AfterRoll, tag="roll.attack"):
    attack: Attack
    first_mark: int

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        play.report(SavageAttackResult(attacker=self.attack.attacker, critical_failure=roll.critical_failure))
        return (_NextShot(attack=self.attack, roll=roll, mark=self.first_mark),)

    def holds(self) -> Iterable[str]:
        return self.attack.holds()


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
        margin = raises(total, mark.target_number)
        missed = roll.critical_failure or total < mark.target_number
        outcome: ShotOutcome = "miss" if missed else "raise" if margin else "hit"
        is_last = self.die + 1 == len(roll.dice)
        rest = () if is_last else (self.but(die=self.die + 1, mark=index, wild_spent=self.wild_spent or by_wild),)
        if standing is None:
            # The bullets still fly when nobody is left to hit.
            return (*self._stray(play, mark), *rest) if missed else rest
        play.emit(
            ShotResolved(
                attacker=attack.attacker,
                target=mark.blow.target,
                modifiers=modifiers,
                target_number=mark.target_number,
                total=total,
                outcome=outcome,
                wild_die=by_wild,
            )
        )
        slot = report_shot(play, Shot(target=mark.blow.target, total=total, outcome=outcome))
        if missed:
            effects = self._stray(play, mark)
        else:
            hit = RollDamage(spec=attack.damage_against(mark, raised=margin > 0), blow=mark.blow.but(slot=slot))
            shielded = mark.fanatics and margin < 2
            effects = land_hit(play, hit, attack.stray_damage(raised=margin > 0), mark.fanatics) if shielded else (hit,)
        return (*effects, *rest)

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
            return roll.naturals[self.die], roll.replaced == self.die
        if roll.wild and not self.wild_spent and not roll.critical_failure and own < needed <= roll.wild.total:
            return roll.wild.total, True
        return own, False

    def _stray(self, play: Play, mark: Mark) -> Steps:
        """A miss with a natural 1, or 2 in a burst or with shot, strikes a bystander (S34)."""
        attack, weapon = self.attack, self.attack.weapon
        scatters = weapon.ranged and (weapon.shot or len(self.roll.dice) > 1)
        if self.roll.dice[self.die].faces[0] > 1 + scatters or not (weapon.ranged or play.rules.melee_bystanders):
            return ()
        listed = dict.fromkeys((*attack.bystanders, *mark.melee))
        near = [one for one in listed if one not in (attack.attacker, mark.blow.target)]
        if not (near := [one for one in near if not sheet_of(play, one).has("dead")]):
            play.note("bystander", attack.attacker)
            return ()
        victim = play.chance.pick(near)
        play.emit(HitRedirected(character=victim, target=mark.blow.target, reason="bystander"))
        blow = mark.blow.but(target=victim, crew=None, location=None, cover_armor=0, knocks_out=False)
        return (RollDamage(spec=attack.stray_damage(), blow=blow),)
