"""The track: laying cards, moving groups, and who is a rival (C1, C3)."""

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.dice.cards import DECK
from tapete_engine.model.savage.chase import MAX_TRACK, Chase, Group
from tapete_engine.savage.events.chase import GroupChange, GroupChanged, TrackGrew
from tapete_engine.savage.lookup import Place, sheet_of
from tapete_engine.table.play import Play

DEFAULT_TRACK = 9


def gap(one: Group, other: Group) -> int:
    return abs(one.position - other.position)


def is_stopped(play: Play, group: Group) -> bool:
    """Wrecked, left behind, or with nobody left who could carry on."""
    if group.left_behind or (group.vehicle and play.state.vehicles[group.vehicle].wrecked):
        return True
    return all(sheet_of(play, character).is_down for character in group.characters)


def rivals(play: Play, place: Place) -> list[Group]:
    """Wrecked and escaped groups do not count (C9)."""
    others = (group for group in place.chase.groups if group.side != place.group.side)
    return [group for group in others if not group.escaped and not is_stopped(play, group)]


def grow_track(play: Play, encounter: str, chase: Chase, first: int, last: int) -> None:
    """Lay cards until the track covers both positions."""
    behind = max(0, chase.first_position - first)
    ahead = max(0, last - (chase.first_position + len(chase.track) - 1))
    if not behind and not ahead:
        return
    if len(chase.track) + behind + ahead > MAX_TRACK or max(abs(first), abs(last)) > 1_000_000:
        raise Illegal(
            "limit_reached", Phrase("A track has at most {most} cards, at positions of six digits.", most=MAX_TRACK)
        )
    deck = list(DECK) * (len(chase.track) // len(DECK) + 1)
    for card in chase.track:
        if card in deck:
            deck.remove(card)
    laid = []
    for _ in range(behind + ahead):
        deck = deck or list(DECK)
        laid.append(play.chance.card(deck))
        deck.remove(laid[-1])
    play.emit(
        TrackGrew(
            encounter=encounter,
            behind=tuple(reversed(laid[:behind])),
            ahead=tuple(laid[behind:]),
            first_position=chase.first_position - behind,
        )
    )


def move_group(play: Play, place: Place, cards: int, reason: GroupChange) -> None:
    position = place.group.position + cards
    grow_track(play, place.encounter, place.chase, position, position)
    moved = place.group.but(position=position)
    play.emit(GroupChanged(encounter=place.encounter, group=moved.id, snapshot=moved, reason=reason, cards_moved=cards))


def change_group(play: Play, place: Place, reason: GroupChange, **changes: object) -> None:
    if (changed := place.group.but(**changes)) != place.group:
        play.emit(GroupChanged(encounter=place.encounter, group=changed.id, snapshot=changed, reason=reason))
