"""A berserk rage: how it starts, and how it wears its bearer out."""

from collections.abc import Iterable

from tapete_engine.base.frozen import Id
from tapete_engine.model.savage.catalogue.conditions import RAGES
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.bennies import orders_of
from tapete_engine.savage.durations import CONDITION_LAPSED, impose
from tapete_engine.savage.harm.blow import Blow
from tapete_engine.savage.harm.characters import HURT
from tapete_engine.savage.harm.survival import tire
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.rolls.dice import TraitRoll
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.table.actions import Steps
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question, options


@HURT.on("rages")
def _see_red(play: Play, sheet: SavageSheet, blow: Blow, wounds: int) -> Steps:
    return (FightTheRage(character=sheet.id),)


@CONDITION_LAPSED.on("rages")
def _wear_out(play: Play, sheet: SavageSheet, condition: str, times: int) -> Steps:
    """A level of Fatigue for each half, and the clock may have passed both at once."""
    if condition in RAGES:
        tire(play, sheet.id, 2 if condition == "berserk" and not sheet.has("weary_rage") else 1)
    return ()


class FightTheRage(Question, tag="berserk"):
    character: Id

    def prompt(self, play: Play) -> Prompt:
        sheet = sheet_of(play, self.character)
        if sheet.is_down or sheet.has(*RAGES):
            return Prompt(self.character, options("decline"))
        order = orders_of(play, self.character).berserk
        return Prompt(self.character, options("resist", "give_in"), None if order == "ask" else order)

    def answered(self, play: Play, choice: Choice) -> Steps:
        if choice.option == "give_in":
            impose(play, self.character, "berserk")
        if choice.option != "resist":
            return ()
        spec = trait_spec(play, sheet_of(play, self.character), "smarts", "rage", role="resist")
        return roll_trait(play, spec, _RageFought(character=self.character))

    def holds(self) -> Iterable[str]:
        return (self.character,)


class _RageFought(AfterRoll, tag="roll.rage"):
    character: Id

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return not roll.succeeded

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        if not roll.succeeded:
            impose(play, self.character, "berserk")
        return ()
