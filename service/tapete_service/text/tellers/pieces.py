"""Characters, vehicles and encounters coming and going, and their conditions."""

from collections.abc import Sequence
from itertools import groupby

from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.savage.events.rolls import TraitRolled
from tapete_engine.table.events.pieces import (
    CharacterRemoved,
    CharacterSet,
    ConditionEnded,
    ConditionSet,
    EncounterEnded,
    EncounterStarted,
    LostFromSight,
    VehicleRemoved,
    VehicleSet,
)
from tapete_engine.table.events.turns import TurnDeadlineSet, TurnTimedOut
from tapete_service.text.powers import is_a_power, under_a_power
from tapete_service.text.telling import tells, tells_together
from tapete_service.text.words import Words

_SetEvent = CharacterSet | VehicleSet
_GIVES_WAY_TO = {
    "bleeding_out": "dead",
    "down": "dead",
    "failing_heart": "dead",
    "lethal_poison": "dead",
    "entangled": "bound",
    "restraining": "entangled",
    "berserk": "weary_rage",
    "deprived": "deprived",
}


@tells_together(CharacterSet)
def _characters(w: Words, run: Sequence[CharacterSet]) -> str:
    return _pieces(w, run)


@tells_together(VehicleSet)
def _vehicles(w: Words, run: Sequence[VehicleSet]) -> str:
    return _pieces(w, run)


def _pieces(w: Words, run: Sequence[_SetEvent]) -> str:
    w.known_names |= {it.sheet.id: it.sheet.name or it.sheet.id for it in run}
    lines: list[str | None] = []
    for reason, alike in groupby(run, lambda it: it.reason):
        events = list(alike)
        if reason in ("added", "revealed"):
            lines.append(w.count(f"piece.{reason}", len(events), who=w.names(it.sheet.id for it in events)))
        else:
            lines += (_edited(w, it) if reason == "edited" else _vehicle_harm(w, it) for it in events)
    return w.lines(lines)


def _edited(w: Words, it: _SetEvent) -> str | None:
    def field(name: str) -> str:
        value = getattr(it.sheet, name, None)
        of_vehicle = isinstance(it.sheet, Vehicle) and name == "toughness"
        return w.sentences(
            w.term("field", "vehicle_toughness" if of_vehicle else name),
            w.number(value) if type(value) is int else None,
        )

    # Hiding has a line of its own, and `meta` is not for people.
    changed = w.aside(*(field(name) for name in it.changed_fields if name not in ("hidden", "meta")))
    return w.say("piece.edited", who=w.name(it.sheet.id), fields=changed) if changed else None


def _vehicle_harm(w: Words, it: _SetEvent) -> str | None:
    if not isinstance(it.sheet, Vehicle) or "wounds" not in it.changed_fields or it.sheet.wrecked:
        return None
    # Wounds only go back to none when the next rider of a pack takes the lead (C22).
    if not it.sheet.wounds:
        return None
    return w.say("piece.vehicle_wounds", who=w.name(it.sheet.id), wounds=w.count("wounds", it.sheet.wounds))


@tells(CharacterRemoved)
def _character_removed(w: Words, it: CharacterRemoved) -> str:
    return w.say("piece.removed", who=w.name(it.character))


@tells(VehicleRemoved)
def _vehicle_removed(w: Words, it: VehicleRemoved) -> str:
    return w.say("piece.removed", who=w.name(it.vehicle))


@tells(LostFromSight)
def _lost(w: Words, it: LostFromSight) -> str:
    return w.say("piece.lost", who=w.name(it.target))


@tells(ConditionSet)
def _gains(w: Words, it: ConditionSet) -> str | None:
    condition = it.condition
    if is_a_power(w, condition.name):
        return under_a_power(w, it)
    # An Entangled condition's value is only a tally of wins.
    value = None if condition.name == "entangled" else condition.value
    # A poison is set again to note who has tried to treat it.
    if it.renewed and (value is None or condition.tried_by):
        return None
    has_its_own = w.has(f"condition.{condition.name}") and w.has(f"gains.{condition.name}")
    key = f"gains.{condition.name}" if has_its_own else _plainly(w, "gains", condition.name)
    details = w.aside(
        _strength(w, condition.name, value) if value else None,
        w.count("ends.turns", condition.turns) if condition.turns else None,
        w.count("ends.rounds", condition.rounds) if condition.rounds else None,
        w.say(f"ends.{condition.ends}") if condition.ends else None,
    )
    return w.say(key, who=w.name(it.character), condition=w.term("condition", condition.name), details=details)


def _strength(w: Words, condition: str, value: int) -> str:
    if condition in ("burning", "poisoned"):
        return w.say("harm.each_turn", damage=w.number(value))
    return w.signed(value) if condition == "supported" else w.number(value)


@tells(ConditionEnded)
def _loses(w: Words, it: ConditionEnded) -> str | None:
    """A stance or bonus that is simply used up has an empty message."""
    name = it.condition.name
    if is_a_power(w, name) and not w.has(f"loses.{name}"):
        key = "running.loses_one" if it.another_remains else "running.loses"
        return w.say(key, who=w.name(it.character), condition=w.term("condition", name))
    key = f"loses.{name}" if w.has(f"loses.{name}") else _plainly(w, "loses", name)
    if name in _GIVES_WAY_TO and _is_replaced(w, it):
        return None
    if name == "supported" and any(
        isinstance(one, TraitRolled) and one.character == it.character for one in w.later(5)
    ):
        key = "uses_support"
    return w.say(key, who=w.name(it.character), condition=w.term("condition", name))


def _plainly(w: Words, change: str, condition: str) -> str:
    """The Spanish names it as a state if a user made it up, or if it is an adjective that would need a gender."""
    fits_anybody = w.has(f"condition.{condition}") and not w.term("condition", condition).split()[0].endswith("o")
    return f"{change}_condition" if fits_anybody else f"{change}_own_condition"


def _is_replaced(w: Words, it: ConditionEnded) -> bool:
    """Saying that it ends would mislead: its bearer dies, a rage goes on, or a hold only tightens or loosens."""
    name = it.condition.name
    following = (one for one in w.later(2) if isinstance(one, ConditionSet))
    return any(
        one.condition.name == _GIVES_WAY_TO[name] and (name == "restraining" or one.character == it.character)
        for one in following
    )


@tells(EncounterStarted)
def _started(w: Words, it: EncounterStarted) -> str:
    if getattr(it.snapshot, "free_order", False):
        return w.say("encounter.task", name=w.aside(it.snapshot.name))
    kind = "chase" if getattr(it.snapshot, "chase", None) else "fight"
    return w.say(f"encounter.{kind}", name=w.aside(it.snapshot.name))


@tells(EncounterEnded)
def _ended(w: Words, it: EncounterEnded) -> str:
    return w.say(f"encounter.ended.{it.reason}")


@tells(TurnDeadlineSet)
def _deadline(w: Words, it: TurnDeadlineSet) -> str | None:
    return w.say("encounter.deadline", who=w.names(it.characters), time=w.moment(it.deadline)) if it.deadline else None


@tells(TurnTimedOut)
def _timed_out(w: Words, it: TurnTimedOut) -> str:
    return w.say("encounter.timed_out", who=w.names(it.characters))
