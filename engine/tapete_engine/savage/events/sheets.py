"""Events that change a savage sheet."""

from typing import Annotated, Any, ClassVar, Literal

from tapete_engine.base.access import Cause, GmOnly, Public, SecretOf, Subject
from tapete_engine.base.frozen import Id
from tapete_engine.dice.traced import Modifiers
from tapete_engine.model.savage.catalogue.leadership import MilitaryRank
from tapete_engine.model.savage.sheet import Injury, SavageSheet
from tapete_engine.table.event import Event, SheetEvent, SheetNumbersEvent
from tapete_engine.table.state import TableState

BennyReason = Literal[
    "reroll", "soak", "unshake", "new_card", "influence", "power_points", "joker", "award", "refill", "gift"
]
PointsReason = Literal["benny", "cast", "maintain", "effort", "drain", "rest", "joker", "soul_drain"]


class BenniesChanged(SheetNumbersEvent):
    """A character's own Bennies changed."""

    type: Literal["bennies_changed"] = "bennies_changed"
    change: Annotated[int, Public()]
    """Negative when they are spent or taken."""
    bennies: Annotated[int, Public()]
    """How many the character now has."""
    reason: Annotated[BennyReason, Cause(instead="award")]
    """What they were spent on, or else `joker`, the GM's `award`, or a `refill` of the pool. One that a
    hidden character's Joker gave is an `award` to players."""

    def changes(self, sheet: SavageSheet) -> dict[str, Any]:
        return {"bennies": self.bennies}


class GmBenniesChanged(Event):
    """The GM's pool changed. Only the GM sees this event."""

    shown_to: ClassVar = "gm"
    type: Literal["gm_bennies_changed"] = "gm_bennies_changed"
    character: Annotated[Id | None, Subject()]
    """The id of whoever spent or earned it; null if nobody did."""
    change: Annotated[int, GmOnly()]
    """Negative when they are spent or taken."""
    bennies: Annotated[int, GmOnly()]
    """How many the pool now has."""
    players: Annotated[int, GmOnly()]
    """How many players the pool has been filled for in this chapter."""
    reason: Annotated[BennyReason, GmOnly()]
    """What they were spent on, or else `joker`, the GM's `award`, or a `refill` of the pool."""

    def apply(self, state: TableState) -> TableState:
        return state.but(gm_bennies=self.bennies, gm_bennies_for=self.players)


class ChapterStarted(Event):
    """The GM started a chapter, which refills the Bennies."""

    type: Literal["chapter_started"] = "chapter_started"
    chapter: Annotated[int, Public()]
    """Its number. A table opens in chapter 1."""

    def apply(self, state: TableState) -> TableState:
        return state.but(chapter=self.chapter)


class DamageTaken(Event):
    """Damage was set against Toughness. Wounds can still be Soaked."""

    type: Literal["damage_taken"] = "damage_taken"
    target: Annotated[Id, Subject()]
    """The id of the character or vehicle that was hit."""
    damage: Annotated[int, Public()]
    """Before Toughness."""
    toughness: Annotated[int | None, SecretOf("target")] = None
    """After armor piercing, location and cover. Null when the target's numbers are secret."""
    effect: Annotated[Literal["none", "heavy_armor", "shaken", "second_shaken", "wounds", "jolted"], Public()]
    """`jolted` is a vehicle's hit that forces a control roll and causes no wound."""
    wounds: Annotated[int, Public()]
    """Those that the hit causes, before any Soak and not capped."""
    modifiers: Annotated[Modifiers, SecretOf("target")] = ()
    """What the target's own abilities add to `damage`, such as a Weakness. Empty when its numbers are secret."""
    limited_by: Annotated[str | None, SecretOf("target")] = None
    """The ability that stopped the damage or its wounds, or that will leave only one of them. Null if none did, or the
    target's numbers are secret."""


class Soaked(Event):
    """A Soak is settled (S42)."""

    type: Literal["soaked"] = "soaked"
    character: Annotated[Id, Subject()]
    """The id of whoever Soaked, or of the vehicle that its driver Soaked for."""
    soaked: Annotated[int, Public()]
    """How many of the hit's wounds were cancelled."""
    wounds_left: Annotated[int, Public()]
    """How many of them stand."""


class WoundsChanged(SheetEvent):
    """A character was wounded or healed."""

    type: Literal["wounds_changed"] = "wounds_changed"
    change: Annotated[int, Public()]
    """Negative for healing. It is counted before the character's limit is applied."""
    wounds: Annotated[int | None, SecretOf("character")] = None
    """How many the character now has. Null when their numbers are secret."""
    wounded_at: Annotated[tuple[int, ...], SecretOf("character")] = ()
    """The game-clock time of each, oldest first. Empty when their numbers are secret."""
    rested_since: Annotated[int, SecretOf("character", instead=0)]
    """The game-clock time from which the next natural healing roll is counted (S49); 0 if numbers are secret."""
    lasting_wounds: Annotated[int, SecretOf("character")] = 0
    """As on the sheet; 0 if numbers are secret."""

    def changes(self, sheet: SavageSheet) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("wounds", "wounded_at", "rested_since", "lasting_wounds")}


class RestCounted(SheetNumbersEvent):
    """Bookkeeping: a spell of natural healing was rolled for (S49). There is nothing to show."""

    type: Literal["rest_counted"] = "rest_counted"
    rested_since: Annotated[int, Public()]
    """The game-clock time from which the next is counted."""

    def changes(self, sheet: SavageSheet) -> dict[str, Any]:
        return {"rested_since": self.rested_since}


class FatigueChanged(SheetNumbersEvent):
    """A character's fatigue changed."""

    type: Literal["fatigue_changed"] = "fatigue_changed"
    fatigue: Annotated[int, Public()]
    """The level now, from 0 to 2 (S38)."""

    def changes(self, sheet: SavageSheet) -> dict[str, Any]:
        return {"fatigue": self.fatigue}


class InjuryAdded(SheetNumbersEvent):
    """A character suffered an injury (S45)."""

    type: Literal["injury_added"] = "injury_added"
    injury: Annotated[Injury, Public()]
    """As it is added to the sheet's `injuries`."""

    def changes(self, sheet: SavageSheet) -> dict[str, Any]:
        return {"injuries": (*sheet.injuries, self.injury)}


class InjuryEnded(SheetNumbersEvent):
    """An injury healed."""

    type: Literal["injury_ended"] = "injury_ended"
    injury: Annotated[Injury, Public()]
    """As it stood in the sheet's `injuries`."""

    def changes(self, sheet: SavageSheet) -> dict[str, Any]:
        index = sheet.injuries.index(self.injury)
        return {"injuries": sheet.injuries[:index] + sheet.injuries[index + 1 :]}


class PowerPointsChanged(SheetNumbersEvent):
    """Power points were spent or regained (S11, P3, P11), or rest was counted towards them."""

    type: Literal["power_points_changed"] = "power_points_changed"
    power_points: Annotated[int, Public()]
    """How many the character now has."""
    change: Annotated[int, Public()] = 0
    """Negative when they are spent or lost."""
    reason: Annotated[PointsReason, Public()] = "benny"
    """`effort` is a bonus bought after a roll, `drain` the power, and `joker` Power Surge."""
    seconds_rested: Annotated[int, Public()] = 0
    """As the sheet now has it."""

    def changes(self, sheet: SavageSheet) -> dict[str, Any]:
        return {"power_points": self.power_points, "seconds_rested": self.seconds_rested}


class AdvanceTaken(Event):
    """An advance was spent (S50). The new sheet follows."""

    type: Literal["advance_taken"] = "advance_taken"
    character: Annotated[Id, Subject(with_numbers=True)]
    """The id of whoever spent it."""
    advance: Annotated[str, Public()]
    """Its place, from `N1` on."""
    edge: Annotated[str | None, Public()]
    """The Edge that it bought; null if it raised traits."""
    raised_traits: Annotated[dict[str, str], Public()]
    """The new die of each trait that rose."""
    hindrance: Annotated[str | None, Public()] = None
    """The Hindrance that it bought off, or made minor."""


class AdvancesGranted(SheetNumbersEvent):
    """The GM granted advances (S50)."""

    type: Literal["advances_granted"] = "advances_granted"
    unspent_advances: Annotated[int, Public()]
    """How many the character now has to spend."""

    def changes(self, sheet: SavageSheet) -> dict[str, Any]:
        return {"unspent_advances": self.unspent_advances}


class MilitaryRankSet(SheetEvent):
    """A promotion or demotion, or an Edge picked for it (S51)."""

    type: Literal["military_rank_set"] = "military_rank_set"
    military_rank: Annotated[MilitaryRank | None, Public()]
    """The rank now held; null for none."""
    substitute_edges: Annotated[dict[str, str], SecretOf("character")] = {}
    """As on the sheet. Empty when the character's numbers are secret."""

    def changes(self, sheet: SavageSheet) -> dict[str, Any]:
        return {"military_rank": self.military_rank, "substitute_edges": self.substitute_edges}


class LeaderDistanceSet(SheetEvent):
    """How far a follower is from a leader; null when out of sight."""

    type: Literal["leader_distance_set"] = "leader_distance_set"
    leader: Annotated[Id, Subject()]
    """The id of the leader whom `character` follows."""
    distance: Annotated[float | None, Public()]
    """In squares; null when out of sight (S53)."""

    def changes(self, sheet: SavageSheet) -> dict[str, Any]:
        others = {leader: distance for leader, distance in sheet.leaders.items() if leader != self.leader}
        return {"leaders": others if self.distance is None else {**others, self.leader: self.distance}}
