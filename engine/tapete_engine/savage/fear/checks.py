"""The Fear check, and what failing it does (T1 to T3)."""

import re
from collections.abc import Iterable, Sequence

from tapete_engine.base.frozen import Id, Name
from tapete_engine.base.names import fold
from tapete_engine.dice.traced import labelled
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.events.fear import FearFaced, FearIgnored, FearKind
from tapete_engine.savage.fear.flight import panic
from tapete_engine.savage.fear.frights import roll_fear_table
from tapete_engine.savage.harm.survival import MAX_FATIGUE, tire
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.rolls.dice import TraitRoll
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.conditions import add_condition
from tapete_engine.table.flow import WhenFree, together
from tapete_engine.table.play import Play

_FACTS = frozenset(["harm:fear"])
_COPY_NUMBER = re.compile(r"[-_ ]\d+$")


def kind_name(creature: SavageSheet) -> str:
    """`Ghoul` for `Ghoul 3`."""
    return _COPY_NUMBER.sub("", creature.label) or creature.label


def kind_key(creature: SavageSheet) -> str:
    return fold(kind_name(creature)) or kind_name(creature)


def fear_modifier(play: Play, creature: SavageSheet) -> int:
    """The −2 of `Fear (-2)`."""
    return effects_of(play.state, creature).total("add", "resist_against", _FACTS)


class FearCheck(Step, tag="fear_check"):
    """A free Spirit roll (T1). The Fear table gets its `modifier` with the sign reversed (T4)."""

    character: Id
    kind: FearKind = "terror"
    modifier: int = 0
    source: Id | None = None
    label: Name | None = None
    """What a phobia would be of, in place of the source's kind."""
    by_a_power: bool = False

    def run(self, play: Play) -> Steps:
        sheet, source = sheet_of(play, self.character), play.state.piece(self.source or "")
        if sheet.is_down:
            return ()
        if effects_of(play.state, sheet).perk("fearless"):
            play.emit(FearIgnored(character=sheet.id))
            return ()
        # The modifier is one of the creature's numbers, and as secret as those.
        named = source.id if source and source.secret_stats and not source.hidden else None
        extra = labelled([("fear", self.modifier)])
        facts = _FACTS | {"power"} if self.by_a_power else _FACTS
        spec = trait_spec(play, sheet, "spirit", "fear", extra, facts=facts, role="resist", target=named)
        return roll_trait(play, spec, _Checked(check=self))

    def holds(self) -> Iterable[str]:
        return (self.character,)


class _Checked(AfterRoll, tag="roll.fear"):
    check: FearCheck

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return not roll.succeeded

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        check, sheet = self.check, sheet_of(play, self.check.character)
        if roll.succeeded:
            return ()
        pairs = [("fear", -check.modifier)]
        if check.kind == "nausea":
            _sicken(play, sheet)
            if not roll.critical_failure:
                return ()
        elif not sheet.wild_card:
            panic(play, sheet.id, check.source)
            return ()
        else:
            pairs.append(("fear_critical_failure", 2 * roll.critical_failure))
        return roll_fear_table(play, sheet.id, pairs, check.source, self._feared(play))

    def _feared(self, play: Play) -> str | None:
        """A sheet must not name somebody hidden, nor keep a label that may."""
        source = play.state.characters.get(self.check.source or "")
        if source and source.hidden:
            return None
        return self.check.label or (kind_name(sheet_of(play, source.id)) if source else None)


def _sicken(play: Play, sheet: SavageSheet) -> None:
    """Shaken, and a level of Fatigue that lifts when the scene ends (T2)."""
    had = sheet.condition("sick_with_fear")
    levels = min(MAX_FATIGUE + 1, ((had and had.fatigue) or 0) + 1)
    add_condition(play, sheet.id, "shaken")
    add_condition(play, sheet.id, "sick_with_fear", ends="end_of_encounter", fatigue=levels)
    tire(play, sheet.id, 1)


def face_fear(play: Play, characters: Sequence[str], check: FearCheck) -> Steps:
    """Each makes this check side by side, once nothing else is pending for them."""
    source = sheet_of(play, check.source) if check.source else None
    play.emit(
        FearFaced(
            characters=tuple(characters),
            source=check.source,
            kind=check.kind,
            label=check.label,
            creature_kind=kind_key(source) if source else None,
        )
    )
    checks = ((WhenFree(character=one, then=(check.but(character=one),)),) for one in characters)
    return together(checks, characters)
