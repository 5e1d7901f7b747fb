"""An attack on a map that first walks into reach, or picks its own target (M10, M14)."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import takewhile
from math import inf
from typing import NamedTuple, cast

from tapete_engine.base.frozen import EMPTY, Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Overrun, Refusal
from tapete_engine.geometry.paths import Route
from tapete_engine.model.map import Square
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.referee.attack_request import AttackRequest
from tapete_engine.savage.acts.walking import SavageMover
from tapete_engine.savage.attack.weapons import find_weapon
from tapete_engine.savage.economy import turn_of
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.scene import reach_of
from tapete_engine.special.acts.moving import SpecialMover
from tapete_engine.special.gear import attack_weapon, points_to_use
from tapete_engine.table.actions import Step, Steps, StoredCommand
from tapete_engine.table.events.mob import AttackSkipped
from tapete_engine.table.map.board import Board, board_of
from tapete_engine.table.map.moving import Mover
from tapete_engine.table.play import Play
from tapete_engine.table.seats import REFEREE

# Refusals that are about one target, so that another may do.
ABOUT_THE_TARGET = ("out_of_range", "no_line_of_fire", "not_applicable")
MAX_FOES_TRIED = 20


class Arm(NamedTuple):
    """What the map needs to know of an attack's weapon."""

    reach: int | None
    """None unless it strikes one target in melee."""
    area: bool
    points: int = 0
    """Special: what the attack costs."""


def arm_of(play: Play, attack: AttackRequest) -> Arm:
    sheet = play.state.characters[attack.attacker]
    if isinstance(sheet, SpecialSheet):
        held = attack_weapon(sheet, attack.weapon, play.rules)
        area, points = bool(attack.options.fire or held.tag("area")), attack.options.action_points
        cost = points_to_use(held, held.action_points if points is None else points)
        return Arm(None if held.is_ranged or area else 0, area, cost)
    weapon = find_weapon(play, sheet, attack.weapon).weapon
    if attack.options.use == "melee" or (attack.options.approach and not attack.options.use):
        weapon = weapon.in_melee
    return Arm(
        None if weapon.ranged or weapon.area else reach_of(play.state, sheet_of(play, sheet.id), weapon), weapon.area
    )


class Assault:
    """One attack by somebody who is on a map, as things stand."""

    def __init__(self, play: Play, board: Board, attack: AttackRequest) -> None:
        self.play, self.board, self.attack, self.arm = play, board, attack, arm_of(play, attack)
        self._was_refused, self._too_far = False, inf

    @cached_property
    def mover(self) -> Mover:
        return self._mover(self.play)

    def _mover(self, play: Play) -> Mover:
        if play.state.system == "special":
            return SpecialMover(play, self.board, self.attack.attacker, kept=self.arm.points)
        return SavageMover(play, self.board, self.attack.attacker, self.attack.options.actions)

    def likeliest_foes(self, attackers_on: Mapping[str, int] = EMPTY) -> Iterator[str]:
        """The nearest first, and of equals the one with the fewest attackers. Those whom it cannot get at come last."""
        attacker, board = self.attack.attacker, self.board
        distances = board.distances_to_foes(attacker)
        left = sorted(distances, key=lambda one: (distances[one], attackers_on.get(one, 0)))
        for is_likely in self._tests():
            for foe in filter(is_likely, takewhile(lambda one: distances[one] < self._too_far, left[:])):
                left.remove(foe)
                yield foe
        # Unless it is forced, the first of these is tried only for its refusal.
        yield from left[: MAX_FOES_TRIED if self.attack.force else not self._was_refused]

    def learn(self, target: str, refusal: Refusal) -> None:
        """What is out of a weapon's range is so from any farther. A burrower is out of any range."""
        self._was_refused = True
        if (piece := self.play.state.piece(target)) and piece.has("underground"):
            return
        if refusal.code == "out_of_range" and self.arm.reach is None and not self.arm.area and target in self.board:
            self._too_far = min(self._too_far, self.board.distance(self.attack.attacker, target))

    def is_futile(self, target: str) -> bool:
        """An attack on it, as the map has it, would only be refused as another was."""
        attacker, board, reach = self.attack.attacker, self.board, self.arm.reach
        if not self._was_refused or self.attack.force or self.arm.area or target not in board:
            return False
        if reach is None:
            return board.distance(attacker, target) >= self._too_far or not board.has_line(attacker, target)
        return not self.attack.options.approach and not board.reaches(attacker, target, reach)

    def _tests(self) -> Iterator[Callable[[str], bool]]:
        attacker, board, reach = self.attack.attacker, self.board, self.arm.reach
        if reach is None:
            yield lambda foe: board.has_line(attacker, foe)
            return
        yield lambda foe: board.reaches(attacker, foe, reach)
        if self.attack.options.approach:
            sure, at_best = self.mover.stride()
            yield lambda foe: self._gets_to(foe, reach, sure)
            yield lambda foe: self._gets_to(foe, reach, at_best)
            yield lambda foe: self.mover.route_into_reach(foe, reach) is not None

    def _gets_to(self, foe: str, reach: int, squares: float) -> bool:
        # No way of measuring makes a step longer than 2, so this spares a search for those who are plainly too far.
        if self.board.distance(self.attack.attacker, foe) - 2 * (1 + reach) > squares:
            return False
        route = self.mover.route_into_reach(foe, reach)
        return route is not None and route.cost <= squares

    def aimed(self, attack: AttackRequest) -> AttackRequest:
        """An area weapon is aimed at its one target's square."""
        target = attack.targets[0].piece
        if not self.arm.area or target not in self.board:
            return attack
        return attack.but(targets=(), at=Square.of(self.board.box(target).corner))

    def route(self) -> Route | None:
        """To its first target; None if the attack needs no move."""
        attack, board, reach = self.attack, self.board, self.arm.reach
        if not attack.options.approach or reach is None or not attack.targets:
            return None
        target = attack.targets[0].piece
        piece = self.play.state.piece(target)
        if (
            not piece
            or not self.play.can_see(piece)
            or target not in board
            or board.reaches(attack.attacker, target, reach)
        ):
            return None
        self.mover.squares_left()
        if (route := self.mover.route_into_reach(target, reach)) is None:
            who = self.play.name_of(attack.attacker)
            raise Illegal(
                "out_of_range",
                Phrase("{who} has no way to a free square next to {target}.", who=who, target=piece.label),
            )
        return route

    def supposing_arrival(self, play: Play, route: Route) -> AttackRequest:
        """Changes a rehearsal's state to what it would be at the route's end, and gives the attack to make there."""
        mover = self._mover(play)
        mover.suppose_arrival(route)
        return self._after_moving(mover)

    def _after_moving(self, mover: Mover) -> AttackRequest:
        """With no turn on record, only the options can say that they moved or ran."""
        options = self.attack.options.but(approach=False)
        if isinstance(mover, SavageMover) and turn_of(mover.play, mover.character) is None:
            options = options.but(moved=True, running=options.running or mover.ran)
        return self.attack.but(options=options)

    def begin(self, route: Route) -> Steps:
        """Nobody moves for an attack that would be refused on arrival."""
        rehearsal = Play(self.play.state, self.play.context._replace(caller=self.play.caller))
        rehearsal.action, rehearsal.forced = self.play.action, self.play.forced
        self.supposing_arrival(rehearsal, route).declare(rehearsal)
        steps, arrives = self.mover.close_in(route)
        attack = self._after_moving(self.mover).but(faces=EMPTY, next_cards=())
        return (
            *steps,
            _OnArrival(attack=attack, attacker=attack.attacker, target=attack.targets[0].piece, arrives=arrives),
        )


def attack_the_nearest(assault: Assault) -> Steps:
    """It is tried on each foe in turn, until it is not refused."""
    play, first = assault.play, None
    for foe in assault.likeliest_foes():
        play.count_try()
        try:
            with play.all_or_nothing():
                return assault.aimed(assault.attack.against(foe)).begin(play)
        except Illegal as refusal:
            if refusal.code not in ABOUT_THE_TARGET:
                raise
            assault.learn(foe, refusal)
            first = first or refusal
    raise first or no_foe(play, assault.attack.attacker)


def as_it_would_be_made(rehearsal: Play, attack: AttackRequest) -> tuple[AttackRequest, bool]:
    """For odds: with its target picked and its attacker in reach, and whether anything on the way might stop them."""
    if (board := board_of(rehearsal.state, attack.attacker)) is None or attack.at:
        return attack, False
    assault = Assault(rehearsal, board, attack)
    if not attack.targets:
        if (foe := next(assault.likeliest_foes(), None)) is None:
            raise no_foe(rehearsal, attack.attacker)
        assault.attack = attack = assault.aimed(attack.against(foe))
    if (route := assault.route()) is None:
        return attack, False
    sure, at_best = assault.mover.stride()
    who, target = rehearsal.name_of(attack.attacker), rehearsal.name_of(attack.targets[0].piece)
    rehearsal.require(
        route.cost <= at_best,
        "out_of_range",
        Phrase("{who} cannot get to {target} and attack in one turn.", who=who, target=target),
    )
    return assault.supposing_arrival(rehearsal, route), route.cost > sure or bool(route.provoked)


def no_foe(play: Play, attacker: str) -> Illegal:
    return Illegal("not_applicable", Phrase("{who} has no foe left to attack.", who=play.name_of(attacker)))


class _OnArrival(Step, tag="attack_on_arrival"):
    """Its sender's rights were checked before the move. Whatever has happened since can only call it off."""

    attack: StoredCommand
    attacker: Id
    target: Id
    arrives: bool

    def run(self, play: Play) -> Steps:
        attack, code = cast(AttackRequest, self.attack), "out_of_range"
        play.action = play.action.but(result=None)
        if self.arrives:
            play.forced = attack.force
            try:
                with play.as_seat(REFEREE), play.all_or_nothing():
                    return attack.begin(play)
            except Refusal as refusal:
                if isinstance(refusal, Overrun) or refusal.code == "impossible_face":
                    raise
                code = refusal.code
            finally:
                play.forced = False
        play.emit(AttackSkipped(attacker=self.attacker, target=self.target, code=code))
        return ()

    def holds(self) -> Iterable[str]:
        return (self.attacker, self.target)
