"""A chase: the track, and the groups on it (C1 to C3)."""

from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.access import Mention, Public, Subject
from tapete_engine.base.frozen import Amount, Count, Flag, Frozen, Id, Ids, Name
from tapete_engine.base.guarded import Guarded, Inside
from tapete_engine.dice.cards import Card
from tapete_engine.model.savage.traits import TraitName

MAX_TRACK = 2_000
MAX_GROUPS = 40
Position = Annotated[int, Field(ge=-1_000_000, le=1_000_000)]


class GroupState(Frozen):
    id: Annotated[Id, Public()]
    """Unique in the chase. A maneuver names the group by it."""
    side: Annotated[Name, Public()]
    """Groups of another side are rivals."""
    position: Annotated[Position, Public()] = 1
    """The track card that it is on, numbered as `first_position` is. Higher is further ahead."""
    top_speed: Annotated[Amount | None, Public()] = None
    """In km/h, for a group with no vehicle. By default it follows from Pace."""
    one_each: Annotated[bool, Public()] = False
    """Every member rides their own copy of the vehicle, as in a pack of bikes."""
    evading: Annotated[Literal[0, 2, 4], Public()] = 0
    """The penalty to attacks by and against it, until the start of its driver's next turn."""
    steady: Annotated[bool, Public()] = False
    """It is holding steady, until the start of its driver's next turn."""
    escaped: Annotated[bool, Public()] = False
    """It has fled (C14), and takes no further part."""
    left_behind: Annotated[Flag, Public()] = False
    """It is on foot after losing its vehicle, and counts as stopped (C22). Left out unless it is true."""


class GroupFields(GroupState):
    leader: Annotated[Id, Subject()]
    """The id of whoever makes the maneuvering rolls, and drives the vehicle."""
    members: Annotated[Ids, Mention()] = ()
    """The ids of everyone but the leader."""
    vehicle: Annotated[Id | None, Subject()] = None
    """The id of what they ride in; null on foot or on a mount."""
    mount: Annotated[Id | None, Subject()] = None
    """The id of the character that the leader rides."""

    @property
    def characters(self) -> tuple[str, ...]:
        return (self.leader, *self.members)


class Group(GroupFields, Guarded):
    """Those who move together, by id."""


class TrackState(Frozen):
    first_position: Annotated[Position, Public()] = 1
    """The position of the first track card. It falls as the track grows backwards."""
    increment: Annotated[int, Field(ge=1, le=1_000_000), Public()] = 10
    """Squares of range for each card of gap."""
    linear: Annotated[bool, Public()] = True
    """Whether groups can drop back."""
    goal: Annotated[Position | None, Public()] = None
    """The chase ends when a group reaches this card."""
    round_limit: Annotated[Count | None, Public()] = None
    """The chase ends after this many rounds."""
    interrupt_skill: Annotated[TraitName, Public()] = "athletics"
    """What a character in a vehicle rolls to interrupt."""
    interrupted_skill: Annotated[TraitName | None, Public()] = None
    """What an interrupted driver rolls; by default, the maneuvering skill."""


class Chase(TrackState, Guarded):
    """A chase, with its groups by id."""

    track: Annotated[tuple[Card, ...], Field(max_length=MAX_TRACK), Public()] = ()
    """The cards of the track, rearmost first (C1). If a request gives none, nine are laid."""
    groups: Annotated[tuple[Group, ...], Field(max_length=MAX_GROUPS), Inside()] = ()
    """Everybody in the chase, by who moves with whom (C2)."""

    def group(self, group_id: str) -> Group | None:
        return next((group for group in self.groups if group.id == group_id), None)

    def group_of(self, piece: str) -> Group | None:
        """The group of a character or mount."""
        return next((group for group in self.groups if piece in group.characters or piece == group.mount), None)

    def group_in(self, vehicle: str) -> Group | None:
        return next((group for group in self.groups if group.vehicle == vehicle), None)

    def card_at(self, position: int) -> str:
        return self.track[position - self.first_position]

    def with_group(self, group: Group) -> "Chase":
        if self.group(group.id) is None:
            return self.but(groups=(*self.groups, group))
        return self.but(groups=tuple(group if other.id == group.id else other for other in self.groups))
