"""What only a special GM does: call for initiative, name a cost, give XP or hit points, turn a foe to ash."""

from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.frozen import Id, Ids
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Malformed, Missing
from tapete_engine.dice.formula import Damage, parse_formula
from tapete_engine.model.conditions import or_bare_name
from tapete_engine.model.special.settings import Cost
from tapete_engine.special.checks.verdict import gain_xp
from tapete_engine.special.events.rolls import CostNamed
from tapete_engine.special.events.turns import InitiativeCalled
from tapete_engine.special.harm import heal
from tapete_engine.special.lookup import require_special_table, special
from tapete_engine.special.turns.initiative import roll_initiative
from tapete_engine.table.actions import Command, Steps
from tapete_engine.table.commands import Rolling
from tapete_engine.table.conditions import add_condition, end_conditions
from tapete_engine.table.death import die
from tapete_engine.table.events.table import NoteClosed
from tapete_engine.table.play import Play


class CallInitiative(Rolling, tag="call_initiative"):
    """Give a turn order to a fight that began without one (F9)."""

    action: Literal["call_initiative"]
    encounter: Id
    """The id of a fight that has no turn order."""

    def begin(self, play: Play) -> Steps:
        require_special_table(play)
        if self.encounter not in play.state.encounters:
            raise Missing("unknown_encounter", Phrase("There is no encounter {encounter!r}.", encounter=self.encounter))
        if play.state.encounters[self.encounter].has_order:
            raise Illegal("not_applicable", Phrase("Initiative is rolled once a fight, and this one has it."))
        play.emit(InitiativeCalled(encounter=self.encounter))
        roll_initiative(play, self.encounter)
        return ()


class NameCost(Command, tag="name_cost"):
    """Say what a character's open or next partial costs, in place of the menu (F3)."""

    action: Literal["name_cost"]
    character: Id
    """The id of whoever would pay it."""
    cost: Annotated[Cost, or_bare_name(Cost)] | None
    """A bare name, or an object with effects. Null takes it back."""

    def begin(self, play: Play) -> Steps:
        roller = special(play.find(self.character)).id
        if self.cost and self.cost.ally and play.find(self.cost.ally).id == roller:
            raise Malformed("invalid_request", Phrase("A cost's `ally` is someone other than the roller."))
        play.emit(CostNamed(character=roller, cost=self.cost))
        return ()


class AwardXp(Command, tag="award_xp"):
    """Give XP. The Rested gain the table's bonus on top (F16)."""

    action: Literal["award_xp"]
    characters: Annotated[Ids, Field(min_length=1)]
    """The ids of those who gain it."""
    xp: Annotated[int, Field(ge=1, le=100_000)] = 1
    """How much each gains."""

    def begin(self, play: Play) -> Steps:
        for character in dict.fromkeys(self.characters):
            gain_xp(play, special(play.find(character)).id, self.xp, "award")
        return ()


class RestoreHp(Rolling, tag="restore_hp"):
    """Heal a character, up to their maximum. Above 0 they are no longer down (F15)."""

    action: Literal["restore_hp"]
    character: Id
    """The id of one who is not dead."""
    amount: Damage
    """The hit points to restore: a number, or dice."""

    def begin(self, play: Play) -> Steps:
        sheet, amount = special(play.find(self.character)), parse_formula(self.amount)
        if amount.strength or (amount.fixed < 0 and not amount.dice):
            raise Malformed("invalid_request", Phrase("amount: a number from 0 up, or dice."))
        if sheet.has("dead"):
            raise Illegal("not_applicable", Phrase("{who} is dead.", who=sheet.label))
        heal(play, sheet.id, amount)
        return ()


class TurnToAsh(Command, tag="turn_to_ash"):
    """Disintegrate an NPC, and strike the `ash` note about them off the list (F31)."""

    action: Literal["turn_to_ash"]
    character: Id
    """The id of an NPC."""

    def begin(self, play: Play) -> Steps:
        sheet = special(play.find_free(self.character))
        if play.state.is_player_character(sheet.id):
            raise Illegal(
                "not_applicable", Phrase("Only an NPC turns to ash, and {who} is a player character.", who=sheet.label)
            )
        for note in [one for one in play.state.notes.values() if (one.kind, one.character) == ("ash", sheet.id)]:
            play.emit(NoteClosed(note=note.id, character=sheet.id))
        end_conditions(play, sheet.id, "burning", "poisoned")
        add_condition(play, sheet.id, "ash")
        return die(play, sheet.id)
