"""Running steps: in order, side by side, or once a character is free."""

from collections.abc import Iterable
from itertools import chain, repeat

from tapete_engine.base.frozen import Id
from tapete_engine.table.actions import Paused, Step, Steps, held_by
from tapete_engine.table.play import Play


def advance(play: Play, steps: Steps) -> Steps:
    """Run steps in order until one has to wait. Returns what is left."""
    stack = list(reversed(steps))
    while stack:
        following = stack.pop().run(play)
        if isinstance(following, Paused):
            return (following.step, *reversed(stack))
        stack.extend(reversed(following))
    return ()


class Together(Step, tag="together"):
    """Branches that do not depend on each other, so their decisions are open at the same time."""

    branches: tuple[Steps, ...]
    victims: tuple[Id | None, ...] = ()
    """For each branch, whose dice it rolls, if an amendment must keep them apart."""

    def run(self, play: Play) -> Steps | Paused:
        left, victims = [], []
        for branch, victim in zip(self.branches, chain(self.victims, repeat(None)), strict=False):
            with play.chance.for_victim(victim):
                rest = advance(play, branch)
            if rest:
                left.append(rest)
                victims.append(victim)
        return Paused(Together(branches=tuple(left), victims=tuple(victims) if self.victims else ())) if left else ()

    def holds(self) -> Iterable[str]:
        return (piece for branch in self.branches for piece in held_by(branch))


def together(branches: Iterable[Steps], victims: Iterable[str] = ()) -> Steps:
    return (Together(branches=tuple(branches), victims=tuple(victims)),)


def with_own_dice(victim: str, steps: Steps) -> Steps:
    """For one of several victims who are dealt with in turn."""
    return together([steps], [victim]) if steps else ()


class WhenFree(Step, tag="when_free"):
    """Waits for other actions to finish with a character. It holds nobody meanwhile, so it cannot deadlock."""

    character: Id
    then: Steps

    def run(self, play: Play) -> Steps | Paused:
        if self.character not in play.state.characters:
            return ()
        return Paused(self) if play.is_held(self.character) else self.then
