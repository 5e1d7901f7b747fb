"""Once a fight, a second chance or a harder blow, for whoever has the perk `chi`."""

from collections.abc import Iterable
from typing import Literal

from tapete_engine.base.frozen import Id
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.attack.declare import Attack
from tapete_engine.savage.bennies import orders_of
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.effects.weighing import said
from tapete_engine.savage.lookup import encounter_of, sheet_of
from tapete_engine.savage.uses import count_use, has_use_left
from tapete_engine.table.actions import Steps
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question, options

ChiUse = Literal["reroll", "deflect", "strike"]
CHI_DIE = 6


def may_use_chi(play: Play, attack: Attack, character: str, use: ChiUse) -> bool:
    """Outside an encounter nothing counts the fights, so the attack has to list the Edge in its `situations`."""
    sheet = play.state.characters.get(character)
    if not isinstance(sheet, SavageSheet) or sheet.is_down:
        return False
    source, uses = effects_of(play.state, sheet).labelled_perk("chi")
    if not uses or not (encounter_of(play.state, character) or said(source) in attack.facts):
        return False
    return orders_of(play, character).chi in ("ask", "always", use) and has_use_left(play, character, "chi", uses)


class UseChi(Question, tag="chi"):
    character: Id
    about: Id
    use: ChiUse
    if_used: Steps
    if_kept: Steps

    def prompt(self, play: Play) -> Prompt:
        ordered = {"ask": None, "always": self.use, self.use: self.use}.get(orders_of(play, self.character).chi, "keep")
        return Prompt(self.character, options("keep", self.use), ordered, about=self.about)

    def answered(self, play: Play, choice: Choice) -> Steps:
        if choice.option == "keep":
            return self.if_kept
        source, _ = effects_of(play.state, sheet_of(play, self.character)).labelled_perk("chi")
        count_use(play, self.character, "chi", source)
        return self.if_used

    def holds(self) -> Iterable[str]:
        return (self.character, *(held for step in self.if_kept for held in step.holds()))
