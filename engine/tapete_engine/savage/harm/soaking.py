"""What every Soak shares, be it for oneself or for a vehicle: the offer, and reading the roll (S42)."""

from tapete_engine.savage.bennies import benny_options, orders_of
from tapete_engine.savage.events.sheets import Soaked
from tapete_engine.savage.harm.blow import target_of
from tapete_engine.savage.harm.landing import Hit, Landing, landed, soaks_by_order
from tapete_engine.savage.rolls.dice import TraitRoll
from tapete_engine.savage.rolls.reroll import AfterRoll
from tapete_engine.table.play import Play
from tapete_engine.table.questions import Prompt


def _landing(play: Play, hit: Hit, soaked: int = 0) -> Landing:
    return landed(play.state, target_of(play, hit.blow), hit, soaked)


def soak_prompt(play: Play, character: str, hit: Hit) -> Prompt:
    landing = _landing(play, hit)
    offered = benny_options(play, character, decline="take", spend="soak")
    return Prompt(
        character,
        offered,
        ordered={True: "soak", False: "take", None: None}[soaks_by_order(orders_of(play, character).soak, landing)],
        on_timeout=offered[-1].id if landing.falls else None,
        about=None if character == hit.blow.target else hit.blow.target,
        details={"wounds": hit.wounds},
    )


class SoakRoll(AfterRoll):
    hit: Hit

    def soaked(self, roll: TraitRoll) -> int:
        """A success and each raise cancel one wound."""
        return min(self.hit.wounds, roll.succeeded + roll.raises)

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return self.soaked(roll) < self.hit.wounds

    def incapacitates(self, play: Play, roll: TraitRoll) -> bool:
        return _landing(play, self.hit, self.soaked(roll)).falls

    def ordered(self, play: Play, character: str, roll: TraitRoll, rerolls: int) -> str | None:
        order = orders_of(play, character).soak
        if order == "ask":
            return None
        return "reroll" if order == "to_survive" and self.incapacitates(play, roll) else "keep"

    def settled(self, play: Play, roll: TraitRoll) -> int:
        """Tells how many wounds the roll cancels, and returns that."""
        soaked = self.soaked(roll)
        left = _landing(play, self.hit, soaked).wounds
        play.emit(Soaked(character=self.hit.blow.target, soaked=soaked, wounds_left=left))
        return soaked
