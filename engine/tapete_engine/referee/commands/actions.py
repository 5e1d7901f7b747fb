"""The actions that both games have, each by its own rules."""

from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.frozen import Amount, Frozen, Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.either import Sheet
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.referee.rulesets import refuse_other_games_fields, ruleset_of
from tapete_engine.savage.acts import gear as savage_gear
from tapete_engine.savage.acts import movement as savage_movement
from tapete_engine.savage.acts import turn as savage_turn
from tapete_engine.savage.economy import Declared
from tapete_engine.special.acts import gear as special_gear
from tapete_engine.special.acts import turn as special_turn
from tapete_engine.special.turns.points import Priced
from tapete_engine.table.actions import Steps
from tapete_engine.table.commands import CharacterAct
from tapete_engine.table.play import Play
from tapete_engine.table.turn_order import require_encounter, whose_turn


class SharedAct(CharacterAct):
    def actor(self, play: Play) -> Sheet:
        sheet = play.find_actor(self.character)
        own, other = (Priced, Declared) if isinstance(sheet, SpecialSheet) else (Declared, Priced)
        refuse_other_games_fields(self, own, other, sheet.system)
        return sheet


class _GearAct(Priced, SharedAct):
    item: Id
    """The id of one of the character's weapons or items."""


class Counted(Frozen):
    quantity: Annotated[Amount, Field(ge=1)] | None = None
    """How many of the pile; by default, all."""


class EndTurn(CharacterAct, tag="end_turn"):
    """End the turn of this character, and of all who share it."""

    action: Literal["end_turn"]

    def begin(self, play: Play) -> Steps:
        sheet = play.find_actor(self.character)
        encounter = require_encounter(play, sheet)
        if sheet.id not in encounter.acting_now:
            raise Illegal(
                "out_of_turn",
                Phrase("It is not {who}'s turn. {whose}", who=sheet.label, whose=whose_turn(play, encounter)),
            )
        if any(play.is_held(character) for character in encounter.sharing_turn(sheet.id)):
            raise Illegal("decision_pending", Phrase("Somebody who shares this turn waits for an open decision."))
        ruleset_of(play.state).end_turn(play, encounter, sheet.id)
        return ()


class Equip(Declared, _GearAct, tag="equip"):
    """Take a weapon or item in hand.

    Savage: free from a holster, two a turn, and an action if it is heavy, stowed or dropped (S17, S19). Special: 2
    action points for a stowed thing; a dropped one needs `pick_up` (F11).
    """

    action: Literal["equip"]

    def begin(self, play: Play) -> Steps:
        if isinstance(sheet := self.actor(play), SpecialSheet):
            special_gear.equip(play, sheet, self.item, self.action_points)
        else:
            savage_gear.equip(play, sheet, self.item, self.actions)
        return ()


class PutAway(_GearAct, tag="put_away"):
    """Put an equipped thing away. Savage: holstered, for free (S17). Special: stowed, for 1 action point (F11)."""

    action: Literal["put_away"]

    def begin(self, play: Play) -> Steps:
        if isinstance(sheet := self.actor(play), SpecialSheet):
            special_gear.put_away(play, sheet, self.item, self.action_points)
        else:
            savage_gear.put_away(play, sheet, self.item)
        return ()


class Drop(Declared, Counted, _GearAct, tag="drop"):
    """Let an equipped thing fall, for free (S17, F11, E3).

    Savage: or a stowed item, for an action. Special: or any stowed thing, for 2 action points.
    """

    action: Literal["drop"]

    def begin(self, play: Play) -> Steps:
        if isinstance(sheet := self.actor(play), SpecialSheet):
            special_gear.drop(play, sheet, self.item, self.quantity, self.action_points)
        else:
            savage_gear.drop(play, sheet, self.item, self.quantity, self.actions)
        return ()


class Reload(Declared, Priced, SharedAct, tag="reload"):
    """Reload a weapon. Savage: at the cost that its `reload` says (S19). Special: for 1 action point (F21)."""

    action: Literal["reload"]
    item: Id | None = None
    """The weapon's id. It can be left out when there is only one."""

    def begin(self, play: Play) -> Steps:
        if isinstance(sheet := self.actor(play), SpecialSheet):
            return special_gear.reload(play, sheet, self.item, self.action_points)
        return savage_gear.reload(play, sheet, self.item, self.actions)


class Stand(Priced, SharedAct, tag="stand"):
    """Get up from prone. Savage: for 2 squares of movement (S17). Special: for 1 action point (F21)."""

    action: Literal["stand"]

    def begin(self, play: Play) -> Steps:
        if isinstance(sheet := self.actor(play), SpecialSheet):
            special_turn.stand(play, sheet, self.action_points)
        else:
            savage_movement.stand(play, sheet)
        return ()


class RunUpkeep(SharedAct, tag="run_upkeep"):
    """Outside a turn order, let one of the character's turns go by, so that effects expire.

    Savage: they roll for Shaken, Stunned and bleeding out (S38, S41, S44). Special: burns and poison deal their damage,
    and weapons cool (F25, F29, F30).
    """

    action: Literal["run_upkeep"]

    def begin(self, play: Play) -> Steps:
        if isinstance(sheet := self.actor(play), SpecialSheet):
            return special_turn.run_upkeep(play, sheet)
        return savage_turn.run_upkeep(play, sheet)
