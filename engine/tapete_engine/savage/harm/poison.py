"""Poison: being exposed to it, what each kind does, and its end (T11 to T15)."""

from collections.abc import Iterable
from typing import get_args

from tapete_engine.base.frozen import Id
from tapete_engine.model.conditions import Condition
from tapete_engine.model.savage.encounter import ROUND_SECONDS
from tapete_engine.model.savage.harms import Poison, PoisonKind, harm_facts
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.vocabulary import POISON_PERKS
from tapete_engine.savage.effects.weighing import NO_FACTS, Effects, Facts
from tapete_engine.savage.harm.defenses import defenses
from tapete_engine.savage.harm.dying import perish
from tapete_engine.savage.harm.resisting import resisting_spec, roll_end
from tapete_engine.savage.harm.survival import DAY, MAX_FATIGUE, tire, wound
from tapete_engine.savage.lookup import encounter_of, sheet_of
from tapete_engine.savage.rolls.dice import TraitRoll
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.conditions import add_condition, end_conditions_where, set_condition
from tapete_engine.table.play import Play

_CONDITIONS: dict[PoisonKind, str] = {kind: f"{kind}_poison" for kind in reversed(get_args(PoisonKind))}
_FACTS = frozenset(harm_facts(["poison"]))


def poisons_in(sheet: SavageSheet) -> list[Condition]:
    """The worst first. Each has the poison's modifier as its `value`."""
    return [one for name in _CONDITIONS.values() for one in sheet.conditions if one.name == name]


def venom_of(effects: Effects, facts: Facts = NO_FACTS) -> Poison | None:
    """The poison that a creature's own attacks carry."""
    if not effects.bears_on_any(POISON_PERKS.values()):
        return None
    kind = next((kind for kind, perk in POISON_PERKS.items() if effects.perk(perk, facts)), None)
    if kind is None:
        return None
    return Poison(kind=kind, modifier=max(-100, min(100, effects.total("add", "resist_against", _FACTS))))


class Expose(Step, tag="expose_to_poison"):
    """A Vigor roll, once a round for each attacker's poison (T11)."""

    character: Id
    poison: Poison
    attacker: Id | None = None

    def run(self, play: Play) -> Steps:
        sheet = sheet_of(play, self.character)
        if sheet.has("dead") or defenses(play.state, sheet, _FACTS).unharmed or not self._is_new(play, sheet):
            return ()
        spec = resisting_spec(play, sheet.id, "poison", [("poison", self.poison.modifier)], _FACTS, self.attacker)
        return roll_trait(play, spec, _Resisted(character=sheet.id, poison=self.poison))

    def holds(self) -> Iterable[str]:
        return (self.character,)

    def _is_new(self, play: Play, sheet: SavageSheet) -> bool:
        if self.attacker is None or encounter_of(play.state, sheet.id) is None:
            return play.first_time(f"poison:{sheet.id}")
        if any(one.name == "exposed_to_poison" and one.source == self.attacker for one in sheet.conditions):
            return False
        add_condition(play, sheet.id, "exposed_to_poison", source=self.attacker, until=play.state.clock + ROUND_SECONDS)
        return True


class _Resisted(AfterRoll, tag="roll.poison"):
    character: Id
    poison: Poison

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return not roll.succeeded

    def kills(self, roll: TraitRoll) -> bool:
        return self.poison.kind == "lethal" and not roll.succeeded

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        """A critical failure doubles the Fatigue, the time or the wounds, which cannot be Soaked (T12, T15)."""
        if roll.succeeded:
            return ()
        who, kind, doses = self.character, self.poison.kind, 2 if roll.critical_failure else 1
        add_condition(play, who, "distracted", ends="end_of_next_turn")
        if kind == "mild":
            levels = min(doses, MAX_FATIGUE - sheet_of(play, who).fatigue)
            self._take_hold(play, play.state.clock + DAY, levels)
            if levels:
                tire(play, who, levels)
        elif kind == "lethal":
            add_condition(play, who, "stunned")
            self._take_hold(play, roll_end(play, who, _CONDITIONS[kind], "rounds"))
            return wound(play, who, doses)
        elif kind == "paralyzing":
            self._take_hold(play, roll_end(play, who, _CONDITIONS[kind], "minutes", doses))
        else:
            until = self._take_hold(play, roll_end(play, who, _CONDITIONS[kind], "hours", doses))
            asleep = sheet_of(play, who).condition("unconscious")
            if asleep is None or (asleep.until is not None and asleep.until < until):
                add_condition(play, who, "unconscious", until=until)
        return ()

    def _take_hold(self, play: Play, until: int, fatigue: int = 0) -> int:
        """A second dose of a kind leaves the worse of each figure. Returns the time at which it runs its course."""
        name, modifier = _CONDITIONS[self.poison.kind], self.poison.modifier
        if had := sheet_of(play, self.character).condition(name):
            until = (min if self.poison.kind == "lethal" else max)(until, had.until or until)
            modifier, fatigue = min(modifier, had.value or 0), min(MAX_FATIGUE, fatigue + (had.fatigue or 0))
        set_condition(play, self.character, Condition(name=name, until=until, value=modifier, fatigue=fatigue or None))
        return until


def cure(play: Play, character: str, poison: Condition) -> None:
    """What it does for a time ends with it, but wounds remain (T14)."""
    end_conditions_where(play, character, lambda one: one.name == poison.name)
    if poison.name == _CONDITIONS["knockout"]:
        end_conditions_where(play, character, lambda one: (one.name, one.until) == ("unconscious", poison.until))
    if poison.fatigue:
        tire(play, character, -poison.fatigue)


class Succumb(Step, tag="succumb"):
    """A lethal poison has run its course (T12)."""

    character: Id

    def run(self, play: Play) -> Steps:
        return () if sheet_of(play, self.character).has("dead") else perish(play, self.character)

    def holds(self) -> Iterable[str]:
        return (self.character,)
