"""Tests, which put a foe off balance (S36), and what Edges add to them."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.frozen import Id, Ids
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.dice.traced import labelled
from tapete_engine.geometry.templates import Area
from tapete_engine.model.savage.orders import TestEffect
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.traits import TraitName
from tapete_engine.savage.acts.contests import Against, Duel, find_foe
from tapete_engine.savage.acts.support import is_physical, require_named_crew
from tapete_engine.savage.bennies import orders_of
from tapete_engine.savage.durations import impose
from tapete_engine.savage.economy import first_time_this_turn
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.lookup import encounter_of, savage, sheet_of
from tapete_engine.savage.results import report_contest
from tapete_engine.savage.rolls.dice import RollSpec, TraitRoll, raises
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.opposed import Contest, roll_against, roll_opposed
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.savage.scene import longest_reach, require_within_reach
from tapete_engine.savage.stats import attribute_die, linked_attribute, opening
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.conditions import add_condition, end_conditions
from tapete_engine.table.flow import with_own_dice
from tapete_engine.table.map.board import board_of
from tapete_engine.table.map.scene import overrule, require_sight
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question, options

_LIFTED_BY_BOLSTER = ("distracted", "vulnerable")


class Test(Against, tag="test"):
    """A skill opposed by its linked attribute, to put a foe off balance (S36)."""

    action: Literal["test"]
    target: Id
    """The id of the foe, who rolls the skill's linked attribute."""
    skill: TraitName
    """What the character rolls, such as `taunt`. It needs a linked attribute."""
    effect: TestEffect | None = None
    """What a win does. Without it, the winner is asked."""
    feint: bool | None = None
    """Feint: whether Smarts opposes. By default it does when it is the foe's lower die."""
    crowd: Annotated[Ids, Field(max_length=30)] | Literal["blast"] = ()
    """Rabble-Rouser: the other foes who each resist the same roll. On a map, `blast` finds those in a medium blast
    around the target."""
    bolster: Id | None = None
    """Bolster: the ally whom a win helps. By default, the first in the encounter who needs it."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        foe = find_foe(play, sheet, self.target)
        if (attribute := linked_attribute(sheet, self.skill)) is None:
            raise Illegal(
                "requirement_unmet",
                Phrase("A Test needs a skill with a linked attribute; {skill} has none.", skill=self.skill),
            )
        require_named_crew(play, sheet)
        if self.skill == "fighting":
            require_within_reach(play, sheet, foe, longest_reach(play.state, sheet))
        elif self.skill == "shooting":
            require_sight(play, sheet.id, foe.id)
        if self.bolster:
            savage(play.find(self.bolster))
        foes = [foe, *self._crowd(play, sheet, foe)]
        alone = foe if len(foes) == 1 else None
        extra = self.modifiers_against(play, sheet, alone, physical=is_physical(sheet, self.skill))
        facts = self.facts(play) | {"in_test"}
        spec = trait_spec(play, sheet, self.skill, "test", extra, foe=alone.id if alone else None, facts=facts)
        halves = [self._resisted(play, sheet, one, attribute, spec) for one in foes]
        if alone:
            return roll_opposed(play, spec, halves[0].spec, halves[0].then)
        return roll_trait(play, spec.but(opens_contest=True), _CrowdTested(actor=spec, halves=tuple(halves)))

    def _crowd(self, play: Play, sheet: SavageSheet, foe: SavageSheet) -> list[SavageSheet]:
        if not self.crowd:
            return []
        able = effects_of(play.state, sheet).perk("tests_a_crowd", {f"trait:{self.skill}"})
        cannot = Phrase("{who} cannot test a crowd with {skill}.", who=sheet.label, skill=self.skill)
        play.require(able, "requirement_unmet", cannot)
        again = Phrase("{who} has already tested a crowd this turn.", who=sheet.label)
        play.require(first_time_this_turn(play, sheet.id, "crowd"), "once_a_turn", again)
        named = _in_blast(play, sheet, foe) if isinstance(self.crowd, str) else self.crowd
        others = [find_foe(play, sheet, one) for one in dict.fromkeys(named) if one != foe.id]
        board = board_of(play.state, foe.id)
        if board and sheet.id in board and not {one.id for one in others} <= set(_in_blast(play, sheet, foe)):
            overrule(play, sheet.id, foe.id, ["crowd"])
        return others

    def _resisted(self, play: Play, sheet: SavageSheet, foe: SavageSheet, linked: str, actor: RollSpec) -> "_Half":
        def step_of(attribute: str) -> int:
            return attribute_die(play.state, foe, attribute).step

        attribute = linked
        if "tests_smarts" in actor.perks and self.feint is not False:
            attribute = "smarts" if self.feint else min(linked, "smarts", key=step_of)
        elif self.feint:
            play.refuse_unless_forced("requirement_unmet", Phrase("{who} cannot feint like that.", who=sheet.label))
        if self.skill == "athletics" and effects_of(play.state, foe).perk("athletics_from_strength"):
            attribute = max(attribute, "strength", key=step_of)
        spec = trait_spec(play, foe, attribute, "oppose", foe=sheet.id, facts={"in_test", f"against:{self.skill}"})
        then = _Tested(
            character=sheet.id,
            foe=foe.id,
            effect=self.effect,
            provokes="provokes" in actor.perks,
            retorts="retorts" in spec.perks,
            bolster=self.bolster,
        )
        return _Half(spec=spec, then=then)


def _in_blast(play: Play, sheet: SavageSheet, foe: SavageSheet) -> list[str]:
    board = board_of(play.state, foe.id)
    if board is None or sheet.id not in board:
        raise Illegal("not_applicable", Phrase("With no map, list the foes of the crowd by id."))
    spot = board.box(foe.id)
    under = board.under(Area("medium", board.box(sheet.id), (spot.x, spot.y)))
    return [
        one for one in under if one in play.state.characters and board.stands(one) and board.are_foes(sheet.id, one)
    ]


class _Tested(Duel, tag="contest.test"):
    effect: TestEffect | None
    provokes: bool = False
    retorts: bool = False
    bolster: Id | None = None

    def after(self, play: Play, contest: Contest) -> Steps:
        report_contest(play, self.character, contest)
        if not contest.won:
            if self.retorts and not contest.opponent_fumbled and raises(contest.opposed_total, contest.total):
                impose(play, self.character, "distracted")
            return ()
        if contest.raises:
            add_condition(play, self.foe, "shaken")
            if self.provokes and play.first_time("provoke") and first_time_this_turn(play, self.character, "provoke"):
                end_conditions(play, self.foe, "provoked")
                impose(play, self.foe, "provoked", source=self.character)
        if effects_of(play.state, sheet_of(play, self.character)).perk("bolsters") and play.first_time("bolster"):
            self._bolster(play)
        question = ChooseTestEffect(character=self.character, foe=self.foe)
        return question.answered(play, Choice(self.effect, "player")) if self.effect else (question,)

    def _bolster(self, play: Play) -> None:
        for ally in (self.bolster,) if self.bolster else _allies(play, self.character):
            if ally != self.character and ally in play.state.characters:
                had = [name for name in _LIFTED_BY_BOLSTER if sheet_of(play, ally).has(name)]
                if had:
                    end_conditions(play, ally, had[0])
                    return


def _allies(play: Play, character: str) -> list[str]:
    encounter = encounter_of(play.state, character)
    own = encounter.combatant_of(character) if encounter else None
    if encounter is None or own is None:
        return []
    sheets = (sheet_of(play, one) for card in encounter.combatants if card.side == own.side for one in card.characters)
    return [sheet.id for sheet in sheets if not sheet.hidden and not sheet.is_down]


class _Half(Step, tag="test_resisted"):
    """One foe's roll against a Test of a whole crowd."""

    spec: RollSpec
    then: _Tested
    actor: RollSpec | None = None
    roll: TraitRoll | None = None

    def run(self, play: Play) -> Steps:
        if self.actor is None or self.roll is None:
            return ()
        # Being Vulnerable helps against that foe alone.
        exposed = sum(one.value for one in labelled([opening(play.state, sheet_of(play, self.then.foe))]))
        roll = self.roll.but(modifier=self.roll.modifier + exposed)
        return roll_against(play, self.actor, roll, self.spec, self.then)

    def holds(self) -> Iterable[str]:
        return (self.then.character, self.then.foe)


class _CrowdTested(AfterRoll, tag="roll.crowd_test"):
    actor: RollSpec
    halves: tuple[_Half, ...]

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        halves = (half.but(actor=self.actor, roll=roll) for half in self.halves)
        return tuple(step for half in halves for step in with_own_dice(half.then.foe, (half,)))

    def holds(self) -> Iterable[str]:
        return (one for half in self.halves for one in half.holds())


class ChooseTestEffect(Question, tag="test_effect"):
    character: Id
    foe: Id

    def prompt(self, play: Play) -> Prompt:
        order = orders_of(play, self.character).test_effect
        offered = options("vulnerable", "distracted", "upper_hand")
        return Prompt(self.character, offered, None if order == "ask" else order, about=self.foe)

    def answered(self, play: Play, choice: Choice) -> Steps:
        if choice.option == "upper_hand":
            add_condition(play, self.character, "upper_hand", source=self.foe)
        else:
            add_condition(play, self.foe, choice.option, ends="end_of_next_turn")
        return ()

    def holds(self) -> Iterable[str]:
        return (self.character, self.foe)
