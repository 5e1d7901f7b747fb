"""Chases and vehicles."""

from itertools import islice, takewhile

from tapete_engine.savage.events.chase import (
    ChaseBecameFight,
    CrewSet,
    GroupChanged,
    ManeuverDeclared,
    TrackGrew,
    VehicleWrecked,
)
from tapete_engine.table.event import Event
from tapete_service.text.telling import silent, tells
from tapete_service.text.words import NOTHING, Words

silent(TrackGrew)


@tells(GroupChanged)
def _group(w: Words, it: GroupChanged) -> str | None:
    group = it.snapshot
    if it.reason == "turn_started":
        return None
    if it.reason == "left" and any(_takes_over(one, it) for one in w.events[w.place :]):
        return None
    if it.reason == "joined" and any(_takes_over(it, one) for one in w.events[: w.place]):
        crew, position = w.names(group.characters), w.number(group.position)
        return w.say("group.changed", who=w.name(group.vehicle or group.leader), crew=crew, position=position)
    if group.left_behind and it.reason == "joined":
        return w.say("group.left_behind", who=w.names(group.characters), position=w.number(group.position))
    way = "forward" if it.cards_moved > 0 else "back" if it.cards_moved else "nowhere"
    return w.say(
        f"group.{it.reason}.{way}" if it.reason in ("moved", "bumped") else f"group.{it.reason}",
        who=w.name(group.vehicle or group.leader),
        leader=w.name(group.leader),
        crew=w.names(group.characters),
        cards=w.count("cards", abs(it.cards_moved)),
        position=w.number(group.position),
        penalty=w.signed(-group.evading),
    )


def _takes_over(joining: Event, leaving: Event) -> bool:
    """The GM's change of a group is logged as its leaving and another's joining."""
    if not (isinstance(joining, GroupChanged) and isinstance(leaving, GroupChanged)):
        return False
    if (joining.reason, leaving.reason, joining.action_id) != ("joined", "left", leaving.action_id):
        return False
    return joining.group == leaving.group or leaving.snapshot.leader in joining.snapshot.characters


@tells(ManeuverDeclared)
def _maneuver(w: Words, it: ManeuverDeclared) -> str:
    may_be_free = it.maneuver in ("change_position", "evade")
    how = w.aside(
        w.name(it.vehicle) if it.vehicle else None,
        w.say("chase.as_action" if it.as_action else "chase.free") if may_be_free else None,
    )
    card = w.card(it.card) if it.card else NOTHING
    return w.say(f"attempts.{it.maneuver}", who=w.name(it.character), rival=w.name(it.opponent), how=how, card=card)


@tells(ChaseBecameFight)
def _fight(w: Words, it: ChaseBecameFight) -> str:
    return w.say("chase.fight")


@tells(CrewSet)
def _crew(w: Words, it: CrewSet) -> str | None:
    crew = it.crew
    if _joins_a_chase(w, it):
        return None
    driver = [w.say("chase.driver", who=w.name(crew.driver))] if crew.driver else []
    aboard = w.listed([*driver, *map(w.name, crew.occupants)])
    return w.say("chase.aboard" if aboard else "chase.empty", vehicle=w.name(crew.vehicle), crew=aboard)


def _joins_a_chase(w: Words, it: CrewSet) -> bool:
    """The crew is only being handed over to the vehicle's group."""
    rest = takewhile(lambda event: event.action_id == it.action_id, islice(w.events, w.place, None))
    return any(
        isinstance(e, GroupChanged) and (e.reason, e.snapshot.vehicle) == ("joined", it.crew.vehicle) for e in rest
    )


@tells(VehicleWrecked)
def _wrecked(w: Words, it: VehicleWrecked) -> str:
    return w.say(f"wrecked.{it.fate}", vehicle=w.name(it.vehicle))
