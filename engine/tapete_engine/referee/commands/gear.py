"""Giving, picking up and using things, in both games, and money on savage sheets (E1 to E5)."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tapete_engine.base.frozen import Frozen, Id, Ids
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.either import Sheet
from tapete_engine.model.savage.items import MAX_MONEY, WHOLE_CENTS
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.weapon import SavageWeapon
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.referee.commands.actions import Counted, SharedAct
from tapete_engine.referee.rulesets import other_games_field
from tapete_engine.savage.acts import gear as savage_gear
from tapete_engine.savage.economy import Declared, spend_action
from tapete_engine.savage.lookup import savage
from tapete_engine.savage.scene import require_within_reach
from tapete_engine.savage.upkeep.enchanted_weapons import follow_weapon
from tapete_engine.special.acts import gear as special_gear
from tapete_engine.special.turns.points import Priced, agreed_cost, spend_points
from tapete_engine.table.actions import Command, Steps
from tapete_engine.table.commands import CharacterAct
from tapete_engine.table.events.gear import Passing
from tapete_engine.table.gear.ground import find_takeable, require_searchable, require_spot_in_reach, spot_of
from tapete_engine.table.gear.passing import change_money, hand_money_over, hand_over, take_back
from tapete_engine.table.gear.piles import part_of
from tapete_engine.table.gear.things import Thing, find_thing, how_many, require_state
from tapete_engine.table.map.scene import require_reach
from tapete_engine.table.play import Play

Payment = Annotated[float, Field(gt=0, le=MAX_MONEY), WHOLE_CENTS]


class _Goods(Frozen):
    item: Id | None = None
    """The id of a weapon or an item."""
    money: Payment | None = None
    """Savage: an amount of money, with the `item` or in its place."""


class _Passing(Declared, Priced, Counted, _Goods, SharedAct):
    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if self.item is None and (self.money is None or self.quantity):
            raise ValueError(Phrase("name an `item`, or only an amount of `money`"))
        return self

    def actor(self, play: Play) -> Sheet:
        sheet = super().actor(play)
        if self.money and isinstance(sheet, SpecialSheet):
            raise other_games_field("money", "special")
        return sheet

    def pay(self, play: Play, sheet: Sheet) -> None:
        if isinstance(sheet, SpecialSheet):
            spend_points(play, sheet, agreed_cost(play, 1, self.action_points))
        else:
            spend_action(play, sheet, self.actions, rolls=False)

    def pass_money(self, play: Play, source: str, receiver: str, how: Literal["given", "taken"]) -> None:
        if self.money:
            hand_money_over(play, savage(play.find(source)), savage(play.find(receiver)), self.money, how)


def _require_near(play: Play, sheet: Sheet, other: Sheet) -> None:
    if isinstance(sheet, SavageSheet):
        require_within_reach(play, sheet, savage(other))
    else:
        require_reach(play, sheet.id, other.id)


def _require_room(play: Play, sheet: Sheet, thing: Thing, quantity: int) -> None:
    if isinstance(sheet, SpecialSheet):
        special_gear.require_room(play, sheet, part_of(thing, quantity))


def _change_hands(play: Play, giver: str, receiver: str, thing: Thing, quantity: int, state: str, how: Passing) -> None:
    pile = hand_over(play, giver, receiver, thing, quantity, state, how)
    if isinstance(thing, SavageWeapon):
        follow_weapon(play, giver, thing.id, receiver, pile.id)


class Give(_Passing, tag="give"):
    """Hand a thing or money to somebody within reach. Savage: for an action. Special: for 1 action point (E2)."""

    action: Literal["give"]
    target: Id
    """The id of whoever gets it."""

    def begin(self, play: Play) -> Steps:
        sheet, receiver = self.actor(play), play.find_free(self.target)
        if receiver.id == sheet.id:
            raise Illegal("not_applicable", Phrase("{who} cannot give to themselves.", who=sheet.label))
        thing = find_thing(sheet, self.item) if self.item else None
        quantity = how_many(sheet, thing, self.quantity) if thing else 0
        self.pay(play, sheet)
        play.require(not receiver.has("dead"), "not_applicable", Phrase("{patient} is dead.", patient=receiver.label))
        _require_near(play, sheet, receiver)
        if thing:
            on_the_ground = Phrase("{thing} is on the ground; `pick_up` first.", thing=thing.label)
            play.require(thing.state != "dropped", "not_applicable", on_the_ground)
            _require_room(play, receiver, thing, quantity)
            state = "holstered" if isinstance(thing, SavageWeapon) else "stowed"
            _change_hands(play, sheet.id, receiver.id, thing, quantity, state, "given")
        self.pass_money(play, sheet.id, receiver.id, "given")
        return ()


class PickUp(_Passing, tag="pick_up"):
    """Take up a dropped thing, or what somebody who is down carries.

    Savage: for an action. Special: for 1 action point, if there is room for its load (E4, F11).
    """

    action: Literal["pick_up"]
    owner: Id | None = None
    """The id of the character whose sheet has it; by default, whoever acts."""

    def begin(self, play: Play) -> Steps:
        sheet = self.actor(play)
        if self.owner not in (None, sheet.id):
            self._take_from(play, sheet, play.find_free(self.owner or ""))
        elif self.money or not self.item:
            raise Illegal("not_applicable", Phrase("Money is taken from an `owner` who is down."))
        else:
            thing = find_thing(sheet, self.item)
            require_state(thing, "dropped")
            # The special game has always let an empty pile be picked up.
            quantity = how_many(sheet, thing, self.quantity) if self.quantity or vars(thing).get("quantity") != 0 else 0
            require_spot_in_reach(play, sheet, thing)
            _require_room(play, sheet, thing, quantity)
            self.pay(play, sheet)
            take_back(play, sheet.id, thing, quantity, _state_taken_up(sheet, thing))
        return ()

    def _take_from(self, play: Play, sheet: Sheet, owner: Sheet) -> None:
        thing = find_takeable(play, owner, self.item) if self.item else None
        if self.money:
            require_searchable(play, owner)
        if self.money or not (thing and spot_of(play.state, thing)):
            _require_near(play, sheet, owner)
        self.pay(play, sheet)
        if thing:
            quantity = how_many(owner, thing, self.quantity)
            require_spot_in_reach(play, sheet, thing)
            _require_room(play, sheet, thing, quantity)
            how: Literal["picked_up", "taken"] = "picked_up" if thing.state == "dropped" else "taken"
            _change_hands(play, owner.id, sheet.id, thing, quantity, _state_taken_up(sheet, thing), how)
        self.pass_money(play, owner.id, sheet.id, "taken")


def _state_taken_up(sheet: Sheet, thing: Thing) -> str:
    return "equipped" if isinstance(sheet, SpecialSheet) or isinstance(thing, SavageWeapon) else "stowed"


class UseItem(Declared, Priced, SharedAct, tag="use_item"):
    """Use an item, which spends one if it is `consumable`.

    Savage: for an action (E1). Special: for its `action_points`, equipping it first if it is stowed (F11).
    """

    action: Literal["use_item"]
    item: Id
    """The id of an item."""
    target: Id | None = None
    """Special: whom it heals or cures; by default, its user."""

    def begin(self, play: Play) -> Steps:
        if isinstance(sheet := self.actor(play), SpecialSheet):
            special_gear.use_item(play, sheet, self.item, self.target, self.action_points)
        elif self.target:
            raise other_games_field("target", "savage")
        else:
            savage_gear.use_item(play, sheet, self.item, self.actions)
        return ()


class SpendMoney(CharacterAct, tag="spend_money"):
    """Pay somebody who has no sheet, at any moment. The `label` can say what for (E5)."""

    action: Literal["spend_money"]
    money: Payment
    """How much."""

    def begin(self, play: Play) -> Steps:
        change_money(play, savage(play.find_actor(self.character)), -self.money, "spent")
        return ()


class AwardMoney(Command, tag="award_money"):
    """Give money to savage characters, or take it with a negative amount (E5)."""

    action: Literal["award_money"]
    characters: Annotated[Ids, Field(min_length=1)]
    """The ids of those who get it."""
    money: Annotated[float, Field(ge=-MAX_MONEY, le=MAX_MONEY), WHOLE_CENTS]
    """How much each gets."""

    def begin(self, play: Play) -> Steps:
        for character in dict.fromkeys(self.characters):
            change_money(play, savage(play.find(character)), self.money, "awarded")
        return ()
