"""Events in brief: a line for each turn, or for each target of a mob, with the dice folded away behind it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from tapete_engine.savage.events.rolls import ShotResolved, TraitRolled
from tapete_engine.savage.events.sheets import DamageTaken, InjuryAdded, WoundsChanged
from tapete_engine.savage.events.turns import Moved
from tapete_engine.special.events.sheets import HpChanged
from tapete_engine.table.event import Event
from tapete_engine.table.events.actions import DecisionMade, DecisionOpened
from tapete_engine.table.events.map import PieceMoved
from tapete_engine.table.events.mob import AttackSkipped, AttackWaiting
from tapete_engine.table.events.pieces import ConditionEnded, ConditionSet
from tapete_engine.table.events.rolls import AttackDeclared
from tapete_engine.table.events.turns import RoundStarted, TurnEnded, TurnStarted
from tapete_service.text.style import LINE_BREAK, Safe
from tapete_service.text.words import Words

Tell = Callable[[Sequence[Event]], str]
"""Gives events in full."""
_Action = list[Event]

_FOLDS = {
    "markdown": " <details><summary>{title}</summary>{inside}</details>",
    "bbcode": " [spoiler={title}]{inside}[/spoiler]",
}
_WITHIN_A_FOLD = {"markdown": "<br>", "bbcode": " "}
_SUMMED_UP = (PieceMoved, AttackSkipped, AttackWaiting, ConditionEnded, TurnStarted, TurnEnded, DecisionMade)
_OUT_OF_THE_FIGHT = ("dead", "incapacitated", "down")


class Summary(NamedTuple):
    """One line, and what it sums up."""

    text: Safe
    events: list[Event]


def summaries(w: Words, tell: Tell) -> list[Summary]:
    return [line for turn in _turns(w.events) for line in _lines_of(w, tell, turn)]


def in_brief(w: Words, tell: Tell) -> Safe:
    return w.lines(Safe(text + _fold(w, tell, events)) for text, events in summaries(w, tell))


def _turns(events: Iterable[Event]) -> list[list[_Action]]:
    """An action is told whole in the turn that it began in, however much later its decisions were answered."""
    turns: list[list[_Action]] = [[]]
    actions: dict[int, _Action] = {}
    for event in events:
        if isinstance(event, TurnStarted | RoundStarted):
            turns.append([])
            actions.pop(event.action_id, None)
        if event.action_id not in actions:
            turns[-1].append(actions.setdefault(event.action_id, []))
        actions[event.action_id].append(event)
    return turns


def _own_attack(action: _Action) -> AttackDeclared | None:
    return next((one for one in action if isinstance(one, AttackDeclared) and not one.free), None)


def _lines_of(w: Words, tell: Tell, turn: list[_Action]) -> Iterator[Summary]:
    attacks = [(attack, action) for action in turn if (attack := _own_attack(action))]
    others = [event for action in turn if not _own_attack(action) for event in action]
    attackers = {attack.attacker for attack, _ in attacks}
    groups: dict[object, list[tuple[AttackDeclared, _Action]]] = {}
    for attack, action in attacks:
        groups.setdefault(attack.at_square or attack.targets, []).append((attack, action))
    told = [(_assault(w, group), [event for _, action in group for event in action]) for group in groups.values()]
    told.append((_the_rest(w, tell, others, attackers), others))
    if len(attackers) < 2:
        told = [(w.sentences(*(text for text, _ in told)), [event for action in turn for event in action])]
    return (Summary(text, events) for text, events in told if text)


def _fold(w: Words, tell: Tell, events: list[Event]) -> str:
    """Plain text has nothing to click."""
    markup = w.style.markup
    if markup not in _FOLDS or not any(getattr(event, "dice", ()) for event in events):
        return ""
    inside = tell(events).replace(LINE_BREAK[markup], _WITHIN_A_FOLD[markup])
    return _FOLDS[markup].format(title=w.say("brief.dice"), inside=inside)


def _crowd(w: Words, ids: Iterable[str]) -> Safe:
    """Copies of one sheet are counted, as in `Ork ×7`."""
    kinds: dict[str, list[str]] = {}
    for one in dict.fromkeys(ids):
        kinds.setdefault(w.kind_of(one), []).append(one)
    return w.listed(
        Safe(f"{w.text(kind)} ×{len(some)}") if len(some) > 1 else w.name(some[0]) for kind, some in kinds.items()
    )


def _assault(w: Words, group: list[tuple[AttackDeclared, _Action]]) -> Safe:
    first, events = group[0][0], [event for _, action in group for event in action]
    attackers = list(dict.fromkeys(attack.attacker for attack, _ in group))
    hits = sum(_hits(action, attack) for attack, action in group)
    harm = [one for one in events if getattr(one, "character", None) not in attackers]
    wounds = sum(one.change for one in harm if isinstance(one, WoundsChanged) and one.change > 0)
    changes = [one.change for one in harm if isinstance(one, HpChanged)]
    # A total without the secret ones would be wrong.
    points = 0 if None in changes else -sum(one for one in changes if one and one < 0)
    tally = w.join(
        (
            w.count("brief.hits", hits) if hits else w.say("brief.no_hit"),
            w.count("brief.wounds", wounds) if wounds else None,
            w.count("brief.hp", points) if points else None,
        )
    )
    who = _crowd(w, attackers)
    if first.at_square:
        opening = w.count("brief.blast", len(attackers), who=who, square=first.at_square.label, tally=tally)
    else:
        opening = w.count("brief.attack", len(attackers), who=who, target=w.names(first.targets), tally=tally)
    return w.sentences(opening, *_left_with(w, events))


def _hits(action: _Action, attack: AttackDeclared) -> int:
    """An area has no shots, and a shot has no damage yet while its reroll is open."""
    own = action[action.index(attack) :]
    shots = [one for one in own if isinstance(one, ShotResolved) and one.attacker == attack.attacker]
    if shots:
        return sum(one.outcome != "miss" for one in shots)
    return sum(isinstance(one, DamageTaken) or (isinstance(one, HpChanged) and one.reason == "hit") for one in own)


def _left_with(w: Words, events: Iterable[Event]) -> Iterator[Safe]:
    """The conditions and injuries that outlast these events. Those who are left alike share a sentence."""
    states: dict[str, dict[str, Safe]] = {}
    for event in events:
        if isinstance(event, ConditionSet) and not event.renewed:
            states.setdefault(event.character, {})[event.condition.name] = w.term("condition", event.condition.name)
        elif isinstance(event, ConditionEnded):
            states.get(event.character, {}).pop(event.condition.name, None)
        elif isinstance(event, InjuryAdded):
            states.setdefault(event.character, {})[event.injury.name] = w.term("injury", event.injury.name)
    alike: dict[Safe, list[str]] = {}
    for who, state in states.items():
        if any(name in state for name in _OUT_OF_THE_FIGHT):
            state.pop("shaken", None)
        if state:
            alike.setdefault(w.join(state.values()), []).append(who)
    return (w.say("brief.left_with", who=w.names(who), state=state) for state, who in alike.items())


def _the_rest(w: Words, tell: Tell, events: list[Event], attackers: set[str]) -> Safe:
    """What a turn has besides its attacks. Moves, recoveries and attacks that were not made are summed up."""
    moved = {one.piece: one.path[-1] for one in events if isinstance(one, PieceMoved)}
    skipped = {one.attacker: one for one in events if isinstance(one, AttackSkipped)}
    waiting = [one.attacker for one in events if isinstance(one, AttackWaiting)]
    waiting = [one for one in dict.fromkeys(waiting) if one not in attackers and one not in skipped]
    idle: dict[str | None, list[str]] = {}
    for skip in (one for one in skipped.values() if one.attacker not in moved):
        idle.setdefault(skip.code, []).append(skip.attacker)
    recovered: dict[str, list[str]] = {}
    for ended in (one for one in events if isinstance(one, ConditionEnded)):
        recovered.setdefault(ended.condition.name, []).append(ended.character)
    return w.sentences(
        *(
            w.say("brief.no_longer", who=_crowd(w, who), state=w.term("condition", name))
            for name, who in recovered.items()
        ),
        w.count("brief.moved", len(moved), who=_crowd(w, moved), square=next(iter(moved.values())).label)
        if moved
        else None,
        Safe(tell([one for one in events if _is_worth_telling(one)]).replace(LINE_BREAK[w.style.markup], " ")),
        *(
            w.count("mob.skipped", len(who), who=_crowd(w, who), why=w.aside(w.term("code", code) if code else None))
            for code, who in idle.items()
        ),
        w.count("mob.waiting", len(waiting), who=_crowd(w, waiting)) if waiting else None,
    )


def _is_worth_telling(event: Event) -> bool:
    if isinstance(event, TraitRolled):
        return event.purpose not in ("shaken", "stunned")
    return not isinstance(event, (*_SUMMED_UP, DecisionOpened)) and not (
        isinstance(event, Moved) and event.how == "run"
    )
