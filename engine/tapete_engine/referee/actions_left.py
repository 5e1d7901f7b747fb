"""What is left of a turn."""

from typing import Annotated

from tapete_engine.base.access import Tailored
from tapete_engine.base.guarded import Guarded
from tapete_engine.base.refusal import Refusal
from tapete_engine.dice.traced import sum_of
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.economy import MAX_ACTIONS, spend_action, turn_of
from tapete_engine.table.play import Play


class ActionsLeft(Guarded):
    """What a savage character can still do in this turn (S16)."""

    left: Annotated[int, Tailored()]
    """How many actions. It is 0 for one who is in no state to act."""
    fixed: Annotated[bool, Tailored()]
    """Their number is settled. Until then `left` is the most that can be declared."""
    penalty: Annotated[int, Tailored()]
    """On the next one, for the number of actions and for running, if no more are declared."""


def actions_left(trial: Play, character: str) -> ActionsLeft | None:
    """Found by spending one, so `trial` is of no further use."""
    sheet, turn = trial.state.characters[character], turn_of(trial, character)
    if not isinstance(sheet, SavageSheet) or turn is None:
        return None
    try:
        penalties = spend_action(trial, sheet, None, physical=False)
    except Refusal as refusal:
        # The one refusal that leaves an action: it is owed to the other hand.
        if refusal.code != "already_declared" or not turn.hands_owed:
            return ActionsLeft(left=0, fixed=True, penalty=0)
        penalties = spend_action(trial, sheet, None, pairing=turn.pairing, hand=turn.hands_owed[0], physical=False)
    most = (turn.actions or 1) if turn.is_counted else MAX_ACTIONS
    return ActionsLeft(left=most - turn.used, fixed=turn.is_counted, penalty=sum_of(penalties))
