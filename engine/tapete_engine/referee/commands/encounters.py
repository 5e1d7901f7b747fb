"""Starting and ending encounters, and joining and leaving them."""

from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.frozen import EMPTY, Id, Name
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Malformed
from tapete_engine.model.either import Encounter
from tapete_engine.model.map import BattleMap, Placements
from tapete_engine.model.meta import GivenMeta
from tapete_engine.model.savage.chase import MAX_GROUPS, Chase, Group
from tapete_engine.model.savage.encounter import ROUND_SECONDS, SavageEncounter
from tapete_engine.model.special.encounter import SpecialEncounter
from tapete_engine.referee.commands.ids import find_encounter, require_addressable
from tapete_engine.referee.commands.maps import edit_map, set_map
from tapete_engine.referee.rulesets import NO_CHASES, other_games_field, ruleset_of
from tapete_engine.table.actions import Steps
from tapete_engine.table.commands import Entered, Rolling
from tapete_engine.table.map.placing import take_off_map
from tapete_engine.table.play import Play
from tapete_engine.table.turn_order import Newcomers, require_room_for_encounter


class StartEncounter(Rolling, tag="start_encounter"):
    """A fight, or with `chase` a chase. The first round begins at once."""

    id: Id | None = None
    """By default, one is made up."""
    name: Name | None = None
    """A title, shown in text."""
    combatants: Newcomers = ()
    """Character ids, or objects that give a side and more."""
    chase: Chase | None = None
    """Savage only. With no `track`, nine cards are laid."""
    map: BattleMap | None = None
    """Who stands where. A chase has none."""
    round_seconds: Annotated[int, Field(ge=1, le=86_400)] = ROUND_SECONDS
    """Savage only: the game time that a round takes."""
    uses_initiative: bool = True
    """Special only: without it, anyone acts in any order (F9)."""
    meta: GivenMeta = EMPTY
    """The client's own JSON object, of up to 4 KB. No rule reads it."""

    def begin(self, play: Play) -> Steps:
        encounter_id = self.id or f"e{play.next_seq}"
        require_addressable(play, encounter_id)
        require_room_for_encounter(play, encounter_id)
        if not self.combatants and not (self.chase and self.chase.groups):
            raise Malformed("invalid_request", Phrase("An encounter needs `combatants`, or a `chase` with groups."))
        ruleset_of(play.state).start(play, self._setup(play, encounter_id).but(meta=self.meta), self.combatants)
        if self.map:
            set_map(play, play.state.encounters[encounter_id], self.map)
        return ()

    def _setup(self, play: Play, encounter_id: str) -> Encounter:
        if play.state.system == "savage":
            if not self.uses_initiative:
                raise other_games_field("uses_initiative", "savage")
            return SavageEncounter(id=encounter_id, name=self.name, chase=self.chase, round_seconds=self.round_seconds)
        if self.chase:
            raise Illegal("wrong_system", NO_CHASES)
        if self.round_seconds != ROUND_SECONDS:
            raise other_games_field("round_seconds", "special")
        return SpecialEncounter(id=encounter_id, name=self.name, uses_initiative=self.uses_initiative)


class Reinforcements(Entered):
    """Those who join an encounter that is under way."""

    combatants: Newcomers = ()
    """Character ids, or objects that give a side and more."""
    groups: Annotated[tuple[Group, ...], Field(max_length=MAX_GROUPS)] = ()
    """For a chase: new groups, whose characters join with them."""
    pieces: Placements = EMPTY
    """On a map: where they stand, by id."""


class JoinEncounter(Reinforcements, Rolling, tag="join_encounter"):
    encounter: Id

    def begin(self, play: Play) -> Steps:
        if self.groups and play.state.system != "savage":
            raise Illegal("wrong_system", NO_CHASES)
        ruleset_of(play.state).join(play, find_encounter(play, self.encounter), self.combatants, self.groups)
        encounter = play.state.encounters[self.encounter]
        if self.pieces or encounter.map:
            # Laying it again gives their side to newcomers who were on it already.
            edit_map(play, encounter, self.model_dump(mode="json", include={"pieces"}))
        return ()


class LeaveEncounter(Rolling, tag="leave_encounter"):
    encounter: Id
    character: Id

    def begin(self, play: Play) -> Steps:
        encounter, sheet = find_encounter(play, self.encounter), play.find(self.character)
        if sheet.id not in encounter.characters:
            raise Illegal("not_in_encounter", Phrase("{who} is not in this encounter.", who=sheet.label))
        ruleset_of(play.state).leave(play, encounter, sheet.id)
        take_off_map(play, sheet.id)
        return ()


class EndEncounter(Rolling, tag="end_encounter"):
    encounter: Id
    reason: Literal["gm", "gave_up"] = "gm"

    def begin(self, play: Play) -> Steps:
        ruleset_of(play.state).end(play, find_encounter(play, self.encounter), self.reason)
        return ()
