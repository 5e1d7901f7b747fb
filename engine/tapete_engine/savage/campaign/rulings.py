"""What only a savage GM does: Bennies, chapters, fatigue, and steering an encounter."""

from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.frozen import Id, Ids
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Missing
from tapete_engine.model.savage.chase import Group, GroupFields
from tapete_engine.model.savage.encounter import SavageEncounter
from tapete_engine.model.savage.vehicle import Crew
from tapete_engine.savage.bennies import change_bennies, change_gm_bennies, refill_gm_pool
from tapete_engine.savage.chase.groups import add_group, leave_group
from tapete_engine.savage.events.chase import CrewSet, GroupChanged
from tapete_engine.savage.events.fear import FearsForgotten
from tapete_engine.savage.events.sheets import ChapterStarted
from tapete_engine.savage.harm.drained_soul import rest_soul
from tapete_engine.savage.harm.survival import tire
from tapete_engine.savage.lookup import (
    encounter_by_id,
    find_vehicle,
    place_of,
    place_of_vehicle,
    places,
    savage,
    sheet_of,
)
from tapete_engine.savage.stats import starting_bennies
from tapete_engine.savage.turns.encounters import turn_into_fight
from tapete_engine.savage.turns.rounds import end_turn, start_round
from tapete_engine.table.actions import Command, Steps
from tapete_engine.table.commands import Rolling
from tapete_engine.table.play import Play


def _require_savage_table(play: Play) -> None:
    if play.state.system != "savage":
        raise Illegal(
            "wrong_system", Phrase("This is a savage rule, and the table plays {system}.", system=play.state.system)
        )


def _find_encounter(play: Play, encounter: str) -> SavageEncounter:
    _require_savage_table(play)
    if encounter not in play.state.encounters:
        raise Missing("unknown_encounter", Phrase("There is no encounter {encounter!r}.", encounter=encounter))
    return encounter_by_id(play, encounter)


class AwardBennies(Command, tag="award_bennies"):
    """Give Bennies, or take them with a negative count (S9)."""

    action: Literal["award_bennies"]
    characters: Ids = ()
    """The ids of those who get them. With none, the GM's own pool."""
    count: Annotated[int, Field(ge=-100, le=100)] = 1
    """How many each gets; negative to take them."""

    def begin(self, play: Play) -> Steps:
        _require_savage_table(play)
        sheets = [savage(play.find(character)) for character in dict.fromkeys(self.characters)]
        if min((sheet.bennies for sheet in sheets), default=play.state.gm_bennies) + self.count < 0:
            raise Illegal("no_bennies", Phrase("There are not {count} Bennies to take.", count=-self.count))
        for sheet in sheets:
            change_bennies(play, sheet.id, self.count, "award")
        if not sheets:
            change_gm_bennies(play, self.count, "award")
        return ()


class StartChapter(Command, tag="start_chapter"):
    """Every pool goes back to its starting size (S9)."""

    action: Literal["start_chapter"]
    new_adventure: bool = False
    """It also begins an adventure, so every kind of creature can frighten again (T1)."""

    def begin(self, play: Play) -> Steps:
        _require_savage_table(play)
        play.emit(ChapterStarted(chapter=play.state.chapter + 1))
        if self.new_adventure:
            play.emit(FearsForgotten())
        for sheet in [sheet_of(play, character) for character in play.state.characters]:
            pool = starting_bennies(play.state, sheet, player=play.state.is_player_character(sheet.id))
            change_bennies(play, sheet.id, pool - sheet.bennies, "refill")
        refill_gm_pool(play)
        return ()


class ApplyFatigue(Command, tag="apply_fatigue"):
    """Add levels of fatigue, or remove them with a negative number. The third incapacitates (S38)."""

    action: Literal["apply_fatigue"]
    character: Id
    """The id of whoever tires or recovers."""
    levels: Annotated[int, Field(ge=-3, le=3)] = 1
    """How many to add; negative to remove."""

    def begin(self, play: Play) -> Steps:
        character = savage(play.find(self.character)).id
        if self.levels < 0:
            rest_soul(play, character, -self.levels)
        tire(play, character, self.levels)
        return ()


class NextRound(Rolling, tag="next_round"):
    """Cut the round short, or deal a new one when everybody left is down or on Hold."""

    action: Literal["next_round"]
    encounter: Id
    """The id of a fight or chase."""

    def begin(self, play: Play) -> Steps:
        encounter = _find_encounter(play, self.encounter)
        for combatant in encounter.combatants:
            if combatant.status in ("acting", "waiting", "next"):
                end_turn(play, encounter.id, combatant)
        start_round(play, encounter_by_id(play, encounter.id))
        return ()


class ChaseToFight(Rolling, tag="chase_to_fight"):
    """Drop the track, and keep the combatants, their cards and their wounds (C8)."""

    action: Literal["chase_to_fight"]
    encounter: Id
    """The id of a chase."""

    def begin(self, play: Play) -> Steps:
        encounter = _find_encounter(play, self.encounter)
        if encounter.chase is None:
            raise Illegal("not_applicable", Phrase("This encounter is already a fight."))
        turn_into_fight(play, encounter, encounter.chase)
        return ()


class SetGroup(GroupFields, Rolling, tag="set_group"):
    """Replace a chase group, to move it or change who is in it. Action cards stay as they are."""

    action: Literal["set_group"]
    transfer: bool = False
    """Whoever is in another group of the chase leaves it for this one. Otherwise they are refused."""

    def begin(self, play: Play) -> Steps:
        place = next((one for one in places(play.state) if one.group.id == self.id), None)
        if place is None:
            raise Illegal("not_in_encounter", Phrase("No chase has a group {group!r}.", group=self.id))
        taking_part = encounter_by_id(play, place.encounter).characters
        if outsider := next((one for one in self.characters if one not in taking_part), None):
            raise Illegal(
                "not_in_encounter", Phrase("{who} has to join the encounter first.", who=play.name_of(outsider))
            )
        play.emit(GroupChanged(encounter=place.encounter, group=place.group.id, snapshot=place.group, reason="left"))
        for character in self.characters if self.transfer else ():
            if other := place_of(play.state, character):
                leave_group(play, other, character)
        add_group(play, place.encounter, Group(**self.model_dump(include=set(Group.model_fields))))
        return ()


class SetCrew(Command, tag="set_crew"):
    """Say who is aboard a vehicle, outside a chase."""

    action: Literal["set_crew"]
    vehicle: Id
    """The id of one that is in no chase."""
    driver: Id | None = None
    """A character's id; null for nobody."""
    occupants: Ids = ()
    """The ids of everyone else aboard. They leave any other vehicle."""

    def begin(self, play: Play) -> Steps:
        occupants = tuple(one for one in dict.fromkeys(self.occupants) if one != self.driver)
        crew = Crew(vehicle=find_vehicle(play, self.vehicle).id, driver=self.driver, occupants=occupants)
        aboard = [savage(play.find(character)).id for character in crew.aboard]
        if place_of_vehicle(play.state, crew.vehicle) or any(place_of(play.state, one) for one in aboard):
            raise Illegal("in_encounter", Phrase("In a chase, the group says who is aboard; use `set_group`."))
        for other in play.state.crews.values():
            if other.vehicle != crew.vehicle and other.without(aboard) != other:
                play.emit(CrewSet(crew=other.without(aboard)))
        play.emit(CrewSet(crew=crew))
        return ()
