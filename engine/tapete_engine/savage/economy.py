"""Whose turn it is, who is fit to act, and what each action costs (S16, S18, S37, S41, S54)."""

from typing import Annotated

from pydantic import Field

from tapete_engine.base.frozen import Frozen
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import IllegalCode
from tapete_engine.dice.traced import Modifiers, labelled
from tapete_engine.model.savage.encounter import Hand, Pairing, TurnUsage
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.vocabulary import Bar
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.events.turns import TurnUsageSet
from tapete_engine.savage.lookup import encounter_of, place_of
from tapete_engine.table.play import Play
from tapete_engine.table.turn_order import require_turn

MAX_ACTIONS = 3
_FRESH_TURN = TurnUsage()
_BARRED = {
    "recovering": Phrase("spent this turn recovering from Shaken"),
    "whole_turn": Phrase("has given the whole turn to something else"),
    "lost": Phrase("has lost the rest of this turn"),
}


class Declared(Frozen):
    actions: Annotated[int, Field(ge=1, le=MAX_ACTIONS)] | None = None
    """How many actions the turn has, running included where it is one. Its first roll fixes it; by default, that roll's
    action is the last."""


def turn_of(play: Play, character: str) -> TurnUsage | None:
    """The turn that a character is in the middle of, in an encounter."""
    encounter = encounter_of(play.state, character)
    return encounter.turns.get(character) if encounter else None


def update_turn(play: Play, character: str, **changes: object) -> None:
    """Outside an encounter there is nothing to keep."""
    encounter = encounter_of(play.state, character)
    if encounter and (turn := encounter.turns.get(character)) and (changed := turn.but(**changes)) != turn:
        declared, spent = changed.is_counted and not turn.is_counted, changed.used > turn.used
        play.emit(
            TurnUsageSet(encounter=encounter.id, character=character, usage=changed, declared=declared, spent=spent)
        )


def first_time_this_turn(play: Play, character: str, mark: str) -> bool:
    turn = turn_of(play, character)
    if turn and mark in turn.once_only:
        return False
    update_turn(play, character, once_only=(*(turn.once_only if turn else ()), mark))
    return True


def _require_unbarred(play: Play, sheet: SavageSheet, code: IllegalCode, *bars: Bar) -> None:
    if condition := effects_of(play.state, sheet).barred_by(*bars):
        play.refuse_unless_forced(code, Phrase("{who} is {condition}.", who=sheet.label, condition=condition))


def _refuse_barred(play: Play, sheet: SavageSheet, reason: str) -> None:
    play.refuse_unless_forced("cannot_act", Phrase("{who} {barred}.", who=sheet.label, barred=_BARRED[reason]))


def begin_free_action(play: Play, sheet: SavageSheet) -> TurnUsage:
    """The Shaken may still take free actions (S41)."""
    require_turn(play, sheet)
    _require_unbarred(play, sheet, "cannot_act", "free_action")
    turn = turn_of(play, sheet.id) or _FRESH_TURN
    if turn.barred == "lost":
        _refuse_barred(play, sheet, "lost")
    return turn


def require_mobile(play: Play, sheet: SavageSheet) -> None:
    _require_unbarred(play, sheet, "cannot_move", "move")


def _begin_action(play: Play, sheet: SavageSheet, *, physical: bool = True) -> TurnUsage:
    turn = begin_free_action(play, sheet)
    _require_unbarred(play, sheet, "cannot_act", "act", "physical_action" if physical else "act")
    if turn.barred and turn.barred != "lost":
        _refuse_barred(play, sheet, turn.barred)
    return turn


def take_slot(
    play: Play, sheet: SavageSheet, turn: TurnUsage, declared: int | None, *, rolls: bool = True
) -> TurnUsage:
    """Use one of the turn's actions. Their number is fixed by declaring it, or by the first that `rolls` (S16)."""
    provisional = not rolls and declared is None and not turn.is_counted
    if turn.provisional:
        turn = turn.but(actions=declared or min(turn.used + 1, MAX_ACTIONS))
    if turn.actions is not None and declared not in (None, turn.actions):
        fixed = Phrase("{who} declared {actions} action(s) for this turn.", who=sheet.label, actions=turn.actions)
        play.refuse_unless_forced("already_declared", fixed)
    actions = declared or turn.actions or 1
    if turn.used >= actions:
        spent = Phrase("{who} has used the {actions} declared action(s).", who=sheet.label, actions=actions)
        play.refuse_unless_forced("no_actions_left", spent)
    return turn.but(actions=actions, used=turn.used + 1, provisional=provisional)


def spend_action(
    play: Play,
    sheet: SavageSheet,
    declared: int | None,
    *,
    physical: bool = True,
    rolls: bool = True,
    running: bool = False,
    pairing: Pairing | None = None,
    hand: Hand | None = None,
) -> Modifiers:
    """Take one action, and return its penalties. `running` speaks for a character who has no turn on record."""
    turn = _begin_action(play, sheet, physical=physical)
    on_record = turn_of(play, sheet.id) is not None
    if running and not on_record:
        turn = turn.but(run=0, used=int(play.rules.running_is_action))
        declared = max(declared or 0, 2) if play.rules.running_is_action else declared
    if running and on_record:
        play.require(
            turn.run is not None,
            "not_applicable",
            Phrase("{who} has not run this turn; send `run` first.", who=sheet.label),
        )
    first = turn.provisional or turn.used == (turn.run is not None and play.rules.running_is_action)
    turn = take_slot(play, sheet, turn, declared, rolls=rolls)
    if pairing and first and (turn.actions or 1) > turn.used:
        turn = turn.but(pairing=pairing, hands_owed=("main", "off"))
    if turn.hands_owed:
        turn = turn.but(hands_owed=tuple(one for one in turn.hands_owed if one != hand or pairing != turn.pairing))
    if (turn.actions or 1) - turn.used < len(turn.hands_owed):
        owing = Phrase("{who} declared an attack with each hand, and still owes one.", who=sheet.label)
        play.refuse_unless_forced("already_declared", owing)
    if on_record:
        update_turn(play, sheet.id, **vars(turn))
    return _penalties(play, sheet, turn)


def _penalties(play: Play, sheet: SavageSheet, turn: TurnUsage) -> Modifiers:
    ran, as_action = turn.run is not None, play.rules.running_is_action
    place = place_of(play.state, sheet.id) if ran else None
    steady = (place is not None and place.group.steady) or (
        ran and effects_of(play.state, sheet).perk("runs_freely") > 0
    )
    counted = (turn.actions or 1) - bool(turn.pairing) - (ran and as_action and steady)
    return labelled(
        [("multi_action", -2 * max(0, counted - 1)), ("running", -2 * (ran and not as_action and not steady))]
    )


def spend_whole_turn(play: Play, sheet: SavageSheet) -> TurnUsage:
    turn = _begin_action(play, sheet)
    untouched = not turn.used and turn.run is None
    play.require(
        untouched, "no_actions_left", Phrase("This takes the whole turn, and {who} has already acted.", who=sheet.label)
    )
    update_turn(play, sheet.id, actions=1, used=1, barred="whole_turn")
    return turn
