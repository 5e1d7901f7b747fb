"""Plays a state's paused actions out, to learn whether a log from outside left them fit to go on."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import count, product

from tapete_engine.base.refusal import Refusal
from tapete_engine.base.validation import within_limits
from tapete_engine.dice.chance import MAX_DRAWS, Chance
from tapete_engine.referee.conduct import come_to_rest
from tapete_engine.table.actions import Decision
from tapete_engine.table.play import MAX_EVENTS, Choice, Context, Play
from tapete_engine.table.state import TableState

_MOST_OPTIONS_TRIED = 6
_MOST_ANSWERS_IN_A_ROW = 8


def rehearse(states: Iterable[TableState]) -> None:
    """With each option in turn, on low dice and on high. Whatever it raises, a real answer would raise too.

    It stops once it has done as much as one command may.
    """
    events = draws = 0
    for state in states:
        options = max((len(decision.options) for decision in state.decisions.values()), default=1)
        for option, face in product(range(min(options, _MOST_OPTIONS_TRIED)), (2, -1)):
            play = Play(state, Context(Chance(_falling_from(face))))
            with suppress(Refusal), within_limits():
                _play_out(play, option)
            events, draws = events + len(play.events), draws + len(play.chance.draws)
            if events >= MAX_EVENTS or draws >= MAX_DRAWS or play.overran:
                return


def _falling_from(face: int) -> Callable[[int], int]:
    """A die that shows this face, counted from the top if it is negative, and now and then one less."""
    rolls = count()
    return lambda sides: (face - 1 - (next(rolls) % 3 == 2)) % sides + 1


def _play_out(play: Play, first_option: int) -> None:
    for option in (first_option, *[0] * _MOST_ANSWERS_IN_A_ROW):
        play.answers = {key: _choice(play, decision, option) for key, decision in play.state.decisions.items()}
        come_to_rest(play)
        if not play.state.decisions:
            return


def _choice(play: Play, decision: Decision, place: int) -> Choice:
    option = decision.options[min(place, len(decision.options) - 1)]
    somebody = tuple(play.state.characters)[:1] if option.takes == "characters" else ()
    return Choice(option.id, "gm", somebody, text="-")
