"""Events about initiative and action points."""

from typing import Annotated, ClassVar, Literal

from tapete_engine.base.access import GmOnly, Public, SecretOf, Subject, Unsent
from tapete_engine.base.frozen import Id
from tapete_engine.dice.traced import Die, Modifiers
from tapete_engine.model.special.encounter import SpecialEncounter
from tapete_engine.table.event import EncounterEvent, Event, private


class InitiativeCalled(EncounterEvent):
    """The GM called for initiative in a fight that had no order (F9)."""

    type: Literal["initiative_called"] = "initiative_called"

    def changed(self, encounter: SpecialEncounter) -> SpecialEncounter:
        return encounter.but(uses_initiative=True)


class InitiativeRolled(EncounterEvent):
    """A combatant has a place in the order (F9)."""

    type: Literal["initiative_rolled"] = "initiative_rolled"
    character: Annotated[Id, Subject()]
    """The id of whoever rolls."""
    dice: Annotated[tuple[Die, ...], SecretOf("character")] = ()
    """The d6, or two with advantage or disadvantage. Empty when the character's numbers are secret."""
    modifiers: Annotated[Modifiers, SecretOf("character")] = ()
    """Perception, Agility and any bonuses. Empty when the character's numbers are secret."""
    total: Annotated[int, Public()]
    """The highest goes first."""
    reflexes: Annotated[int, Unsent()] = private(default=0)

    def changed(self, encounter: SpecialEncounter) -> SpecialEncounter:
        terms = encounter.combatant(self.character).initiative_terms.but(reflexes=self.reflexes)
        status = "waiting" if encounter.round else "done"
        return encounter.with_combatant(self.character, initiative=self.total, initiative_terms=terms, status=status)


class TieRolled(EncounterEvent):
    """One die of a roll-off. Only the GM sees it, since a tie gives away who is there and their attributes."""

    shown_to: ClassVar = "gm"
    type: Literal["tie_rolled"] = "tie_rolled"
    character: Annotated[Id, Subject()]
    """The id of one of those who are tied."""
    dice: Annotated[tuple[Die, ...], GmOnly()]
    """One d6. The higher goes first."""

    def changed(self, encounter: SpecialEncounter) -> SpecialEncounter:
        terms = encounter.combatant(self.character).initiative_terms
        roll_off = (*terms.roll_off, self.dice[0].total)
        return encounter.with_combatant(self.character, initiative_terms=terms.but(roll_off=roll_off))


class ActionPointsSpent(EncounterEvent):
    """The acting character spent action points (F10)."""

    reaches_its_player: ClassVar = True
    type: Literal["action_points_spent"] = "action_points_spent"
    character: Annotated[Id, Subject(with_numbers=True)]
    """The id of whoever is acting."""
    spent: Annotated[int, Public()]
    """What the action cost."""
    action_points: Annotated[int, Public()]
    """How many are left in the turn."""

    def changed(self, encounter: SpecialEncounter) -> SpecialEncounter:
        return encounter.but(action_points=self.action_points)


class OtherActionTaken(Event):
    """A character did something that the rules leave to the story, such as moving or working a bolt."""

    type: Literal["other_action_taken"] = "other_action_taken"
    character: Annotated[Id, Subject()]
    """The id of whoever acted."""
    text: Annotated[str, Public()]
    """A user's own words."""
