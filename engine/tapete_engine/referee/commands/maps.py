"""The GM lays, changes and removes an encounter's map."""

from typing import Any

from tapete_engine.base.frozen import Id
from tapete_engine.base.patch import merged
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.base.validation import validated
from tapete_engine.model.either import Encounter
from tapete_engine.model.map import BattleMap
from tapete_engine.model.savage.encounter import SavageEncounter
from tapete_engine.referee.commands.ids import find_encounter
from tapete_engine.referee.rulesets import ruleset_of
from tapete_engine.table.actions import Command, Steps
from tapete_engine.table.events.map import MapSet
from tapete_engine.table.map.placing import lay_map
from tapete_engine.table.play import Play

NO_MAP_IN_A_CHASE = Phrase("A chase has its track, and no map.")


def set_map(play: Play, encounter: Encounter, battle_map: BattleMap) -> None:
    if isinstance(encounter, SavageEncounter) and encounter.chase:
        raise Illegal("not_applicable", NO_MAP_IN_A_CHASE)
    ruleset_of(play.state).placed(play, lay_map(play, encounter.id, battle_map))


def map_of(encounter: Encounter) -> BattleMap:
    if encounter.map is None:
        raise Illegal("not_applicable", Phrase("The encounter has no map."))
    return encounter.map


def edit_map(play: Play, encounter: Encounter, changes: dict[str, Any]) -> None:
    set_map(play, encounter, validated(BattleMap, merged(map_of(encounter).model_dump(mode="json"), changes)))


class SetMap(Command, tag="set_map"):
    encounter: Id
    map: BattleMap

    def begin(self, play: Play) -> Steps:
        set_map(play, find_encounter(play, self.encounter), self.map)
        return ()


class EditMap(Command, tag="edit_map"):
    encounter: Id
    changes: dict[str, Any]

    def begin(self, play: Play) -> Steps:
        edit_map(play, find_encounter(play, self.encounter), self.changes)
        return ()


class RemoveMap(Command, tag="remove_map"):
    encounter: Id

    def begin(self, play: Play) -> Steps:
        map_of(find_encounter(play, self.encounter))
        play.emit(MapSet(encounter=self.encounter, map=None))
        return ()
