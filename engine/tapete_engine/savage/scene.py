"""How a target stands towards whoever acts on it. The request, the chase track or the map says; no rule asks which."""

from typing import NamedTuple

from tapete_engine.base.phrase import Phrase
from tapete_engine.geometry.squares import steps_between
from tapete_engine.model.savage.chase import Group
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.model.savage.weapon import UNARMED, SavageWeapon
from tapete_engine.savage.body import natural_weapons
from tapete_engine.savage.driving.reach import are_apart
from tapete_engine.savage.driving.track import gap
from tapete_engine.savage.effects.burden import weapon_shortfall
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.lookup import Place, place_of, place_of_vehicle, savage, vehicle_under
from tapete_engine.savage.targets import SavageTarget
from tapete_engine.table.map.board import Board
from tapete_engine.table.map.scene import given_in, overrule, require_line, require_reach, require_within, shared_board
from tapete_engine.table.play import Play
from tapete_engine.table.state import TableState

_SAID_BY_THE_MAP = ("distance", "cover", "cover_armor", "gang_up", "adjacent_foes", "adjacent_allies")


class Scene(NamedTuple):
    stated: SavageTarget
    """As a caller with no map would have declared it, with `distance`, `cover` and the neighbours filled in."""
    bystanders: tuple[str, ...] = ()
    """Those of neither side who stand next to a melee (M5)."""
    group: Group | None = None
    """The target's chase group, unless the actor is in it too."""


def reach_of(state: TableState, sheet: SavageSheet, weapon: SavageWeapon) -> int:
    """How many squares beyond the adjacent ones a melee weapon strikes in these hands (T18, T22)."""
    return 0 if weapon_shortfall(effects_of(state, sheet), sheet, weapon) else weapon.reach


def scene_of(
    play: Play,
    actor: str,
    target: SavageSheet | Vehicle,
    stated: SavageTarget,
    reach: int | None,
    *,
    area: bool = False,
) -> Scene:
    """`reach` is None for what is done from afar. It refuses what is out of reach, or behind a wall."""
    for neighbour in (*stated.adjacent_foes, *stated.adjacent_allies):
        savage(play.find(neighbour))
    if not play.state.encounters:
        return Scene(stated)
    if theirs := (place_of_vehicle if isinstance(target, Vehicle) else place_of)(play.state, target.id):
        return _on_track(play, place_of(play.state, actor), theirs, target.label, stated, melee=reach is not None)
    board = shared_board(play, actor, target.id, measured=stated.distance is not None)
    if board is None:
        return Scene(stated)
    if area:
        # Whoever lists those under an area has already said that it gets to them.
        return Scene(stated if stated.distance is not None else stated.but(distance=board.distance(actor, target.id)))
    return _on_map(play, board, actor, target.id, stated, reach)


def _on_track(play: Play, ours: Place | None, theirs: Place, name: str, stated: SavageTarget, *, melee: bool) -> Scene:
    """The gap in cards sets the distance, and melee needs the same card (C3)."""
    if ours is None or ours.encounter != theirs.encounter:
        return Scene(stated, group=theirs.group)
    cards, apart = gap(ours.group, theirs.group), ours.group != theirs.group
    gone = apart and (theirs.group.escaped or ours.group.escaped)
    play.require(not gone, "out_of_range", Phrase("{target} is no longer in the same chase.", target=name))
    play.require(
        not (melee and cards), "out_of_range", Phrase("Melee needs the same card; the gap is {cards}.", cards=cards)
    )
    return Scene(stated.but(distance=cards * theirs.chase.increment), group=theirs.group if apart else None)


def _on_map(play: Play, board: Board, actor: str, target: str, stated: SavageTarget, reach: int | None) -> Scene:
    """Distance, cover and neighbours are measured, unless the request gives them (M2 to M6)."""
    given = given_in(stated, *_SAID_BY_THE_MAP)
    overrule(play, actor, target, given)
    steps = steps_between(board.box(actor), board.box(target))
    if reach is not None:
        require_within(play, actor, target, steps if stated.distance is None else stated.distance, reach)
    cover, near = require_line(play, board, actor, target), board.neighbours(actor, target)
    measured = {
        "distance": board.distance(actor, target),
        "cover": cover if reach is None and not stated.cover_armor else 0,
        "adjacent_foes": near.foes,
        "adjacent_allies": near.allies,
    }
    stated = stated.but(**{name: value for name, value in measured.items() if name not in given})
    in_melee = reach is not None or steps <= 1 or stated.adjacent_foes
    return Scene(stated, near.others if in_melee else ())


def require_within_reach(play: Play, sheet: SavageSheet, target: SavageSheet, reach: int = 0) -> None:
    """For what is done hand to hand (C18, M4)."""
    require_reach(play, sheet.id, target.id, reach)
    if effects_of(play.state, target).perk("out_of_reach") > effects_of(play.state, sheet).perk("out_of_reach"):
        play.refuse_unless_forced("out_of_range", Phrase("{target} is out of reach.", target=target.label))
    apart = Phrase("This needs the same card as {target}.", target=target.label)
    play.require(not are_apart(play.state, sheet.id, target.id), "out_of_range", apart)
    ride = vehicle_under(play.state, target.id)
    shut_in = ride and ride.enclosed and ride != vehicle_under(play.state, sheet.id)
    play.require(
        not shut_in, "not_applicable", Phrase("{target} is out of sight inside a vehicle.", target=target.label)
    )


def longest_reach(state: TableState, sheet: SavageSheet) -> int:
    """Of their fists, and the melee weapons in their hands."""
    held = (one for held in sheet.weapons if (one := held.in_melee).in_hand and not one.ranged and not one.area)
    return max(reach_of(state, sheet, weapon) for weapon in (UNARMED, *held, *natural_weapons(state, sheet)))
