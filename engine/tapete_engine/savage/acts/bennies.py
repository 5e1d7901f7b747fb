"""Spending a Benny unprompted, sharing them, and nominating someone for one (S9, S11)."""

from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.frozen import Id, Ids, Text
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.acts.turn import require_perk
from tapete_engine.savage.bennies import MAX_BENNIES, bennies_at_hand, change_bennies, spend_benny
from tapete_engine.savage.lookup import savage
from tapete_engine.savage.power_points import regain_points, room_for_points
from tapete_engine.savage.turns.cards import swap_card, with_card_to_swap
from tapete_engine.savage.upkeep.turn import needs_unshaking, unshake
from tapete_engine.table.actions import Steps
from tapete_engine.table.commands import CharacterAct
from tapete_engine.table.conditions import add_condition, end_conditions_where
from tapete_engine.table.play import Play

POWER_POINTS_FOR_A_BENNY = 5


class SpendBenny(CharacterAct, tag="spend_benny"):
    """Spend a Benny at any moment, in or out of turn (S11)."""

    action: Literal["spend_benny"]
    use: Literal["unshake", "new_card", "influence", "power_points"]
    """End Shaken, swap an action card that is still to be played, ask the GM for a turn of the story, or restore 5
    power points."""
    text: Text = ""
    """For `influence`, what the player asks of the GM."""

    def begin(self, play: Play) -> Steps:
        sheet = savage(play.find_own(self.character))
        if not bennies_at_hand(play, sheet.id):
            raise Illegal("no_bennies", Phrase("{who} has no Bennies.", who=sheet.label))
        if self.use == "unshake":
            if not needs_unshaking(play, sheet.id) or sheet.is_down:
                raise Illegal("not_applicable", Phrase("{who} is not Shaken, or is past caring.", who=sheet.label))
            unshake(play, sheet.id)
        elif self.use == "new_card":
            if (found := with_card_to_swap(play, sheet.id)) is None:
                raise Illegal(
                    "not_applicable", Phrase("{who} has no action card whose turn is still to come.", who=sheet.label)
                )
            spend_benny(play, sheet.id, "new_card")
            swap_card(play, *found, sheet.id, None)
        elif self.use == "influence":
            spend_benny(play, sheet.id, "influence")
            play.note("influence", sheet.id, self.text)
        else:
            _regain_power_points(play, sheet)
        return ()


def _regain_power_points(play: Play, sheet: SavageSheet) -> None:
    if not room_for_points(play.state, sheet):
        raise Illegal("not_applicable", Phrase("{who} is not below a `max_power_points`.", who=sheet.label))
    spend_benny(play, sheet.id, "power_points")
    regain_points(play, sheet.id, POWER_POINTS_FOR_A_BENNY, "benny")


class GiveBenny(CharacterAct, tag="give_benny"):
    """Common Bond: hand a Benny to somebody, at any moment."""

    action: Literal["give_benny"]
    ally: Id
    """The id of whoever gets it."""

    def begin(self, play: Play) -> Steps:
        sheet, ally = savage(play.find_own(self.character)), savage(play.find(self.ally))
        require_perk(play, sheet, "shares_bennies")
        if not sheet.bennies:
            raise Illegal("no_bennies", Phrase("{who} has no Bennies.", who=sheet.label))
        if ally.id == sheet.id or ally.bennies >= MAX_BENNIES:
            raise Illegal("not_applicable", Phrase("{who} cannot take that Benny.", who=ally.label))
        change_bennies(play, sheet.id, -1, "gift")
        change_bennies(play, ally.id, 1, "gift")
        return ()


class Bond(CharacterAct, tag="bond"):
    """Beast Bond: say which animals may spend the character's Bennies. It holds until it is said again."""

    action: Literal["bond"]
    animals: Annotated[Ids, Field(max_length=20)]
    """The ids of characters that the same seat runs."""

    def begin(self, play: Play) -> Steps:
        sheet = savage(play.find_own(self.character))
        require_perk(play, sheet, "bonds_animals")
        animals = [savage(play.find_own(one)).id for one in self.animals if one != sheet.id]
        for other in (one for one in play.state.characters if one not in animals):
            end_conditions_where(play, other, lambda one: (one.name, one.source) == ("bonded", sheet.id))
        for animal in animals:
            add_condition(play, animal, "bonded", source=sheet.id)
        return ()


class Nominate(CharacterAct, tag="nominate"):
    """Ask the GM to award somebody a Benny (S9)."""

    action: Literal["nominate"]
    nominee: Id
    """The id of the character who deserves it."""
    text: Text = ""
    """What the nominee did, for the GM to read."""

    def begin(self, play: Play) -> Steps:
        play.find_own(self.character)
        play.note("nomination", savage(play.find(self.nominee)).id, self.text)
        return ()
