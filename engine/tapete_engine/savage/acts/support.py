"""Support, and what leaders do for their followers (S7, S53)."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from tapete_engine.base.frozen import Distance, Id, Ids
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Malformed
from tapete_engine.dice.cards import Card, strength
from tapete_engine.dice.traced import labelled, sum_of
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.traits import TraitName
from tapete_engine.savage.acts.turn import SavageAct, seat_in_encounter
from tapete_engine.savage.bennies import orders_of
from tapete_engine.savage.body import SCALE_BONUS
from tapete_engine.savage.economy import Declared, first_time_this_turn, spend_action
from tapete_engine.savage.effects.gathering import effects_of, leads
from tapete_engine.savage.events.sheets import LeaderDistanceSet
from tapete_engine.savage.lookup import place_of, savage, sheet_of, vehicle_under
from tapete_engine.savage.results import report_roll
from tapete_engine.savage.rolls.dice import TraitRoll, raises
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.savage.rolls.situated import Situated
from tapete_engine.savage.stats import linked_attribute, trait_die
from tapete_engine.savage.turns.cards import set_spare_cards, swap_card, waiting_with_card
from tapete_engine.savage.turns.tasks import support_complication
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import add_condition
from tapete_engine.table.map.board import board_of
from tapete_engine.table.map.scene import overrule, require_reach, require_sight
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question, options

MAX_LEADERS = 20


def is_physical(sheet: SavageSheet, trait: str) -> bool:
    """The Bound can still think and talk (S37)."""
    return (linked_attribute(sheet, trait) or trait) not in ("smarts", "spirit")


def require_named_crew(play: Play, sheet: SavageSheet) -> None:
    """A large vehicle's nameless crew makes no Tests or Support rolls (C7)."""
    place = place_of(play.state, sheet.id)
    if place is None or sheet.wild_card or play.state.is_player_character(sheet.id):
        return
    vehicle = vehicle_under(play.state, sheet.id)
    nameless = vehicle is not None and SCALE_BONUS[vehicle.scale] > 0
    play.require(
        not nameless, "not_applicable", Phrase("A large vehicle's nameless crew makes no Tests or Support rolls.")
    )


class Support(SavageAct, Declared, Situated, tag="support"):
    """Help an ally's next roll: +1 for a success, and +1 for each raise (S7)."""

    action: Literal["support"]
    ally: Id
    """The id of whoever is helped."""
    skill: TraitName
    """What the helper rolls."""
    trait: TraitName | None = None
    """The ally's roll that it waits for; by default, their next action. `vigor` helps natural healing."""
    other_allies: Annotated[Ids, Field(max_length=5)] = ()
    """Work the Room: more allies, who each get a die of their own, in the order rolled."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        allies = [savage(play.find_free(one)) for one in dict.fromkeys((self.ally, *self.other_allies))]
        if sheet in allies:
            raise Malformed("invalid_request", Phrase("A character cannot Support themselves."))
        skilled = trait_die(play.state, sheet, self.skill) is not None or not play.rules.support_needs_skill
        play.require(
            skilled,
            "requirement_unmet",
            Phrase("{who} needs {skill} to Support with it.", who=sheet.label, skill=self.skill),
        )
        require_named_crew(play, sheet)
        if self.skill == "shooting":
            require_sight(play, sheet.id, self.ally)
        elif self.skill == "healing" or is_physical(sheet, self.skill):
            require_reach(play, sheet.id, self.ally)
        if len(allies) > 1:
            self._require_a_voice(play, sheet, len(allies))
        penalties = spend_action(play, sheet, self.actions, physical=is_physical(sheet, self.skill))
        penalties += support_complication(play.state, sheet.id, self.trait)
        ease = {ally.id: labelled(effects_of(play.state, ally).added(("support_from_others",))) for ally in allies}
        extra = (*penalties, *(ease[self.ally] if len(allies) == 1 else ()), *self.declared_modifiers())
        spec = trait_spec(play, sheet, self.skill, "support", extra, facts=self.facts(play), count=len(allies))
        each = tuple(map(sum_of, ease.values())) if len(allies) > 1 else ()
        return roll_trait(play, spec, _Supported(helper=sheet.id, allies=tuple(ease), trait=self.trait, each=each))

    def _require_a_voice(self, play: Play, sheet: SavageSheet, allies: int) -> None:
        most = max(1, effects_of(play.state, sheet).perk("supported_allies", {f"trait:{self.skill}"}))
        too_many = Phrase(
            "{who} can Support {most} at once with {skill}.", who=sheet.label, most=most, skill=self.skill
        )
        play.require(allies <= most, "requirement_unmet", too_many)
        again = Phrase("{who} has already Supported several this turn.", who=sheet.label)
        play.require(first_time_this_turn(play, sheet.id, "several_allies"), "once_a_turn", again)


class Inspire(SavageAct, Declared, Situated, tag="inspire"):
    """With the Edge, a Battle roll Supports one kind of roll for all in reach (S53)."""

    action: Literal["inspire"]
    trait: TraitName
    """The followers' roll that the bonus waits for."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        play.require(
            effects_of(play.state, sheet).perk("inspire"),
            "requirement_unmet",
            Phrase("{who} does not have Inspire.", who=sheet.label),
        )
        everyone = (sheet_of(play, character) for character in play.state.characters)
        followers = tuple(one.id for one in everyone if leads(play.state, sheet, one) and not one.is_down)
        penalties = spend_action(play, sheet, self.actions, physical=False)
        extra = (*penalties, *self.declared_modifiers())
        spec = trait_spec(play, sheet, "battle", "support", extra, facts=self.facts(play))
        return roll_trait(play, spec, _Supported(helper=sheet.id, allies=followers, trait=self.trait))


class _Supported(AfterRoll, tag="roll.support"):
    helper: Id
    allies: tuple[Id, ...]
    trait: str | None
    each: tuple[int, ...] = ()
    """When each ally has a die of their own, what they add to it."""

    def holds(self) -> tuple[str, ...]:
        return self.allies

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        """A helper who tries again gives the better of the two, and not their sum."""
        report_roll(play, self.helper, roll)
        traits = (self.trait,) if self.trait else ()
        for place, ally in enumerate(self.allies):
            total = roll.totals[place] + self.each[place] if self.each else roll.total
            if not (value := _earned(play, roll, total)):
                continue
            earlier = (c for c in sheet_of(play, ally).conditions if c.name == "supported" and c.traits == traits)
            given = max((c.value or 0 for c in earlier if c.source == self.helper), default=0)
            best = value if value < 0 else max(value, given)
            add_condition(play, ally, "supported", source=self.helper, value=best, traits=traits)
        return ()


def _earned(play: Play, roll: TraitRoll, total: int) -> int:
    if roll.critical_failure:
        return 0 if play.rules.support_cap is None else -2
    earned = 1 + raises(total, roll.target_number) if roll.succeeded and total >= roll.target_number else 0
    return earned if play.rules.support_counts_every_raise else min(2, earned)


class Lead(SavageAct, tag="lead"):
    """Say how far a leader's allies are. It takes no action, and holds until it is said again (S53)."""

    action: Literal["lead"]
    followers: Annotated[dict[Id, Distance | None], Field(max_length=200)]
    """Squares away, by character; null for out of sight."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        for character, distance in self.followers.items():
            follower = savage(play.find(character))
            if len(follower.leaders.keys() | {sheet.id}) > MAX_LEADERS:
                raise Illegal("limit_reached", Phrase("A character has at most {most} leaders.", most=MAX_LEADERS))
            if distance is not None and (board := board_of(play.state, sheet.id)) and character in board:
                overrule(play, sheet.id, character, ("followers",))
            if follower.leaders.get(sheet.id) != distance:
                play.emit(LeaderDistanceSet(character=character, leader=sheet.id, distance=distance))
        return ()


class OfferCard(SavageAct, tag="offer_card"):
    """A Tactician offers a spare card to an ally in reach who has not yet acted (S53)."""

    action: Literal["offer_card"]
    ally: Id
    """The id of whoever may take the card in place of their own."""
    card: Card | None = None
    """Which spare card to offer; by default, the best."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        encounter, combatant = seat_in_encounter(play, sheet)
        card = self.card or max(combatant.spare_cards, key=strength, default=None)
        if card is None or card not in combatant.spare_cards or sheet.is_down:
            raise Illegal("not_applicable", Phrase("{who} has no such spare card to offer.", who=sheet.label))
        ally = savage(play.find(self.ally))
        found = waiting_with_card(play, ally.id)
        if found is None or found[0].id != encounter.id or found[1].side != combatant.side:
            raise Illegal(
                "not_applicable", Phrase("{ally} is not an ally who is still waiting to act.", ally=ally.label)
            )
        play.require(
            leads(play.state, sheet, ally),
            "out_of_range",
            Phrase("{who}'s leadership does not reach {ally}.", who=sheet.label, ally=ally.label),
        )
        return (OfferedCard(character=ally.id, leader=sheet.id, card=card, round=encounter.round),)


class OfferedCard(Question, tag="offered_card"):
    blocking: ClassVar[bool] = False
    character: Id
    leader: Id
    card: str
    round: int

    def prompt(self, play: Play) -> Prompt:
        found = waiting_with_card(play, self.character)
        giver = found[0].combatant_of(self.leader) if found and found[0].round == self.round else None
        if found is None or giver is None or self.card not in giver.spare_cards:
            return Prompt(self.character, options("decline"))
        wise = "take" if strength(self.card) > strength(found[1].card or self.card) else "decline"
        ordered = None if orders_of(play, self.character).offered_card == "ask" else wise
        return Prompt(
            self.character, options("decline", "take"), ordered, about=self.leader, details={"card": self.card}
        )

    def answered(self, play: Play, choice: Choice) -> Steps:
        found = waiting_with_card(play, self.character)
        if choice.option == "take" and found and (giver := found[0].combatant_of(self.leader)):
            left = list(giver.spare_cards)
            left.remove(self.card)
            set_spare_cards(play, found[0].id, giver, tuple(left))
            swap_card(play, *found, self.character, self.card)
        return ()
