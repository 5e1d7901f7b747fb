"""Critical failures and complications (C6, C16)."""

from collections.abc import Iterable

from tapete_engine.base.frozen import Id
from tapete_engine.dice.cards import JOKER, suit
from tapete_engine.dice.traced import Modifiers, labelled
from tapete_engine.model.savage.orders import Direction
from tapete_engine.savage.driving.handling import maneuver_spec, rolls_as_group
from tapete_engine.savage.driving.track import gap, rivals
from tapete_engine.savage.economy import update_turn
from tapete_engine.savage.events.chase import ManeuverDeclared
from tapete_engine.savage.events.rolls import DiceTableRolled
from tapete_engine.savage.harm.bump import bump
from tapete_engine.savage.harm.survival import tire
from tapete_engine.savage.harm.vehicles import OutOfControl
from tapete_engine.savage.lookup import Place, crew_of, place_of
from tapete_engine.savage.results import report_maneuver
from tapete_engine.savage.rolls.dice import TraitRoll
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.table.actions import Steps
from tapete_engine.table.play import Play

# By the suit of the track card: the modifier, and how many cards a failure Bumps; at 0 it counts as a critical failure.
_COMPLICATIONS = {"S": (0, 0), "H": (0, 1), "D": (-2, 1), "C": (-2, 0), JOKER: (2, 2)}
_MOUNTED = ("turn_lost", "turn_lost", "mount_fatigued", "mount_fatigued", "fatigued", "fatigued")
_ON_FOOT = ("fatigued", "turn_lost") * 3


def mishap(play: Play, place: Place) -> Steps:
    """What a critical failure on a maneuvering roll does (C6)."""
    group = place.group
    if group.vehicle:
        return (OutOfControl(crew=crew_of(play.state, group.vehicle)),)
    die = play.chance.roll("mishap", 6)
    result = (_MOUNTED if group.mount else _ON_FOOT)[die.total - 1]
    play.emit(DiceTableRolled(dice_table="mishap", target=group.leader, dice=(die,), result=result))
    if result == "mount_fatigued" and group.mount:
        tire(play, group.mount, 1)
        return ()
    for character in group.characters if rolls_as_group(play, group) else (group.leader,):
        if result == "fatigued":
            tire(play, character, 1)
        else:
            update_turn(play, character, barred="lost")
    return ()


def complication(
    play: Play, place: Place, extra: Modifiers = (), direction: Direction | None = None, cards: int | None = None
) -> Steps:
    group = place.group
    card = place.chase.card_at(group.position)
    modifier, bumps = _COMPLICATIONS[suit(card)]
    play.emit(
        ManeuverDeclared(
            character=group.leader, vehicle=group.vehicle, maneuver="complication", as_action=False, card=card
        )
    )
    spec = maneuver_spec(play, group, extra=(*labelled([("complication", modifier)]), *extra))
    then = _ComplicationRolled(leader=group.leader, vehicle=group.vehicle, bumps=min(bumps, cards or 2), way=direction)
    return roll_trait(play, spec, then)


class _ComplicationRolled(AfterRoll, tag="roll.complication"):
    leader: Id
    vehicle: Id | None
    bumps: int
    way: Direction | None

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return not roll.succeeded

    def holds(self) -> Iterable[str]:
        return (self.vehicle,) if self.vehicle else ()

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        report_maneuver(play, self.leader, "complication", roll)
        place = place_of(play.state, self.leader)
        if roll.succeeded or place is None:
            return ()
        crash = mishap(play, place) if roll.critical_failure or not self.bumps else ()
        if not self.bumps:
            return crash
        nearest = min(rivals(play, place), key=lambda rival: gap(rival, place.group), default=None)
        return (*crash, *bump(place, nearest.leader if nearest else None, self.way, self.bumps))
