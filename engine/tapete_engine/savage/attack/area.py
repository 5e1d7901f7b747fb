"""Area attacks (S33)."""

from collections.abc import Iterable

from tapete_engine.dice.traced import kept_total
from tapete_engine.model.map import Square
from tapete_engine.savage.attack.declare import Attack
from tapete_engine.savage.attack.hits import count_doubling
from tapete_engine.savage.attack.modifiers import range_band
from tapete_engine.savage.attack.spots import Spot
from tapete_engine.savage.attack.targets import Mark
from tapete_engine.savage.events.rolls import BlastDeviated, ShotOutcome
from tapete_engine.savage.harm.blow import evade_spec
from tapete_engine.savage.harm.damage import RollDamage
from tapete_engine.savage.lookup import savage
from tapete_engine.savage.results import SavageAttackResult, Shot, report_harm, report_shot
from tapete_engine.savage.rolls.dice import TraitRoll
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.table.actions import Option, Step, Steps
from tapete_engine.table.flow import WhenFree, together
from tapete_engine.table.map.board import board_in
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question, options


class BlastRolled(AfterRoll, tag="roll.blast"):
    attack: Attack

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        attack = self.attack
        play.report(SavageAttackResult(attacker=attack.attacker, critical_failure=roll.critical_failure))
        spot = attack.spot
        board = board_in(play.state, spot.encounter) if spot else None
        if roll.succeeded:
            count_doubling(play, attack)
            marks = caught_under(play, attack, spot, board.under(spot.area)) if spot and board else attack.marks
            return _engulf(play, attack, marks, roll.total, "raise" if roll.raises else "hit")
        for mark in attack.marks:
            report_shot(play, Shot(target=mark.blow.target, total=roll.total, outcome="miss"))
        if not attack.weapon.ranged or not (spot is None or spot.area.is_blast):
            return ()
        deviation = self._deviation(play)
        if spot is None or board is None:
            play.emit(deviation)
            return (UnderBlast(attack=attack, total=roll.total),)
        area = spot.area.deviated(board.ground, deviation.squares, deviation.clock_direction)
        play.emit(deviation.but(lands_at=Square.of(area.at)))
        return _come_down(play, attack, caught_under(play, attack, spot, board.under(area)), roll.total)

    def holds(self) -> Iterable[str]:
        return self.attack.holds()

    def _deviation(self, play: Play) -> BlastDeviated:
        weapon, distance = self.attack.weapon, self.attack.aimed.distance
        dice = [play.chance.roll("deviation", 6) for _ in range(1 if weapon.is_thrown else 2)]
        squares: float = kept_total(dice) * min(3, 1 + range_band(weapon, distance))
        clock = play.chance.roll("deviation", 12)
        return BlastDeviated(
            attacker=self.attack.attacker,
            dice=(*dice, clock),
            squares=squares if distance is None else min(squares, distance / 2),
            clock_direction=clock.total,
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
        return _come_down(play, self.attack, marks, self.total)

    def holds(self) -> Iterable[str]:
        return self.attack.holds()

    def _mark(self, character: str) -> Mark:
        first = self.attack.aimed
        unlisted = first.but(blow=first.blow.but(target=character, crew=None, cover_armor=0), the_drop=False)
        return next((mark for mark in self.attack.marks if mark.blow.target == character), unlisted)


def caught_under(play: Play, attack: Attack, spot: Spot, caught: list[str]) -> tuple[Mark, ...]:
    declared = {mark.blow.target: mark for mark in attack.marks}
    return tuple(declared.get(one) or spot.mark_on(play, one) for one in caught)


def _come_down(play: Play, attack: Attack, marks: tuple[Mark, ...], total: int) -> Steps:
    """A blast that deviated still hits those under it, who are no longer among its misses."""
    if result := play.result(SavageAttackResult):
        caught = {mark.blow.target for mark in marks}
        play.report(result.but(shots=tuple(shot for shot in result.shots if shot.target not in caught)))
    return _engulf(play, attack.undoubled(), marks, total, "hit")


def _engulf(play: Play, attack: Attack, marks: tuple[Mark, ...], total: int, outcome: ShotOutcome) -> Steps:
    """Each victim gets a separate damage roll, and they answer in any order."""
    branches: list[Steps] = []
    for mark in marks:
        slot = report_shot(play, Shot(target=mark.blow.target, total=total, outcome=outcome))
        spec = attack.damage_against(play.state, mark, raised=outcome == "raise")
        hit = RollDamage(spec=spec, blow=mark.blow.but(slot=slot))
        steps = evadable(hit, mark)
        branches.append(when_it_can(play, attack, mark.blow.target, steps) if attack.spot else steps)
    return together(branches, (mark.blow.target for mark in marks))


def when_it_can(play: Play, attack: Attack, victim: str, steps: Steps) -> Steps:
    """The map can add a victim whom another action holds, or one of whom the attacker's player must not learn (M13)."""
    if (sheet := play.state.characters.get(victim)) is None:
        return steps
    steps = (WhenFree(character=victim, then=steps),)
    if sheet.hidden and set(play.state.seats_running(attack.attacker)) - set(play.state.seats_running(victim)):
        play.spawn(steps, audience=tuple(play.state.seats_running(victim)))
        return ()
    return steps


def evadable(hit: RollDamage, mark: Mark, then: Steps = ()) -> Steps:
    """`then` is what else befalls whoever does not dive clear."""
    return (_Evade(hit=hit, then=then),) if mark.may_evade else (hit, *then)


class _Evade(Step, tag="evade_blast"):
    hit: RollDamage
    then: Steps = ()

    def run(self, play: Play) -> Steps:
        spec = evade_spec(play, self.hit.blow.target)
        return roll_trait(play, spec, _Evaded(hit=self.hit, then=self.then)) if spec else (self.hit, *self.then)

    def holds(self) -> Iterable[str]:
        return self.hit.holds()


class _Evaded(AfterRoll, tag="roll.evade"):
    hit: RollDamage
    then: Steps = ()

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return not roll.succeeded

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        if not roll.succeeded:
            return (self.hit, *self.then)
        report_harm(play, self.hit.blow.slot, outcome="miss")
        return ()
