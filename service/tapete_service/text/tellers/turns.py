"""Rounds and turns, and the cards and movement of a savage encounter."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from tapete_engine.dice.cards import strength
from tapete_engine.savage.events.turns import CardDealt, DeckShuffled, HoldChanged, Moved, SpareCardsSet, TurnUsageSet
from tapete_engine.table.event import Event
from tapete_engine.table.events.gear import GearChanged
from tapete_engine.table.events.pieces import ConditionEnded
from tapete_engine.table.events.turns import CombatantJoined, CombatantLeft, RoundStarted, TurnEnded, TurnStarted
from tapete_service.text.style import Safe
from tapete_service.text.telling import silent, tells, tells_together
from tapete_service.text.words import NOTHING, Words

silent(DeckShuffled)


@tells_together(CombatantJoined)
def _joined(w: Words, run: Sequence[CombatantJoined]) -> str:
    everyone = [member for it in run for member in it.characters]
    surprised = [member for it in run if it.surprised for member in it.characters]
    return w.sentences(
        w.count("turn.joined", len(everyone), who=w.names(everyone)),
        w.say("turn.surprised", who=w.names(surprised)) if surprised else None,
    )


@tells(CombatantLeft)
def _left(w: Words, it: CombatantLeft) -> str:
    return w.count("turn.left", len(it.characters), who=w.names(it.characters))


@tells(RoundStarted)
def _round(w: Words, it: RoundStarted) -> str:
    order = w.say("fight.order", order=w.join(map(w.name, it.turn_order))) if it.turn_order else None
    return w.sentences(w.say("turn.round", round=it.round), order)


@tells_together(CardDealt)
def _cards(w: Words, run: Sequence[CardDealt]) -> str:
    already_told = _same_deal(reversed(w.events[: w.place]), run[0])
    deal = [] if already_told else _same_deal(w.events[w.place :], run[0])
    dealt = sorted(deal, key=lambda it: -strength(it.card))
    order = w.join((w.sentences(w.card(it.card), w.names(it.characters)) for it in dealt), "; ")
    swaps = (
        w.say("turn.new_card", who=w.names(it.characters), card=w.card(it.card)) for it in run if it.reason != "deal"
    )
    return w.lines((w.say("turn.cards", order=order) if dealt else None, *swaps))


def _same_deal(events: Iterable[Event], first: CardDealt) -> list[CardDealt]:
    """A Joker's Benny comes in the middle of a deal, which is still told in one line."""
    near = takewhile(lambda it: it.action_id == first.action_id and not isinstance(it, RoundStarted), events)
    return [it for it in near if isinstance(it, CardDealt) and it.reason == "deal"]


@tells(SpareCardsSet)
def _spare_cards(w: Words, it: SpareCardsSet) -> str | None:
    cards = w.listed(map(w.card, it.spare_cards))
    return w.say("turn.spare_cards", who=w.names(it.characters), cards=cards) if cards else None


@tells(TurnStarted)
def _turn(w: Words, it: TurnStarted) -> str | None:
    if _is_passed_over(it, *w.later(1)):
        return None
    started = w.say("turn.off_hold" if it.off_hold else "turn.started", who=w.names(it.characters))
    points = None if it.action_points is None else Safe(f"{w.say('fight.points', n=it.action_points)}.")
    return w.sentences(started, points)


@tells(TurnEnded)
def _turn_ended(w: Words, it: TurnEnded) -> str | None:
    if _is_passed_over(*w.earlier(1), it):
        return None
    ended = w.say("turn.hold_lost" if it.hold_lost else "turn.ended", who=w.names(it.characters))
    return w.lines((ended, w.say("turn.resumed", who=w.names(it.back_to)) if it.back_to else None))


def _is_passed_over(*events: Event) -> bool:
    """The turn of somebody who has fallen ends as it starts, and is worth no words."""
    match events:
        case (TurnStarted() as started, TurnEnded() as ended):
            return started.characters == ended.characters
    return False


@tells(HoldChanged)
def _hold(w: Words, it: HoldChanged) -> str:
    return w.count(f"turn.{it.status}", len(it.characters), who=w.names(it.characters))


@tells(TurnUsageSet)
def _actions(w: Words, it: TurnUsageSet) -> str | None:
    """A turn's only action goes without saying, unless the seat sees nothing of what it was."""
    who, usage = w.name(it.character), it.usage
    if usage.barred == "recovering" and any(isinstance(event, ConditionEnded) for event in w.earlier(1)):
        return w.say("turn.recovering", who=who)
    if it.declared and not it.spent and usage.actions:
        return w.say("turn.declared", who=who, actions=w.count("actions", usage.actions))
    if it.spent and usage.actions and usage.actions > 1:
        return w.say("turn.nth_action", who=who, used=usage.used, actions=usage.actions)
    unexplained = all(isinstance(event, TurnUsageSet | ConditionEnded | GearChanged) for event in w.events)
    return w.say("turn.action_used", who=who) if it.spent and unexplained else None


@tells(Moved)
def _moved(w: Words, it: Moved) -> str:
    squares = NOTHING if it.squares is None else w.say("moved.by", squares=w.count("squares", it.squares))
    return w.say(f"moved.{it.how}", who=w.name(it.character), squares=squares, dice=w.aside(w.dice(it.dice)))
