"""The `chase-maneuver` verb (C9 to C16)."""

from collections.abc import Iterable

from tapete_engine.base.frozen import Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Malformed
from tapete_engine.dice.traced import Modifiers, labelled
from tapete_engine.model.savage.orders import Direction
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.chase.clashes import clash
from tapete_engine.savage.chase.forcing import may_force_by_shooting, performer
from tapete_engine.savage.chase.mishaps import complication, mishap
from tapete_engine.savage.chase.request import ManeuverFields
from tapete_engine.savage.driving.handling import group_top_speed, maneuver_spec, maneuverer
from tapete_engine.savage.driving.track import change_group, gap, move_group, rivals
from tapete_engine.savage.economy import begin_free_action, first_time_this_turn, require_mobile, spend_action
from tapete_engine.savage.effects.weighing import Pairs
from tapete_engine.savage.events.chase import Maneuver, ManeuverDeclared
from tapete_engine.savage.lookup import Place, encounters, group_name, place_of, places, sheet_of
from tapete_engine.savage.results import ManeuverResult, report_maneuver
from tapete_engine.savage.rolls.dice import TraitRoll
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.table.actions import Steps
from tapete_engine.table.play import Play

FLEEING_GAP = 4
_ONCE_A_TURN = {"change_position": "change_position", "drop_back": "change_position"} | {
    name: name for name in ("evade", "hold_steady")
}


def is_in_sight(play: Play, place: Place) -> bool:
    pieces = (play.state.piece(one) for one in (place.group.leader, place.group.vehicle, place.group.mount) if one)
    return play.caller.runs(place.group.leader) or all(piece and play.can_see(piece) for piece in pieces)


def find_group(play: Play, group_id: str, encounter: str | None = None) -> Place:
    """A group that the caller named. A hidden one looks like an absent one."""
    if not any(one.chase for one in encounters(play.state)):
        raise Illegal("not_in_encounter", Phrase("There is no chase at this table."))
    for place in places(play.state):
        if place.group.id == group_id and encounter in (None, place.encounter) and is_in_sight(play, place):
            return place
    raise Malformed("unknown_group", Phrase("There is no group {group!r} in the chase.", group=group_id))


def require_group_free(play: Play, place: Place) -> None:
    for one in (place.group.leader, place.group.vehicle, place.group.mount):
        if one and (piece := play.state.piece(one)):
            play.require_free(piece)
            play.involved[one] = None


def maneuver(play: Play, request: ManeuverFields) -> Steps:
    place = find_group(play, request.group)
    group = place.group
    actor = play.find_actor(performer(play, place, request)).id
    sheet = maneuverer(play, group) if actor == group.leader else sheet_of(play, actor)
    play.action = play.action.but(actor=actor)
    require_group_free(play, place)
    rival = find_group(play, request.target_group, place.encounter) if request.target_group else None
    if request.skill and not (request.skill == "shooting" and may_force_by_shooting(play, sheet)):
        play.require_gm(Phrase("allow another skill"))
    _require_running(play, place)
    if request.maneuver == "complication":
        play.require_gm(Phrase("call for a complication"))
        return complication(play, place, request.declared_modifiers(), request.bump, request.cards)
    extra = (*_pay(play, sheet, request), *request.declared_modifiers())
    play.emit(
        ManeuverDeclared(
            character=actor,
            vehicle=group.vehicle,
            maneuver=request.maneuver,
            as_action=request.is_action,
            opponent=rival.group.leader if rival else None,
        )
    )
    if rival:
        require_group_free(play, rival)
        return clash(play, sheet, group, rival.group, request, extra)
    if request.maneuver == "drop_back":
        play.require(place.chase.linear, "not_applicable", Phrase("Dropping back needs a linear chase."))
        move_group(play, place, -(request.cards or 1), "moved")
        play.report(ManeuverResult(character=group.leader, maneuver="drop_back", outcome="success"))
        return ()
    then = _Maneuvered(
        leader=group.leader,
        vehicle=group.vehicle,
        maneuver=request.maneuver,
        as_action=request.is_action,
        direction=request.direction,
        most_cards=request.cards or 2,
    )
    return roll_trait(
        play, maneuver_spec(play, group, extra=(*labelled(_own_bonus(play, place, request)), *extra)), then
    )


def _require_running(play: Play, place: Place) -> None:
    group = place.group
    play.require(
        not group.escaped, "not_applicable", Phrase("{group} has left the chase.", group=group_name(play, group))
    )
    wrecked = group.vehicle and play.state.vehicles[group.vehicle].wrecked
    play.require(
        not wrecked, "cannot_move", Phrase("The vehicle of {group} is wrecked.", group=group_name(play, group))
    )
    stranded = Phrase("{group} has been left behind, on foot.", group=group_name(play, group))
    play.require(not group.left_behind, "cannot_move", stranded)
    play.require(not (group.mount and sheet_of(play, group.mount).is_down), "cannot_move", Phrase("The mount is down."))
    if group.mount:
        require_mobile(play, sheet_of(play, group.mount))


def _pay(play: Play, sheet: SavageSheet, request: ManeuverFields) -> Modifiers:
    """A free maneuver is no action, so it takes no multi-action penalty (C5)."""
    begin_free_action(play, sheet)
    require_mobile(play, sheet)
    if mark := _ONCE_A_TURN.get(request.maneuver):
        play.require(
            first_time_this_turn(play, sheet.id, mark),
            "once_a_turn",
            Phrase("`{mark}` is used up for this turn.", mark=mark),
        )
    return spend_action(play, sheet, request.actions) if request.is_action else ()


def _own_bonus(play: Play, place: Place, request: ManeuverFields) -> Pairs:
    """C9, C14."""
    others = rivals(play, place)
    if request.maneuver == "change_position":
        yield "as_action", 2 * request.is_action
        own, fastest = (
            group_top_speed(play, place.group),
            max((group_top_speed(play, one) for one in others), default=0),
        )
        if others and own > fastest:
            yield "speed", 2 if own >= 2 * fastest else 1
    if request.maneuver == "flee" and others:
        nearest = min(gap(place.group, one) for one in others)
        too_close = Phrase("Fleeing needs a gap of {gap} to the nearest rival, and one is closer.", gap=FLEEING_GAP)
        play.require(nearest >= FLEEING_GAP, "out_of_range", too_close)
        yield "gap", -4 if nearest <= FLEEING_GAP else -2 if nearest == FLEEING_GAP + 1 else 0


class _Maneuvered(AfterRoll, tag="roll.maneuver"):
    leader: Id
    vehicle: Id | None
    maneuver: Maneuver
    as_action: bool
    direction: Direction
    most_cards: int

    def holds(self) -> Iterable[str]:
        return (self.vehicle,) if self.vehicle else ()

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        report_maneuver(play, self.leader, self.maneuver, roll)
        if (place := place_of(play.state, self.leader)) is None:
            return ()
        if self.maneuver == "evade":
            change_group(play, place, "evading", evading=roll.succeeded * (4 if self.as_action else 2))
        elif self.maneuver == "hold_steady":
            change_group(play, place, "steady", steady=roll.succeeded)
        elif self.maneuver == "flee" and roll.succeeded:
            change_group(play, place, "escaped", escaped=True)
        elif roll.succeeded:
            cards = min(roll.degree, self.most_cards)
            move_group(play, place, cards if self.direction == "forward" else -cards, "moved")
        return mishap(play, place) if roll.critical_failure else ()
