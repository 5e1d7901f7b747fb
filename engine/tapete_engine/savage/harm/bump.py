"""Bumps (C17)."""

from collections.abc import Iterable
from typing import ClassVar

from tapete_engine.base.frozen import Id
from tapete_engine.model.savage.orders import Direction
from tapete_engine.savage.bennies import orders_of
from tapete_engine.savage.driving.track import move_group
from tapete_engine.savage.economy import first_time_this_turn, turn_of
from tapete_engine.savage.harm.blow import Blow
from tapete_engine.savage.lookup import Place, place_of, place_of_vehicle, places
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question, options

_MOVES = {"back_two": -2, "back": -1, "forward": 1, "forward_two": 2}


def bump_character(play: Play, blow: Blow) -> Steps:
    """A group moves only if its leader or mount is the victim."""
    place = place_of(play.state, blow.target) if blow.bumps else None
    if place is None or blow.target not in (place.group.leader, place.group.mount):
        return ()
    return bump(place, blow.attacker, blow.bump)


def bump_vehicle(play: Play, blow: Blow) -> Steps:
    place = place_of_vehicle(play.state, blow.target) if blow.bumps else None
    return bump(place, blow.attacker, blow.bump) if place else ()


def bump(victim: Place, by: str | None, direction: Direction | None, cards: int = 1) -> Steps:
    group = victim.group
    return (
        _Bump(encounter=victim.encounter, group=group.id, leader=group.leader, by=by, direction=direction, cards=cards),
    )


class _BumpStep(Step):
    encounter: Id
    group: Id
    leader: Id
    by: Id | None
    """Who chooses; None for the GM."""
    cards: int

    def victim(self, play: Play) -> Place | None:
        """None once the group can no longer be moved."""
        for place in places(play.state):
            if (place.encounter, place.group.id) == (self.encounter, self.group):
                wrecked = place.group.vehicle and play.state.vehicles[place.group.vehicle].wrecked
                return None if wrecked or place.group.escaped or place.group.left_behind else place
        return None


class _Bump(_BumpStep, tag="bump.begin"):
    direction: Direction | None

    def run(self, play: Play) -> Steps:
        victim = self.victim(play)
        if victim is None or not self._first_by_this_attacker(play, victim):
            return ()
        if self.direction:
            move_group(play, victim, self.cards * _MOVES[self.direction], "bumped")
            return ()
        fields = self.model_dump(exclude={"direction"})
        in_own_turn = self.by and self.by == play.action.actor and turn_of(play, self.by)
        if self.by and in_own_turn and orders_of(play, self.by).bump == "ask":
            # The attacker may pick the moment, so their turn goes on meanwhile.
            play.spawn((_BumpThisTurn(**fields),), inherit_orders=True)
            return ()
        return (_BumpNow(**fields),)

    def _first_by_this_attacker(self, play: Play, victim: Place) -> bool:
        # The mark is shown to players with the turn, so it has the group's place in the list and not its id.
        mark = f"bump:{victim.chase.groups.index(victim.group)}"
        if not play.first_time(f"{mark}:{self.by}"):
            return False
        return self.by is None or self.by != play.action.actor or first_time_this_turn(play, self.by, mark)


class _BumpNow(_BumpStep, Question, tag="bump"):
    def moves(self, play: Play) -> tuple[str, ...]:
        return tuple(_MOVES) if self.cards > 1 else ("back", "forward")

    def prompt(self, play: Play) -> Prompt:
        victim, moves = self.victim(play), self.moves(play)
        order = orders_of(play, self.by).bump if self.by else "ask"
        return Prompt(
            self.by,
            options(*(moves if victim else moves[:1])),
            ordered=None if order == "ask" else f"{order}_two" if self.cards > 1 else order,
            about=self.leader,
        )

    def answered(self, play: Play, choice: Choice) -> Steps:
        if victim := self.victim(play):
            move_group(play, victim, _MOVES[choice.option], "bumped")
        return ()

    def holds(self) -> Iterable[str]:
        return (self.leader,) if self.blocking else ()


class _BumpThisTurn(_BumpNow, tag="bump_this_turn"):
    blocking: ClassVar[bool] = False

    def moves(self, play: Play) -> tuple[str, ...]:
        turn = turn_of(play, self.by) if self.by else None
        still_that_turn = turn is not None and any(mark.startswith("bump:") for mark in turn.once_only)
        return super().moves(play) if still_that_turn else ("back",)
